from collections import Counter
from itertools import combinations
from random import Random

import pytest

from common.refusals import Conflict
from tests.tournaments.pairing.rounds import can_finish, every_round, met, teams_in, written
from tournaments import limits
from tournaments.pairing import explain, rematches, swiss_round


def field(size):
    return list(range(1, size + 1))


def play(size, rounds, seed, *, disrupted=False, clubs=None, most=99):
    """Yields the ranking, the earlier rounds and the new round of an event with random results."""
    chance, points, history = Random(seed), Counter(), []
    present, away = field(size), [101, 102]
    for _ in range(rounds):
        ranked = sorted(present, key=lambda team: -points[team])
        pairings = swiss_round(ranked, history, rounds=rounds, seed=seed, clubs=clubs)
        yield ranked, tuple(history), pairings
        history.append(pairings)
        points.update({team: chance.randrange(1000, 1800) for team in present})
        if disrupted and len(present) > 2 and chance.random() < 0.3:
            away.append(present.pop(chance.randrange(len(present))))
        if disrupted and away and len(present) < most and chance.random() < 0.3:
            present.append(away.pop(chance.randrange(len(away))))


def resting(pairings):
    return [pairing.home for pairing in pairings if pairing.away is None]


def home_surplus(history):
    surplus = Counter()
    for pairing in (pairing for pairings in history for pairing in pairings if pairing.away is not None):
        surplus.update({pairing.home: 1, pairing.away: -1})
    return surplus


def faults(meetings, ranked, history, clubs):
    """What the manual says that a round avoids, the gravest first."""
    before, surplus = met(history), home_surplus(history)
    byes = [team for both in meetings if None in both for team in both - {None}]
    matches = [tuple(both) for both in meetings if None not in both]
    return (
        sum(before[frozenset((team, None))] for team in byes),
        sum(before[frozenset(both)] for both in matches),
        -sum(ranked.index(team) for team in byes),
        sum(clubs.get(one, one) == clubs.get(other, other) for one, other in matches),
        sum(min(surplus[a], surplus[b]) >= 2 or max(surplus[a], surplus[b]) <= -2 for a, b in matches),
        sum((ranked.index(one) - ranked.index(other)) ** 2 for one, other in matches),
    )


def test_the_first_round_is_drawn_from_the_seed_alone():
    draws = [swiss_round(field(10), [], rounds=3, seed=seed) for seed in range(20)]
    assert len(set(draws)) == 20
    assert swiss_round(field(10)[::-1], [], rounds=3, seed=0) == draws[0]


def test_neighbours_in_the_ranking_meet_and_swap_home_and_away():
    pairings = swiss_round([1, 4, 5, 8, 2, 3, 6, 7], [written("1-2 3-4 5-6 7-8")], rounds=2, seed=0)
    assert pairings == written("4-1 8-5 2-3 6-7")
    assert explain(pairings[1].why) == (
        "These teams were next to each other in the ranking, in places 3 and 4, and had not met."
    )


def test_of_two_teams_with_as_many_home_matches_the_one_that_was_away_last_is_at_home():
    history = [written("3-1 2-4"), written("1-4 3-2")]
    assert {swiss_round(field(4), history, rounds=3, seed=seed) for seed in range(10)} == {written("2-1 4-3")}


def test_a_team_that_loses_everything_gets_no_second_bye():
    history = []
    for _ in range(7):
        history.append(swiss_round(field(9), history, rounds=7, seed=1))
    byes = [team for pairings in history for team in resting(pairings)]
    assert len(set(byes)) == 7
    assert 9 in byes[:2]


def test_the_bye_moves_up_if_it_would_force_a_rematch():
    history = [written("1-2 3-4 5-6"), written("1-4 2-5 3-6")]
    assert resting(swiss_round([1, 2, 3], history, rounds=3, seed=0)) == [2]
    (_, bye) = swiss_round([1, 2, 3], history, rounds=3, seed=0)
    assert explain(bye.why).endswith("Resting a lower one would have forced a rematch.")


@pytest.mark.parametrize(
    ("size", "rounds", "events"),
    [(6, 5, 40), (8, 7, 60), (9, 9, 25), (10, 9, 25), (12, 11, 15), (15, 15, 4), (20, 19, 2)],
)
def test_a_small_field_is_paired_to_the_end_with_no_rematch(size, rounds, events):
    for seed in range(events):
        history = [pairings for _, _, pairings in play(size, rounds, seed)]
        assert all(teams_in(pairings) == field(size) for pairings in history)
        assert max(met(history).values()) == 1


def test_the_closest_round_is_passed_over_if_it_leads_to_a_dead_end():
    # 1-6 2-4 3-5 is closest, and would leave only the triangles 1 2 3 and 4 5 6.
    history, ranked = [written("1-4 2-5 3-6"), written("5-1 6-2 4-3")], [1, 6, 2, 4, 3, 5]
    closest = met([written("1-6 2-4 3-5")])
    assert met([swiss_round(ranked, history, rounds=3, seed=0)]) == closest
    pairings = swiss_round(ranked, history, rounds=5, seed=0)
    assert met([pairings]) != closest
    assert any("would have forced a rematch in a later round" in explain(pairing.why) for pairing in pairings)


