"""A team whose matches are annulled changes no comparison between the others."""

from scoring.ranking import Team, across_groups, standings
from tests.scoring.ranking.builders import match, ranks, results


def test_head_to_head_parts_two_teams_though_one_of_them_never_met_the_annulled_one():
    teams = [Team(1), Team(2), Team(3, has_left=True, annulled=True)]
    event = results(teams, match(1, 1, 3, (200, 0)), match(2, 1, 2, (150, 200)), ranking=["head_to_head"])
    assert ranks(standings(event)) == [(1, 2), (2, 1), (3, 3)]


def test_a_group_that_an_annulment_made_smaller_is_compared_with_the_others_per_match():
    teams = [Team(1, 1), Team(2, 1), Team(3, 1, has_left=True, annulled=True), Team(4, 2), Team(5, 2), Team(6, 2)]
    matches = match(1, 1, 2, (200, 10)), match(1, 4, 5, (200, 20)), match(2, 4, 6, (100, 200)), match(3, 5, 6, (200, 0))
    # Team 1 has 200 points from one match, and team 4 has 300 from two.
    assert across_groups(results(teams, *matches, ranking=["points"]), [1, 4]) == [1, 4]
