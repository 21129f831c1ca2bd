"""A Swiss of individuals. Unless a test plays games, player 1 is first in the ranking, player 2 second, and so on."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from common.refusals import Refusal
from scoring import ranking
from tests.scoring.ranking import builders
from tests.tournaments.pairing.tables import (
    every_seating,
    fewest_repeats,
    opponents,
    partners,
    rest_gap,
    resting_in,
    table,
    tables_in,
    written,
)
from tournaments.choices import Bye
from tournaments.pairing import explain, rematches, swiss_tables

RANKING = ["games_won", "effectiveness", "points"]
SETTINGS = {"ranking": RANKING, "bye": Bye.WIN, "entrants_per_side": 2, "pairs_per_team": 1, "rotations": 1}


def as_played(number, match, score):
    if match.away is None:
        return builders.bye(number, match.home)
    played = builders.match(number, match.home, match.away, score)
    return replace(played, home_partner=match.home_partner, away_partner=match.away_partner)


def seat(players, *history, rounds=None, **options):
    history = [written(each) if isinstance(each, str) else each for each in history]
    return swiss_tables(range(1, players + 1), history, rounds=rounds or len(history) + 1, seed=1, **options)


def codes(round):
    return [match.why["code"] for match in round]


def played_at_random(players, rounds, seed, **options):
    """Yields the ranking, the earlier rounds and the new one. The ranking is shuffled after each."""
    chance, ranked, history = Random(seed), list(range(1, players + 1)), []
    for _round in range(rounds):
        round = swiss_tables(ranked, history, rounds=rounds, seed=seed, seeded=True, **options)
        yield ranked, history, round
        ranked, history = chance.sample(ranked, players), [*history, round]


def clubmates(tables, clubs):
    return sum(clubs[one] == clubs[other] for four in tables for one, other in combinations(four, 2))


@pytest.mark.parametrize("size", range(4, 71))
def test_at_every_size_all_sit_once_rest_in_turn_have_new_partners_and_get_their_pairs_score(size):
    chance, players, rounds = Random(size), list(range(1, size + 1)), min(size - 1, 5)
    ranked, history, matches = players, [], []
    tally = {player: Counter() for player in players}
    for number in range(1, rounds + 1):
        round = swiss_tables(ranked, history, rounds=rounds, seed=size)
        assert sorted(player for match in round for player in match.teams) == players
        assert len(resting_in(round)) == size % 4
        assert all(explain(match.why) for match in round)
        if history and size > 7:
            rests = Counter(resting_in(*history))
            assert set(resting_in(round)) == set(sorted(ranked, key=lambda p: (rests[p], -ranked.index(p)))[: size % 4])
        history.append(round)
        assert rest_gap(players, history) <= 1
        for match in round:
            score = chance.sample([chance.randrange(200, 260), chance.randrange(200)], 2)
            matches.append(as_played(number, match, score))
            if match.away is None:
                tally[match.home].update(games_won=1, effectiveness=100, points=200)
                continue
            for pair, (own, other) in (match.teams[:2], score), (match.teams[2:], score[::-1]):
                for player in pair:
                    margin = min(own, 200) - min(other, 200)
                    tally[player].update(games_won=int(own > other), effectiveness=margin, points=own)
        rows = ranking.standings(builders.results(size, *matches, **SETTINGS))
        ranked = [row.team for row in rows]
        totals = [[tally[player][name] for name in RANKING] for player in ranked]
        assert [[row.values[name] for name in RANKING] for row in rows] == totals == sorted(totals)[::-1]
    assert set(partners(tables_in(*history)).values()) == {1}


@pytest.mark.parametrize("size", [4, 8, 12, 16])
def test_after_rounds_made_by_hand_partners_repeat_no_more_than_an_exact_search_finds_they_must(size):
    chance, players, least = Random(size), range(1, size + 1), []
    for rounds in 1, size, 2 * size, 3 * size:
        orders = [chance.sample(players, size) for _round in range(rounds)]
        history = [[table(*order[top : top + 4]) for top in range(0, size, 4)] for order in orders]
        had, round = partners(tables_in(*history)), seat(size, *history)
        least.append(sum(had[pair] for pair in partners(tables_in(round))))
        assert least[-1] == fewest_repeats(players, had)
        again = [match for match in round if match.why["code"] == "table_partners_again"]
        assert (again, bool(again)) == (list(rematches(round, history)), least[-1] > 0)
    assert min(least) == 0 < max(least)


def test_the_only_new_partners_are_found_however_far_apart_they_stand():
    new = {frozenset((player, 25 - player)) for player in range(1, 13)}
    used = [pair for pair in combinations(range(1, 25), 2) if frozenset(pair) not in new]
    history = [[table(*pair, 98, 99)] for pair in used]
    assert set(partners(tables_in(seat(24, *history)))) == new


@pytest.mark.parametrize(
    ("size", "rounds", "events"), [(4, 3, 2), (5, 5, 5), (6, 7, 5), (7, 10, 5), (8, 7, 12), (9, 9, 3), (12, 11, 1)]
)
def test_a_small_field_has_new_partners_for_as_long_as_there_are_any(size, rounds, events):
    for seed in range(events):
        history = [round for _ranked, _history, round in played_at_random(size, rounds, seed)]
        assert set(partners(tables_in(*history)).values()) == {1}
        assert all(rest_gap(range(1, size + 1), history[:played]) <= 1 for played in range(1, rounds + 1))


@pytest.mark.parametrize("seed", range(6))
def test_a_last_round_of_eight_is_the_best_of_all_315_seatings(seed):
    chance = Random(seed)
    clubs = {player: chance.randrange(1, 4 + 3 * seed) for player in range(1, 9)}
    for _ranked, history, _round in played_at_random(8, 6, seed):
        had, opposed = partners(tables_in(*history)), opponents(tables_in(*history))

        def faults(tables, had=had, opposed=opposed):
            return (
                sum(had[pair] for pair in partners(tables)),
                clubmates(tables, clubs),
                sum((max(four) - min(four)) ** 2 for four in tables),
                sum(four[1] != sorted(four)[2] for four in tables),
                sum(opposed[two] for two in opponents(tables)),
            )

        round = seat(8, *history, clubs=clubs, seeded=True)
        assert faults(tables_in(round)) == min(map(faults, every_seating(range(1, 9))))


def test_first_and_third_play_second_and_fourth_and_the_lowest_who_has_not_rested_rests():
    round = seat(9, "1+2-5+6 3+4-7+8 9")
    assert round == written("1+3-2+4 5+7-6+9 8")
    assert codes(round) == ["table_neighbours", "table_neighbours", "rest_lowest"]
    assert round[1].why == {"code": "table_neighbours", "a": 5, "b": 7, "c": 6, "d": 9}


def test_by_rank_repeats_partners_where_changing_does_not():
    before = "1+3-2+4 5+7-6+8"
    assert seat(8, before, new_partners=False) == written(before)
    assert codes(seat(8, before, new_partners=False)) == ["table_neighbours"] * 2
    assert seat(8, before) == written("1+4-2+3 5+8-6+7")
    assert codes(seat(8, before)) == ["table_other_partners"] * 2


def test_of_two_seatings_as_close_the_one_with_new_opponents_is_taken():
    assert seat(8, "1+3-5+6 2+4-7+8", "1+5-2+6 3+7-4+8")[0] == table(1, 2, 3, 4)
    assert seat(8, "1+3-5+6 2+4-7+8", "1+5-4+6 3+7-2+8")[0] == table(1, 4, 2, 3)


def test_the_closest_seating_is_passed_over_if_it_would_leave_a_dead_end():
    looked_ahead = 0
    for seed in 0, 16, 30:
        for ranked, history, round in played_at_random(8, 7, seed):
            closest = swiss_tables(ranked, history, rounds=len(history) + 1, seed=seed, seeded=True)
            assert ("table_looked_ahead" in codes(round)) == (round != closest)
            looked_ahead += round != closest
    assert looked_ahead


def test_a_higher_player_rests_only_to_spare_a_repeated_partner():
    # With 5 and 6 at rest, player 1 would have only old partners at the table.
    round = seat(6, "1+2-5+6", "1+3-4+5", "1+4-2+6")
    assert (resting_in(round), codes(round)[1:]) == ([4, 6], ["rest_higher", "rest_lowest"])


def test_round_one_is_drawn_by_lot_from_the_seed_or_else_seated_by_seed():
    drawn = [
        swiss_tables(order, [], rounds=5, seed=seed)
        for order, seed in ((range(9), 1), (range(8, -1, -1), 1), (range(9), 2))
    ]
    assert drawn[0] == drawn[1] != drawn[2]
    assert codes(drawn[0]) == ["drawn", "drawn", "rest_drawn"]
    assert seat(9, seeded=True) == written("1+3-2+4 5+7-6+8 9")
    assert codes(seat(9, seeded=True)) == ["table_seeded", "table_seeded", "rest_seeded"]


@pytest.mark.parametrize("new_partners", [True, False])
def test_a_club_that_fills_the_bottom_of_the_ranking_is_spread_over_every_table(new_partners):
    round = seat(40, seeded=True, clubs=dict.fromkeys(range(31, 41), "sur"), new_partners=new_partners)
    assert [sum(player > 30 for player in four) for four in tables_in(round)] == [1] * 10
    assert set(codes(round)) == {"table_clubs_apart"}


@pytest.mark.parametrize(("size", "count", "forced"), [(16, 4, 0), (32, 5, 0), (63, 8, 0), (24, 3, 6), (20, 1, 30)])
def test_clubmates_meet_only_as_the_sizes_of_the_clubs_force(size, count, forced):
    clubs = {player: 1 + player % count for player in range(1, size + 1)}
    for _ranked, history, round in played_at_random(size, 4, size, clubs=clubs):
        assert clubmates(tables_in(round), clubs) == forced
        assert ("table_clubmates" in codes(round)) == bool(forced)
        assert not rematches(round, history)


def test_players_with_no_club_are_not_clubmates():
    assert seat(8, seeded=True, clubs=dict.fromkeys(range(1, 9), "")) == written("1+3-2+4 5+7-6+8")


@pytest.mark.parametrize(
    ("players", "history", "code"),
    [([1, 2, 3], [], "too_few_teams"), ([1, 2, 3, 3], [], "team_twice"), ([1, 2, 3, 4], [[]], "no_rounds_left")],
)
def test_a_round_that_cannot_be_is_refused(players, history, code):
    with pytest.raises(Refusal) as refused:
        swiss_tables(players, history, rounds=1, seed=0)
    assert refused.value.code == code
