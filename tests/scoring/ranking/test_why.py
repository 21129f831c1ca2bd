import pytest

from scoring.ranking import Adjustment, Source, Team, why_rank, workings
from tests.scoring.ranking.builders import match, results

WIN = (200, 100)
FIRST, SECOND = match(1, 1, 2, WIN), match(1, 3, 4, WIN)
THIRD, FOURTH = match(2, 1, 3, WIN), match(2, 2, 4, WIN)
FIFTH = match(3, 2, 3, (150, 150))


def test_the_parting_criterion_comes_with_its_terms_and_the_one_that_is_cut():
    event = results(4, FIRST, SECOND, THIRD, FOURTH, ranking=["match_points", "head_to_head", "sonneborn_berger"])
    assert why_rank(event, 2, 3).parted_by is None

    event = results(4, FIRST, SECOND, THIRD, FOURTH, FIFTH, ranking=["buchholz_cut1"])
    why = why_rank(event, 4, 2)
    assert (why.above, why.below, why.parted_by.criterion) == (2, 4, "buchholz_cut1")
    assert [(term.round, term.opponent, term.match, term.value, term.cut) for term in why.parted_by.above.terms] == [
        (1, 1, FIRST.id, 5, False),
        (2, 4, FOURTH.id, 1, True),
        (3, 3, FIFTH.id, 3, False),
    ]
    assert (why.parted_by.above.value, why.parted_by.below.value) == (8, 6)
    assert [term.source for term in why.parted_by.below.terms if term.cut] == [Source.LEFT_OUT]


def test_a_head_to_head_that_was_passed_over_says_who_was_level():
    event = results(4, FIRST, SECOND, THIRD, FOURTH, FIFTH, ranking=["match_points", "head_to_head"])
    points, head_to_head = why_rank(event, 2, 3, after_round=2).level_on
    assert (points.above.value, points.below.value, points.applies) == (2, 2, True)
    assert (head_to_head.level, head_to_head.applies) == ([2, 3], False)
    assert why_rank(event, 2, 3).level_on[1].applies


def test_a_groups_table_is_explained_within_the_group():
    event = results([Team(1, 1), Team(2, 1), Team(3, 2), Team(4, 2)], FIRST, SECOND, ranking=["head_to_head"])
    assert why_rank(event, 2, 1, in_groups=True).parted_by.level == [1, 2]
    with pytest.raises(ValueError, match="one table"):
        why_rank(event, 1, 3, in_groups=True)


@pytest.mark.parametrize("teams", [(1, 1), (1, 9), (9, 1)])
def test_only_two_teams_of_the_event_can_be_compared(teams):
    with pytest.raises(ValueError, match="one table"):
        why_rank(results(2), *teams, in_groups=True)


def test_a_total_opens_into_its_matches_and_the_adjustments_that_touch_it():
    fine = Adjustment(team=1, round=1, points=-40, id=7)
    event = results(4, FIRST, SECOND, THIRD, FOURTH, adjustments=[fine], ranking=["points", "sonneborn_berger"])
    sums = workings(event, 1)
    assert [(term.match, term.adjustment, term.value) for term in sums["points"].terms] == [
        (FIRST.id, None, 200),
        (None, 7, -40),
        (THIRD.id, None, 200),
    ]
    assert [(term.factors, term.value) for term in sums["sonneborn_berger"].terms] == [((2, 2), 4), ((2, 2), 4)]
