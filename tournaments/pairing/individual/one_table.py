"""Looks ahead exactly in a field of up to seven, where who rests decides which partners are possible."""

from collections.abc import Iterator
from functools import cache

from tournaments.pairing.history import Meeting
from tournaments.pairing.individual.lineup import Lineup, Table, splits, ways_to_rest


def lasting_tables(lineup: Lineup, rounds_left: int) -> list[Table]:
    """Lists the tables that begin the longest run of rounds with new partners, with the lowest resting who can.

    The list is empty if no table has new partners.
    """

    def choices(had: frozenset[Meeting], rests: tuple[int, ...]) -> Iterator[tuple[list[Table], tuple[int, ...]]]:
        for resting in ways_to_rest(rests):
            tables = [table for table in splits(lineup.without(resting)) if had.isdisjoint(table)]
            yield tables, tuple(count + (place in resting) for place, count in enumerate(rests))

    @cache
    def lasts(had: frozenset[Meeting], rests: tuple[int, ...], rounds: int) -> bool:
        return not rounds or any(
            lasts(had.union(table), after, rounds - 1) for tables, after in choices(had, rests) for table in tables
        )

    had = frozenset(lineup.partnered)
    for rounds in range(min(rounds_left, len(lineup.open_pairs()) // 2), 0, -1):
        for tables, after in choices(had, tuple(lineup.rests)):
            if lasting := [table for table in tables if lasts(had.union(table), after, rounds - 1)]:
                return lasting
    return []
