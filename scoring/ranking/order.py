"""Putting teams in order, criterion by criterion, and numbering the places."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from scoring.ranking.criteria import Criterion, Field, meetings
from scoring.ranking.records import Records

Values = Mapping[str, int]


def field_of(level: Iterable[int], records: Records) -> Field:
    teams = frozenset(level)
    all_met = all(len({line.opponent for line in meetings(records[team], teams)}) == len(teams) - 1 for team in teams)
    return Field(records, teams, all_met)


def in_order(teams: Sequence[int], records: Records, ranking: Sequence[Criterion]) -> dict[int, dict[str, int]]:
    """The teams from first to last, each with its value on the criteria of the ranking.

    Each criterion splits the sets of teams that are still level, and what it leaves level goes on to the next.
    """
    values: dict[int, dict[str, int]] = {team: {} for team in teams}
    whole_field = Field(records)
    levels = [list(teams)]
    for criterion in ranking:
        parted = []
        for level in levels:
            field = field_of(level, records) if criterion.among_level and len(level) > 1 else whole_field
            by_value = defaultdict(list)
            for team in level:
                value = values[team][criterion.name] = criterion.value(records[team], field)
                by_value[value].append(team)
            parted += [by_value[value] for value in sorted(by_value, reverse=not criterion.fewer_is_better)]
        levels = parted
    return {team: values[team] for level in levels for team in level}


def parting(one: Values, other: Values, ranking: Sequence[Criterion]) -> str | None:
    """The first criterion on which two rows differ."""
    return next((criterion.name for criterion in ranking if one[criterion.name] != other[criterion.name]), None)


def places(rows: Iterable[Values], ranking: Sequence[Criterion]) -> Iterator[tuple[int, str | None]]:
    """Gives each sorted row its rank (1, 2, 2, 4) and the criterion that parted it from the row above."""
    rank, above = 1, None
    for position, values in enumerate(rows, start=1):
        parted_by = None if above is None else parting(above, values, ranking)
        if parted_by:
            rank = position
        yield rank, parted_by
        above = values
