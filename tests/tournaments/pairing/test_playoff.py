from random import Random

import pytest

from common.refusals import Refusal
from tests.tournaments.pairing.rounds import written
from tournaments.pairing import Knockout, knockout_round, playoff_seeds


def groups_of(count, size=4):
    """Team 23 came third in group 2."""
    return [[10 * group + place for place in range(1, size + 1)] for group in range(1, count + 1)]


def any_ranking(groups, seed):
    teams = [team for group in groups for team in group]
    return Random(seed).sample(teams, len(teams))


def first_round(seeds):
    return knockout_round(Knockout(seeds), [], {})


def test_without_groups_the_top_of_the_ranking_goes_on():
    assert playoff_seeds([7, 3, 9, 1, 5], 4) == (7, 3, 9, 1)


@pytest.mark.parametrize("ranked", [[11, 21, 12, 22], [11, 21, 22, 12], [11, 12, 21, 22]])
def test_each_winner_meets_the_runner_up_of_the_other_group(ranked):
    assert first_round(playoff_seeds(ranked, 4, groups_of(2, 2))) == written("11-22 21-12")


def test_the_best_runner_up_fills_the_last_place_and_avoids_its_own_winner():
    assert first_round(playoff_seeds([11, 12, 21, 31, 22, 32], 4, groups_of(3, 2))) == written("11-31 21-12")


def test_a_team_left_out_of_the_ranking_gives_its_place_to_the_next_of_its_group():
    assert playoff_seeds([21, 22, 12, 23, 13], 2, groups_of(2, 3)) == (21, 12)


@pytest.mark.parametrize("count", [2, 4, 8, 16, 64])
def test_the_two_teams_of_a_group_can_meet_again_only_in_the_final(count):
    for seed in range(20):
        pairings = first_round(playoff_seeds(any_ranking(groups_of(count), seed), 2 * count, groups_of(count)))
        assert all((pairing.home % 10, pairing.away % 10) == (1, 2) for pairing in pairings)
        upper_half = [team // 10 for pairing in pairings[: count // 2] for team in (pairing.home, pairing.away)]
        assert sorted(upper_half) == list(range(1, count + 1))


@pytest.mark.parametrize("count", range(2, 8))
def test_no_first_match_is_within_a_group_and_byes_go_by_merit(count):
    groups = groups_of(count)
    for size in range(2, 4 * count + 1):
        for seed in range(6):
            ranked = any_ranking(groups, seed)
            merit = sorted(ranked, key=lambda team: team % 10)[:size]
            seeds = playoff_seeds(ranked, size, groups)
            assert sorted(seeds) == sorted(merit)
            byes = [pairing.home for pairing in first_round(seeds) if pairing.away is None]
            assert set(byes) == set(merit[: len(byes)])
            playing = [team // 10 for team in merit[len(byes) :]]
            unavoidable = max(0, max(map(playing.count, playing)) - len(playing) // 2)
            within = [match for match in first_round(seeds) if match.away and match.home // 10 == match.away // 10]
            assert len(within) == unavoidable


@pytest.mark.parametrize("size", [1, 5])
def test_a_playoff_must_fit_the_field(size):
    with pytest.raises(Refusal, match="no more than the 4"):
        playoff_seeds([1, 2, 3, 4], size)
