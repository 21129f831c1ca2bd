"""Why one team stands above another: the criteria that were tried, and the arithmetic of each."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.ranking.criteria import Criterion, Field, Term, criteria_named
from scoring.ranking.order import field_of, in_order
from scoring.ranking.records import TeamRecord, outcomes_of, team_records
from scoring.ranking.results import Results
from scoring.ranking.table import groups_of


@dataclass(frozen=True, slots=True)
class Working:
    """A team's value on a criterion: the sum of the terms that are not cut."""

    team: int
    value: int
    terms: Sequence[Term]


@dataclass(frozen=True, slots=True)
class Comparison:
    criterion: str
    above: Working
    below: Working
    level: Sequence[int]  # the teams that the earlier criteria left level, these two among them
    applies: bool  # False for a head to head among teams that have not all met


@dataclass(frozen=True, slots=True)
class Explanation:
    above: int
    below: int
    level_on: Sequence[Comparison]  # tried in this order, without parting the two
    parted_by: Comparison | None  # None: they share a rank, or `below` is unplaced
    unplaced: bool = False  # `below` is disqualified or annulled, so no figure is compared


def why_rank(
    results: Results, team: int, other: int, *, after_round: int | None = None, in_groups: bool = False
) -> Explanation:
    """Compares any two teams, given in either order. `in_groups` explains the table of the group that holds both."""
    records = team_records(results, outcomes_of(results, after_round), after_round)
    teams = groups_of(results)[records[team].team.group] if in_groups and team in records else list(records)
    ranking = criteria_named(results.settings.ranking)
    ordered = in_order(teams, records, ranking)
    if team == other or team not in ordered or other not in ordered:
        raise ValueError(f"{team} and {other} are not two teams of one table")
    above, below = (each for each in ordered if each in (team, other))
    if not records[below].team.placed:
        return Explanation(above, below, [], None, unplaced=True)
    level = [each for each in ordered if not records[each].team.annulled]
    level_on: list[Comparison] = []
    for criterion in ranking:
        field = field_of(level, records) if criterion.among_level else Field(records)
        comparison = Comparison(
            criterion.name,
            _working(criterion, records[above], field),
            _working(criterion, records[below], field),
            level,
            applies=field.all_met or not criterion.among_level,
        )
        if comparison.above.value != comparison.below.value:
            return Explanation(above, below, level_on, comparison)
        level_on.append(comparison)
        level = [each for each in level if ordered[each][criterion.name] == comparison.above.value]
    return Explanation(above, below, level_on, None)


def workings(results: Results, team: int, *, after_round: int | None = None) -> dict[str, Working]:
    """One team's arithmetic on each criterion of the ranking, but for head to head, which needs a rival."""
    records = team_records(results, outcomes_of(results, after_round), after_round)
    return {
        criterion.name: _working(criterion, records[team], Field(records))
        for criterion in criteria_named(results.settings.ranking)
        if not criterion.among_level
    }


def _working(criterion: Criterion, record: TeamRecord, field: Field) -> Working:
    return Working(record.team.id, criterion.value(record, field), criterion.terms(record, field))
