"""The club table: each club's players added together, under the tournament's own ranking."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scoring.ranking.criteria import CRITERIA, criteria_named
from scoring.ranking.order import numbered
from scoring.ranking.table import Row


@dataclass(frozen=True, slots=True)
class ClubRow:
    club: str
    # The rows that were added, best first.
    counted: Sequence[Row]
    values: Mapping[str, int]
    rank: int = 0
    parted_by: str | None = None

    def total(self, count: str) -> int:
        """Adds up one of the counts of a `Row`, such as `won`."""
        return sum(getattr(row, count) for row in self.counted)

    @property
    def played(self) -> int:
        return self.total("played")


def club_ranking(ranking: Sequence[str]) -> list[str]:
    """Leaves out head to head, since clubs do not meet."""
    return [criterion.name for criterion in criteria_named(ranking) if not criterion.among_level]


def club_standings(
    rows: Sequence[Row], clubs: Mapping[int, str], ranking: Sequence[str], best: int | None = None
) -> list[ClubRow]:
    """Ranks the clubs by the sums of their `best` rows, or of all. Level clubs stand in the order of their best.

    `rows` are in rank order. Those with no place, or with no entry in `clubs`, count for nobody.
    """
    members = defaultdict(list)
    for row in rows:
        if row.placed and row.team in clubs:
            members[clubs[row.team]].append(row)
    criteria = criteria_named(club_ranking(ranking))
    table = [ClubRow(club, own[:best], _sums(own[:best])) for club, own in members.items()]
    table.sort(key=lambda row: [row.values[each.name] * (1 if each.fewer_is_better else -1) for each in criteria])
    ranks = numbered(((row.values, True) for row in table), criteria)
    return [replace(row, rank=rank, parted_by=parted_by) for row, (rank, parted_by) in zip(table, ranks, strict=True)]


def _sums(rows: Sequence[Row]) -> dict[str, int]:
    return {name: sum(row.values[name] for row in rows) for name in club_ranking(list(CRITERIA))}
