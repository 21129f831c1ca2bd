"""Putting teams in order, criterion by criterion, and numbering the places."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from scoring.ranking.criteria import Criterion, Field, meetings
from scoring.ranking.records import Records

Values = Mapping[str, int]


def field_of(level: Iterable[int], records: Records) -> Field:
    teams = frozenset(level)
    all_met = all(len({line.opponents for line in meetings(records[team], teams)}) == len(teams) - 1 for team in teams)
    return Field(records, teams, all_met)


def in_order(teams: Sequence[int], records: Records, ranking: Sequence[Criterion]) -> dict[int, dict[str, int]]:
    """Gives the teams from first to last, each with its value on the criteria of the ranking.

    Each criterion splits the sets of teams that are still level, and what it leaves level goes on to the next.
    Teams with no place come last. An annulled team is level with no other, so it cannot spoil a head to head.
    """
    values: dict[int, dict[str, int]] = {team: {} for team in teams}
    whole_field = Field(records)
    levels = [[team for team in teams if records[team].team.annulled == annulled] for annulled in (False, True)]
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
    ordered = sorted((team for level in levels for team in level), key=lambda team: not records[team].team.placed)
    return {team: values[team] for team in ordered}


def parting(one: Values, other: Values, ranking: Sequence[Criterion]) -> str | None:
    """Names the first criterion on which two rows differ."""
    return next((criterion.name for criterion in ranking if one[criterion.name] != other[criterion.name]), None)


def numbered(rows: Iterable[tuple[Values, bool]], ranking: Sequence[Criterion]) -> Iterator[tuple[int, str | None]]:
    """Gives each sorted row its rank (1, 2, 2, 4) and the criterion that parted it from the row above.

    A row is its values and whether it has a place. Those with none share the rank after all the others.
    """
    rank, above = 1, None
    for position, (values, placed) in enumerate(rows, start=1):
        parted_by = parting(above, values, ranking) if placed and above is not None else None
        if parted_by or (above is not None and not placed):
            rank = position
        yield rank, parted_by
        above = values if placed else None
