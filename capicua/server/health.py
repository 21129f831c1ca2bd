"""Says which parts are up. Only the database decides the status: without the others, hands are still taken."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from django.conf import settings
from django.db import Error as DatabaseFailure
from django.db import close_old_connections, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

PATIENCE_SECONDS = 2.0
UP, DOWN, UNKNOWN = "up", "down", "unknown"
WITHOUT_DATABASE = {"database": DOWN}
WITHOUT_REDIS = {"redis": DOWN, "worker": UNKNOWN, "beat": UNKNOWN}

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
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseFailure:
        return WITHOUT_DATABASE
    return {"database": UP}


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
