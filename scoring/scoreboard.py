"""All that the public may know of a tournament at one revision, kept in memory and shared by every page.

What a scoreboard holds is shared between threads, so it is for reading only.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

from django.db import connection

from scoring import ranking
from scoring.loading import results_of
from tournaments.models import Team, Tournament

T = TypeVar("T")

TOURNAMENTS_KEPT = 8

_kept: OrderedDict[Hashable, "Scoreboard"] = OrderedDict()
_keeping = threading.Lock()


class Scoreboard:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self._worked_out: dict[Hashable, Any] = {}

    @cached_property
    def results(self) -> ranking.Results:
        return results_of(self.tournament)

    @cached_property
    def teams(self) -> dict[int, Team]:
        return self.tournament.teams.in_bulk()

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if key not in self._worked_out:
            self._worked_out[key] = work_out()
        found: T = self._worked_out[key]
        return found


def scoreboard_of(tournament: Tournament) -> Scoreboard:
    """As the database has it now, however long ago `tournament` was read."""
    # A transaction may roll back, and its revision would then be used again for something else.
    if connection.in_atomic_block:
        return Scoreboard(tournament)
    fresh = Tournament.objects.get(pk=tournament.pk)
    key = fresh.uuid, fresh.pk
    with _keeping:
        board = _kept.pop(key, None)
        if board is None or board.tournament.revision != fresh.revision:
            board = Scoreboard(fresh)
        _kept[key] = board
        if len(_kept) > TOURNAMENTS_KEPT:
            _kept.popitem(last=False)
    return board
