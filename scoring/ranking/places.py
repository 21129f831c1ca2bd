"""The places that a tournament ends in, and how teams of different groups are compared."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from scoring.ranking.criteria import Criterion, Field, criteria_named
from scoring.ranking.records import PLAYED_OR_GIVEN, Source, TeamRecord, outcomes_of, team_records
from scoring.ranking.results import Results
from scoring.ranking.table import group_standings, standings


class Run(NamedTuple):
    """How far a team has gone in a knockout, as the places of the bracket: 1, 2, 3, 3, 5 and so on."""

    best: int
    worst: int
    absent: bool = False  # it came to no game of its last tie

    @property
    def is_over(self) -> bool:
        return self.best == self.worst


@dataclass(frozen=True, slots=True)
class Place:
    team: int
    place: int  # for a team that is still in a knockout, the best that it can reach
    group: int | None = None  # set where each group has places of its own
    still_in: bool = False


def final_places(results: Results, runs: Mapping[int, Run]) -> list[Place]:
    """Lists the places as they stand, best first. A disqualified or annulled team has none.

    `runs` is empty unless a knockout or a playoff has begun. Its teams come first, and the others follow.
    """
    placed = [team.id for team in results.teams if team.placed]
    if not runs:
        tables = group_standings(results, among=placed)
        places = [
            Place(row.team, row.rank, group if len(tables) > 1 else None)
            for group, rows in tables.items()
            for row in rows
        ]
    else:
        places = _by_stage(runs, set(placed))
        others = _behind_the_playoff(results, [team for team in placed if team not in runs])
        places += [Place(team, len(places) + rank) for team, rank in others.items()]
    return sorted(places, key=lambda each: each.place)


def across_groups(results: Results, among: Collection[int]) -> list[int]:
    """Orders teams whatever their groups. Where the groups differ in size, figures count per match played."""
    ordered = [row.team for row in standings(results, among=among)]
    return sorted(ordered, key=_per_match(results).__getitem__) if _has_unequal_groups(results) else ordered


def _by_stage(runs: Mapping[int, Run], placed: set[int]) -> list[Place]:
    struck = sorted(run.worst for team, run in runs.items() if team not in placed)
    merits = {team: (run.best, run.absent) for team, run in runs.items() if team in placed}
    counted = _numbered(merits)
    decided = all(run.is_over for run in runs.values())
    places = []
    for team, (best, absent) in merits.items():
        place = best - bisect_left(struck, best)
        if decided:
            # A tie that nobody came to leaves a gap, which is closed. That alone makes nobody the champion.
            place = max(counted[team], min(place, 2))
        elif absent:
            place += sum(merit == (best, False) for merit in merits.values())
        places.append(Place(team, place, still_in=not runs[team].is_over))
    return places


def _behind_the_playoff(results: Results, teams: Sequence[int]) -> dict[int, int]:
    if not teams:
        return {}
    if not _has_unequal_groups(results):
        return {row.team: row.rank for row in standings(results, among=teams)}
    in_group = {row.team: row.rank for rows in group_standings(results).values() for row in rows}
    per_match = _per_match(results)
    return _numbered({team: (in_group[team], per_match[team]) for team in teams})


def _numbered(merits: Mapping[int, Any]) -> dict[int, int]:
    """The least merit is first, and equal ones share a number: 1, 2, 2, 4."""
    ordered = sorted(merits.values())
    return {team: bisect_left(ordered, merit) + 1 for team, merit in merits.items()}


def _has_unequal_groups(results: Results) -> bool:
    entered = Counter(team.group for team in results.teams)
    counted = Counter(team.group for team in results.teams if not team.annulled)
    return len({(size, counted[group]) for group, size in entered.items()}) > 1


def _per_match(results: Results) -> dict[int, list[Fraction]]:
    """Gives each team a key that sorts the best first. Head to head says nothing between groups."""
    field = Field(team_records(results, outcomes_of(results)))
    ranking = [each for each in criteria_named(results.settings.ranking) if not each.among_level]
    return {
        team: [_mean(each, record, field) * (1 if each.fewer_is_better else -1) for each in ranking]
        for team, record in field.records.items()
    }


def _mean(criterion: Criterion, record: TeamRecord, field: Field) -> Fraction:
    """Leaves byes out, since only a group of an odd size has any."""
    terms = [term for term in criterion.terms(record, field) if not term.cut and term.source is not Source.BYE]
    counted = PLAYED_OR_GIVEN - {Source.IN_GAMES} if criterion.of_points else PLAYED_OR_GIVEN
    matches = sum(line.source in counted for line in record.lines)
    return Fraction(sum(term.value for term in terms), matches or 1)
