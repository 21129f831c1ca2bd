"""What every door does: it locks the tournament, makes its change in one transaction, and logs it."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from math import inf
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

import live
from common.edit_forms import EditForm
from common.long_work import wait_outside
from common.prepared import insert, prepared
from common.refusals import Conflict
from tournaments.actors import Actor
from tournaments.models import LogEntry, Tournament
from tournaments.names import clean_reason

ACTIONS: dict[str, StrOrPromise] = {}
RAISE_REVISION = f"UPDATE {Tournament._meta.db_table} SET revision = revision + 1 WHERE id = %s"
LONGEST_QUEUE_SECONDS = 1
LONG_TURN_SECONDS = 0.25

_held: ContextVar[frozenset[int]] = ContextVar("locked tournaments", default=frozenset())


class _Queue:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.long_from = inf

    def is_moving(self) -> bool:
        return time.monotonic() < self.long_from

    def take_turn(self) -> bool:
        if not (self.is_moving() and self.lock.acquire(timeout=LONG_TURN_SECONDS)):
            wait_outside(until=self.is_moving)
            if not self.lock.acquire(timeout=LONGEST_QUEUE_SECONDS):
                return False
        self.long_from = time.monotonic() + LONG_TURN_SECONDS
        return True

    def end_turn(self) -> None:
        self.long_from = inf
        self.lock.release()


_queues: defaultdict[int | None, _Queue] = defaultdict(_Queue)


def action(code: str, label: StrOrPromise) -> str:
    """Declares a kind of change, beside the door that makes it. The code is stored, so it never changes."""
    ACTIONS[code] = label
    return code


@contextmanager
def changing(
    tournament_id: int, *, even_if_finished: bool = False, even_if_mirror: bool = False
) -> Iterator[Tournament]:
    """Yields the tournament, locked and freshly read. Whatever the door checks, it reads after this.

    Raising the revision is the lock: it works on SQLite, which ignores `select_for_update`.
    """
    with _in_turn(tournament_id), transaction.atomic(), _locked(tournament_id):
        tournament = next(iter(_tournaments(tournament_id)), None)
        if tournament is None:
            raise Conflict(_("This tournament has been deleted."), code="deleted")
        if not even_if_mirror:
            check_not_mirror(tournament)
        if not even_if_finished:
            check_not_finished(tournament)
        yield tournament


@contextmanager
def saving(form: EditForm, tournament_id: int) -> Iterator[None]:
    """Takes the lock for the door that is called within, and merges the form with what is stored by then."""
    with changing(tournament_id, even_if_finished=True):
        form.merge()
        yield


def check_not_mirror(tournament: Tournament) -> None:
    if tournament.is_mirror:
        raise Conflict(_("This is a mirror. The tournament can only be changed where it is run."), code="mirror")


def check_not_finished(tournament: Tournament) -> None:
    if tournament.finished_at:
        raise Conflict(_("This tournament is finished. A director can reopen it."), code="finished")


@contextmanager
def _in_turn(tournament_id: int) -> Iterator[None]:
    """Queues this process's writers: threads wait more cheaply here than in the database.

    Behind a long change they wait with no thread, or they would soon hold them all and stop every other tournament.
    """
    queue = _queues[None if connection.vendor == "sqlite" else tournament_id]
    has_turn = not connection.in_atomic_block and queue.take_turn()
    try:
        yield
    finally:
        if has_turn:
            queue.end_turn()


@contextmanager
def _locked(tournament_id: int) -> Iterator[None]:
    """Raises the revision once, even for a door inside a door: the scoreboard expects a log entry for each rise."""
    if tournament_id in _held.get():
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(RAISE_REVISION, [tournament_id])
    before = _held.set(_held.get() | {tournament_id})
    try:
        yield
    finally:
        _held.reset(before)
    transaction.on_commit(partial(live.wake, tournament_id))


@prepared
def _tournaments(tournament_id: int) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk=tournament_id).order_by()


def log(tournament: Tournament, by: Actor, action: str, *, reason: str = "", **facts: Any) -> None:
    """Writes a `LogEntry`, whose fields `facts` gives: what the change was about, and its `before` and `after`."""
    insert(LogEntry(tournament=tournament, actor=str(by), action=action, reason=clean_reason(reason), **facts))


def differences(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """Returns the `before` and `after` of a log entry, cut down to what changed, or nothing if nothing did."""
    changed = [key for key in after if before.get(key) != after[key]]
    if not changed:
        return {}
    return {"before": {key: before.get(key) for key in changed}, "after": {key: after[key] for key in changed}}