@pytest.mark.parametrize("seed", range(120))
def test_every_round_of_a_disrupted_event_is_the_best_that_brute_force_finds(seed):
    chance = Random(seed)
    size, rounds = chance.randint(3, 8), chance.randint(2, 7)
    clubs = {team: chance.choice("ABC") for team in field(size)} if seed % 2 else {}
    for ranked, history, pairings in play(size, rounds, seed, disrupted=True, clubs=clubs, most=8):
        assert teams_in(pairings) == sorted(ranked)
        assert len(resting(pairings)) == len(ranked) % 2
        assert all(explain(pairing.why) for pairing in pairings)
        if not history:
            continue
        chosen, before = frozenset(met([pairings])), set(met(history))
        candidates = list(every_round(ranked))
        assert faults(chosen, ranked, history, clubs)[:2] == min(
            faults(candidate, ranked, history, clubs)[:2] for candidate in candidates
        )
        ahead = next(left for left in range(rounds - len(history), -1, -1) if can_finish(ranked, before, left))
        if ahead:
            candidates = [
                candidate
                for candidate in every_round(ranked, before)
                if can_finish(ranked, before | candidate, ahead - 1)
            ]
            assert chosen in candidates
            assert faults(chosen, ranked, history, clubs) == min(
                faults(candidate, ranked, history, clubs) for candidate in candidates
            )


@pytest.mark.parametrize("size", [17, 30, 61])
def test_a_larger_disrupted_event_has_no_rematch_and_even_sides(size):
    for seed in range(8):
        for ranked, history, pairings in play(size, 7, seed, disrupted=True):
            assert teams_in(pairings) == sorted(ranked)
            assert max(met([*history, pairings]).values()) == 1
            assert max(map(abs, home_surplus([*history, pairings]).values())) <= 2


def test_a_field_paired_in_slices_keeps_every_rule():
    clubs = {team: team % 3 + 1 for team in field(401)}
    for ranked, history, pairings in play(401, 3, seed=0, clubs=clubs):
        assert teams_in(pairings) == field(401)
        assert max(met([*history, pairings]).values()) == 1
        assert all(clubs[pairing.home] != clubs.get(pairing.away) for pairing in pairings)
        if history:
            assert resting(pairings) == [team for team in ranked if frozenset((team, None)) not in met(history)][-1:]


def test_a_club_that_fills_the_top_of_a_large_field_is_still_kept_apart():
    pairings = swiss_round(field(400), [written("1-2")], rounds=2, seed=0, clubs=dict.fromkeys(field(90), "A"))
    assert teams_in(pairings) == field(400)
    assert all(max(pairing.home, pairing.away) > 90 for pairing in pairings)


def test_the_leader_of_a_large_field_rests_if_all_others_have():
    history = [written(" ".join(map(str, field(301)[1:])))]
    assert resting(swiss_round(field(301), history, rounds=2, seed=0)) == [1]


def test_the_highest_price_in_the_largest_field_does_not_overflow():
    history = [written("1-2 3-4")] * (limits.ROUNDS - 1)
    pairings = swiss_round(field(limits.TEAMS), history, rounds=limits.ROUNDS, seed=0)
    assert teams_in(pairings) == field(limits.TEAMS)
    assert met([pairings[:2]]) == met([written("1-4 2-3")])


def test_with_more_rounds_than_opponents_the_rematches_are_spread_evenly():
    for seed in range(10):
        history = [pairings for _, _, pairings in play(6, 10, seed)]
        assert met(history) == {frozenset(both): 2 for both in combinations(field(6), 2)}
        assert set(home_surplus(history).values()) == {0}
        assert "meet again" in explain(history[5][0].why)


def test_a_late_team_is_paired_from_the_next_round_and_one_that_is_away_is_not():
    history = [written("1-2 3-4 5-6"), written("4-1 6-3 2-5")]
    assert teams_in(swiss_round([1, 2, 3, 4, 5, 7], history, rounds=4, seed=0)) == [1, 2, 3, 4, 5, 7]


def test_the_draw_keeps_clubmates_apart_even_by_its_choice_of_bye():
    for seed in range(20):
        pairings = swiss_round(field(5), [], rounds=1, seed=seed, clubs={1: "A", 2: "A", 3: "A", 4: "", 5: ""})
        assert not any({pairing.home, pairing.away} <= {1, 2, 3} for pairing in pairings)


def test_there_is_no_round_after_the_last():
    with pytest.raises(Conflict, match="Every round"):
        swiss_round(field(4), [written("1-2 3-4")], rounds=1, seed=0)


def test_a_round_made_by_hand_is_warned_of_rematches_and_second_byes():
    history = [written("1-2 3-4 5-6 7")]
    assert rematches(written("2-1 3-5 4-6 7"), history) == written("2-1 7")
    assert rematches(written("2-1 3-5 4-6 7"), history, cycles=2) == ()
