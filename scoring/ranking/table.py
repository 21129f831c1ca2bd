"""The standings of teams: overall, in groups, after a round, and round by round."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from scoring.ranking.criteria import CRITERIA, Criterion, Field, criteria_named
from scoring.ranking.order import Values, in_order, numbered
from scoring.ranking.records import Records, Source, outcomes_of, rounds_that_count, team_records
from scoring.ranking.results import Results


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    rank: int
    placed: bool  # False for a disqualified or annulled team, whose rank only keeps it last
    team: int
    group: int | None
    values: Mapping[str, int]  # every criterion, in the ranking or not; head to head is 0 where it does not apply
    parted_by: str | None  # from the row above; None in the first row and where the rank is shared
    played: int  # won + drawn + lost, so a bye that gives a result is among them
    won: int
    drawn: int
    lost: int
    byes: int
    matches_without_points: int  # given in games alone, so the figures of points lack them
    games_won: int
    games_drawn: int
    games_lost: int
    live_points: int  # in games under way or awaiting confirmation; no part of `values`
    games_playing: int
    games_pending: int

    @property
    def place(self) -> int | None:
        return self.rank if self.placed else None


def standings(results: Results, *, after_round: int | None = None, among: Collection[int] | None = None) -> list[Row]:
    """Lists all teams in rank order. `among` keeps only those teams, in the same order, and numbers them again."""
    records = team_records(results, outcomes_of(results, after_round), after_round)
    return _rows(list(records), records, criteria_named(results.settings.ranking), among)


def group_standings(
    results: Results, *, after_round: int | None = None, among: Collection[int] | None = None
) -> dict[int | None, list[Row]]:
    """Gives a table for each group, in the groups' order. Teams in no group come last, under None."""
    records = team_records(results, outcomes_of(results, after_round), after_round)
    ranking = criteria_named(results.settings.ranking)
    return {group: _rows(teams, records, ranking, among) for group, teams in groups_of(results).items()}


def ranks_by_round(results: Results, *, in_groups: bool = False) -> dict[int, dict[int, int]]:
    """Gives each team's rank after each round that has results, by round number and then by team."""
    ranking = criteria_named(results.settings.ranking)
    tables = list(groups_of(results).values()) if in_groups else [[team.id for team in results.teams]]
    outcomes = outcomes_of(results)
    ranks: dict[int, dict[int, int]] = {}
    for number in sorted(rounds_that_count(outcomes)):
        records = team_records(results, [pair for pair in outcomes if pair[0].round <= number], number)
        ranks[number] = {}
        for teams in tables:
            ordered = in_order(teams, records, ranking)
            ranks[number].update(zip(ordered, (rank for rank, _ in _ranks(ordered, records, ranking)), strict=True))
    return ranks


def groups_of(results: Results) -> dict[int | None, list[int]]:
    groups = defaultdict(list)
    for team in results.teams:
        groups[team.group].append(team.id)
    return {group: groups[group] for group in sorted(groups, key=lambda group: (group is None, group))}


def _ranks(
    ordered: Mapping[int, Values], records: Records, ranking: Sequence[Criterion]
) -> Iterator[tuple[int, str | None]]:
    return numbered(((values, records[team].team.placed) for team, values in ordered.items()), ranking)


def _rows(
    teams: Sequence[int], records: Records, ranking: Sequence[Criterion], among: Collection[int] | None
) -> list[Row]:
    ordered = in_order(teams, records, ranking)
    if among is not None:
        kept = set(among)
        ordered = {team: values for team, values in ordered.items() if team in kept}
    field = Field(records)
    rows = []
    for (team, values), (rank, parted_by) in zip(ordered.items(), _ranks(ordered, records, ranking), strict=True):
        record = records[team]
        total = record.total
        others = {name: criterion.value(record, field) for name, criterion in CRITERIA.items() if name not in values}
        rows.append(
            Row(
                rank=rank,
                placed=record.team.placed,
                team=team,
                group=record.team.group,
                values=values | others,
                parted_by=parted_by,
                played=total.won + total.drawn + total.lost,
                won=total.won,
                drawn=total.drawn,
                lost=total.lost,
                byes=[line.source for line in record.lines].count(Source.BYE),
                matches_without_points=[line.source for line in record.lines].count(Source.IN_GAMES),
                games_won=total.games_won,
                games_drawn=total.games_drawn,
                games_lost=total.games_lost,
                live_points=record.live_points,
                games_playing=record.games_playing,
                games_pending=record.games_pending,
            )
        )
    return rows
