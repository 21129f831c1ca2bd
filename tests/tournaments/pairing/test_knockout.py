from random import Random

import pytest

from common.refusals import Conflict, Refusal
from tests.tournaments.pairing.rounds import teams_in, written
from tournaments.pairing import (
    Knockout,
    Tie,
    bracket,
    check_knockout_round,
    explain,
    knockout_round,
    stage_name,
    stage_places,
)


def seeded(size, **settings):
    return Knockout(tuple(range(1, size + 1)), **settings)


def play_out(knockout, winner=min, history=()):
    history, winners = list(history), {}
    for number in range(knockout.rounds):
        if number == len(history):
            history.append(knockout_round(knockout, history, winners))
        if (number + 1) % knockout.legs == 0:
            ties = [(pairing.home, pairing.away) for pairing in history[number] if pairing.away]
            winners |= {tie: winner(tie) for tie in ties}
    return history, winners


def test_first_meets_last_and_the_top_seeds_meet_in_the_final():
    history, winners = play_out(seeded(8))
    assert history == [written("1-8 4-5 2-7 3-6"), written("1-4 2-3"), written("1-2")]
    assert stage_places(bracket(seeded(8), history, winners)) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5, 7: 5, 8: 5}


def test_the_best_seeds_get_the_byes():
    assert knockout_round(seeded(6), [], {}) == written("1 4-5 2 3-6")


def test_the_whole_bracket_can_be_drawn_before_it_is_played():
    assert bracket(seeded(3), [], {}) == (Tie(1, 1, 1, None, True, 1), Tie(1, 2, 2, 3), Tie(2, 1, 1, None))
    assert stage_places(bracket(seeded(3), [], {})) == {}


def test_the_better_seed_is_at_home_in_the_second_leg():
    history, _ = play_out(seeded(4, legs=2))
    assert history == [written("4-1 3-2"), written("1-4 2-3"), written("2-1"), written("1-2")]


def test_the_second_leg_swaps_the_sides_that_the_director_chose():
    assert knockout_round(seeded(4, legs=2), [written("1-4 3-2")], {}) == written("4-1 2-3")


def test_the_beaten_semi_finalists_play_for_third_place():
    knockout = seeded(4, third_place=True)
    history, winners = play_out(knockout, max)
    assert history[1] == written("3-4 1-2")
    assert explain(history[1][1].why) == "The teams that lost the semi-finals play for third place."
    assert stage_places(bracket(knockout, history, winners)) == {4: 1, 3: 2, 2: 3, 1: 4}


def test_a_stage_waits_for_every_winner_and_none_follows_the_final():
    with pytest.raises(Conflict, match="until every match-up has a winner"):
        knockout_round(seeded(4), [written("1-4 2-3")], {(4, 1): 1})
    with pytest.raises(Conflict, match="Every round"):
        knockout_round(seeded(4), *play_out(seeded(4)))


def test_if_both_teams_are_out_the_next_opponent_has_a_bye():
    history, winners = [written("1-4 2-3")], {(1, 4): None, (2, 3): 3}
    assert knockout_round(seeded(4), history, winners) == written("3")
    assert stage_places(bracket(seeded(4), history, winners)) == {3: 1, 1: 3, 2: 3, 4: 3}


def test_the_bracket_follows_opponents_that_the_director_swapped():
    history, _ = play_out(seeded(8), history=[written("1-2 4-5 7-8 3-6")])
    assert history[1:] == [written("1-4 3-7"), written("1-3")]


def test_a_correction_to_a_semi_final_leaves_the_final_as_it_was_paired():
    knockout = seeded(4, third_place=True)
    history, winners = play_out(knockout)
    assert stage_places(bracket(knockout, history, winners | {(1, 4): 4})) == {1: 1, 2: 2, 3: 3, 4: 4}


@pytest.mark.parametrize(
    ("knockout", "history", "winners", "by_hand", "code"),
    [
        (seeded(6), [], {}, "1-2", "wrong_number_of_ties"),
        (seeded(4), [written("1-4 2-3")], {(1, 4): 1, (2, 3): 2}, "1-3", "not_in_knockout"),
        (seeded(4, legs=2), [written("4-1 3-2")], {}, "1-3 2-4", "other_opponents"),
        (seeded(4, third_place=True), [written("1-4 2-3")], {(1, 4): 1, (2, 3): 2}, "1-3 2-4", "other_finalists"),
        (seeded(4), [written("1-4 2-3")], {(1, 4): 2, (2, 3): 2}, "1-2", "not_in_tie"),
    ],
)
def test_a_round_that_would_break_the_bracket_is_refused(knockout, history, winners, by_hand, code):
    with pytest.raises(Refusal) as refusal:
        check_knockout_round(knockout, history, winners, written(by_hand))
    assert refusal.value.code == code


@pytest.mark.parametrize(("seeds", "legs"), [((1,), 1), ((1, 1), 1), ((1, 2), 3)])
def test_a_knockout_that_cannot_be_played_is_refused(seeds, legs):
    with pytest.raises(Refusal):
        Knockout(seeds, legs)


def test_stages_are_named_from_the_final_back():
    names = ["Round of 32", "Round of 16", "Quarter-finals", "Semi-finals", "Final"]
    assert [stage_name(stage, 5) for stage in range(1, 6)] == names
    assert stage_name(5, 5, third_place=True) == "Third place"


@pytest.mark.parametrize("size", range(2, 35))
def test_any_field_ends_with_one_unbeaten_champion(size):
    chance = Random(size)
    for by_hand in (False, True):
        knockout = seeded(size, legs=chance.randint(1, 2), third_place=chance.random() < 0.5)
        first = knockout_round(knockout, [], {})
        assert teams_in(first) == list(knockout.seeds)
        if by_hand:
            teams = chance.sample(knockout.seeds, size)
            first = written(" ".join(f"{teams.pop()}-{teams.pop()}" for pairing in first if pairing.away))
            check_knockout_round(knockout, [], {}, first)
        history, winners = play_out(knockout, chance.choice, [first])
        assert all(len(set(teams_in(pairings))) == len(teams_in(pairings)) for pairings in history)
        assert all(explain(pairing.why) for pairings in history for pairing in pairings)
        assert len(winners) == size - 1 + (knockout.third_place and size > 3)
        beaten = {team for tie, winner in winners.items() for team in tie if team != winner}
        places = stage_places(bracket(knockout, history, winners))
        assert [team for team in places if places[team] == 1] == list(set(knockout.seeds) - beaten)
        assert len(places) == size
        assert all(place == 1 + sum(other < place for other in places.values()) for place in places.values())
