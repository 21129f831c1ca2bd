from scoring.ranking import CRITERIA, Team, standings
from tests.scoring.ranking.builders import bye, column, match, ranks, results, waiting, walkover

WIN, DRAW = (200, 100), (150, 150)


def test_every_criterion_has_a_label_a_heading_of_its_own_and_a_sentence():
    assert len({str(criterion.heading) for criterion in CRITERIA.values()}) == len(CRITERIA) == 13
    assert all(criterion.label and str(criterion.help).endswith(".") for criterion in CRITERIA.values())
    assert [name for name, criterion in CRITERIA.items() if criterion.fewer_is_better] == ["points_against"]


def test_effectiveness_caps_scores_at_the_rounds_target_and_gives_half_for_a_walkover():
    event = results(2, match(1, 1, 2, (260, 150), walkover("home")), match(2, 1, 2, (320, 250), target=300))
    assert column(event, "effectiveness") == {1: 50 - 100 + 50, 2: 0}
    assert column(event, "effectiveness", after_round=1) == {1: -50, 2: 50}


def test_three_teams_that_each_beat_one_other_are_parted_by_the_next_criterion():
    circle = match(1, 1, 2, (200, 10)), match(2, 2, 3, (200, 150)), match(3, 3, 1, (200, 90))
    rows = standings(results(3, *circle, ranking=["match_points", "head_to_head", "points"]))
    assert [(row.team, row.values["head_to_head"], row.parted_by) for row in rows] == [
        (3, 2, None),
        (1, 2, "points"),
        (2, 2, "points"),
    ]


def test_head_to_head_waits_until_all_the_level_teams_have_met():
    met = match(1, 1, 2, WIN), match(2, 1, 3, WIN)
    unfinished = results(3, *met, match(3, 2, 3, WIN, waiting()), ranking=["head_to_head"])
    assert ranks(standings(unfinished)) == [(1, 1), (1, 2), (1, 3)]
    finished = results(3, *met, match(3, 2, 3, walkover("home")), ranking=["head_to_head"])
    assert ranks(standings(finished)) == [(1, 1), (2, 3), (3, 2)]


def test_teams_that_head_to_head_leaves_level_go_on_to_the_next_criterion():
    matches = (
        *(match(1, 1, 2, WIN), match(1, 3, 4, WIN)),
        *(match(2, 2, 3, (290, 0)), match(2, 4, 1, WIN)),
        *(match(3, 1, 3, WIN), match(3, 2, 4, (290, 50))),
    )
    # 1 and 2 take 4 match points, 3 and 4 take 2. Within each two, the team that lost to the other scored more.
    by_points = standings(results(4, *matches, ranking=["head_to_head", "points"]))
    assert [row.team for row in by_points] == [2, 1, 4, 3]
    by_their_match = standings(results(4, *matches, ranking=["head_to_head", "head_to_head_points"]))
    assert [(row.team, row.values["head_to_head_points"]) for row in by_their_match] == [
        (1, 200),
        (2, 100),
        (3, 200),
        (4, 100),
    ]


def test_rounds_missed_after_a_withdrawal_are_draws_in_the_opponents_buchholz():
    event = results(4, match(1, 1, 2, WIN), match(2, 3, 2, walkover("away")), match(3, 3, 4, WIN))
    # Team 2 lost, then missed two rounds. Team 1 was left out twice, and each time counts its own 2.
    assert column(event, "buchholz")[1] == (0 + 1 + 1) + 2 + 2


def test_rounds_missed_before_a_return_are_not_draws():
    event = results(4, match(1, 1, 2, WIN), match(2, 1, 3, WIN), match(3, 1, 2, WIN), match(3, 3, 4, DRAW))
    assert column(event, "buchholz")[1] == 0 + 1 + 0


def test_the_cut_takes_a_missed_round_before_a_weaker_opponent_but_not_a_bye():
    played = match(1, 1, 2, WIN), match(2, 2, 3, (0, 200))
    assert column(results(3, *played), "buchholz_cut1")[1] == 0
    assert column(results(3, *played, bye(2, 1)), "buchholz_cut1")[1] == 2


def test_a_round_still_to_be_played_is_in_nobodys_buchholz():
    event = results(3, match(1, 1, 2, DRAW), bye(1, 3), match(2, 2, 3, waiting()))
    assert column(event, "buchholz") == {1: 1, 2: 1, 3: 0}


def test_a_group_that_ends_early_has_missed_no_round():
    teams = [Team(1, group=1), Team(2, group=1), Team(3, group=2), Team(4, group=2)]
    event = results(teams, match(1, 1, 2, WIN), match(1, 3, 4, WIN), match(2, 4, 3, WIN))
    assert column(event, "buchholz") == {1: 0, 2: 2, 3: 4, 4: 4}
