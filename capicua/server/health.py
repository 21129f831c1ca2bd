"""Says which parts are up. Only the database decides the status: without the others, hands are still taken."""

import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from django.conf import settings
from django.core.cache import cache
from django.db import Error as DatabaseFailure
from django.db import close_old_connections, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from capicua import dumps
from capicua.server.vanished_file import has_vanished
from common.database_file import is_sound, opened_to_read
from common.outages import MET_DAMAGE, REFUSING, REFUSING_SECONDS, Outage, outage_of
from desk.backups import can_back_up, database_file

PATIENCE_SECONDS = 2.0
UP, DOWN, UNKNOWN = "up", "down", "unknown"
WITHOUT_DATABASE = {"database": DOWN}
WITHOUT_REDIS = {"redis": DOWN, "worker": UNKNOWN, "beat": UNKNOWN}
# Each reads a table, which a database that was emptied lacks. A PostgreSQL standby answers, and takes no hand.
TAKES_HANDS = {
    "sqlite": "SELECT 1 FROM django_migrations LIMIT 1",
    "postgresql": "SELECT current_setting('transaction_read_only') = 'off' FROM django_migrations LIMIT 1",
}
CHECK_AGAIN_SECONDS = 6 * REFUSING_SECONDS

States = dict[str, str]


class Probe:
    """Asks on a thread of its own. A part that hangs holds that thread, and is not asked again until it answers."""

    def __init__(self, ask: Callable[[], States], if_silent: States) -> None:
        self.ask = ask
        self.if_silent = if_silent
        self.thread = ThreadPoolExecutor(1, thread_name_prefix="health")
        self.asking: Future[States] | None = None

    def start(self) -> Future[States]:
        if self.asking is None or self.asking.done():
            self.asking = self.thread.submit(self.ask)
        return self.asking


def _database() -> States:
    noted = cache.get_many([REFUSING, MET_DAMAGE, dumps.FAILING])
    backups = {"backups": DOWN} if dumps.FAILING in noted else {}
    if REFUSING in noted:
        return _down(noted[REFUSING]) | backups
    if has_vanished() or (MET_DAMAGE in noted and _is_still_damaged()):
        return _down(Outage.DATABASE_DAMAGED)
    try:
        with connection.cursor() as cursor:
            takes_hands = cursor.execute(TAKES_HANDS[connection.vendor]).fetchone()
    except DatabaseFailure as error:
        return _down(outage_of(error)) | backups
    return {"database": UP if takes_hands and takes_hands[0] else DOWN} | backups


def _down(cause: str | None) -> States:
    return WITHOUT_DATABASE | ({"cause": cause} if cause and cause != Outage.DATABASE_DOWN else {})


def _is_still_damaged() -> bool:
    """Reads the whole of SQLite's file, at most once a minute. PostgreSQL has no such check."""
    cache.set(REFUSING, Outage.DATABASE_DAMAGED.value, CHECK_AGAIN_SECONDS)
    if can_back_up():
        try:
            with opened_to_read(database_file()) as database:
                if not is_sound(database):
                    return True
        except sqlite3.Error:
            return True
    cache.delete_many([REFUSING, MET_DAMAGE])
    return False


def _database_from_a_probe() -> States:
    close_old_connections()
    return _database()


def _redis_and_celery() -> States:
    from redis import RedisError

    from capicua.server.cluster.presence import count

    try:
        return {"redis": UP, "worker": UP if count("worker") else DOWN, "beat": UP if count("beat") else DOWN}
    except RedisError:
        return WITHOUT_REDIS


_PROBES = [Probe(_database_from_a_probe, WITHOUT_DATABASE), Probe(_redis_and_celery, WITHOUT_REDIS)]


def _server_states() -> States:
    answers = [probe.start() for probe in _PROBES]
    wait(answers, timeout=PATIENCE_SECONDS)
    states: States = {}
    for probe, answer in zip(_PROBES, answers, strict=True):
        states |= answer.result() if answer.done() else probe.if_silent
    return states


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    states = _server_states() if settings.REDIS_URL else _database()
    return JsonResponse(states, status=200 if states["database"] == UP else 503)
