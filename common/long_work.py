"""Keeps long work off the threads that answer requests, and tells its page how far it has got.

A request that has written nothing can be dropped and begun again. So one that finds long work, or a long wait, ahead
of it leaves its thread by an exception. The server catches that, and answers the request in another process, or later.
Where there is no such server, as in a command or a task, the work goes on in place.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from contextvars import ContextVar
from hashlib import sha256
from typing import Any, TypeVar

from django.core import signals
from django.core.cache import caches
from django.db import connection
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation
from django_stubs_ext import StrOrPromise

from common.sendings import WRITE

# The server sets this in the scope of a request that it can begin again.
MAY_LEAVE = "capicua.may_leave"
TELL_EVERY_SECONDS = 0.3
# Progress outlasts its request only if the process dies.
FORGOTTEN_AFTER_SECONDS = 600

Item = TypeVar("Item")


class Leaving(BaseException):
    """Takes a request off its thread. It is no `Exception`, or Django would answer it as a failure."""

    def __init__(self, work: "Work", until: Callable[[], bool] | None) -> None:
        # Without `until`, the request goes to another process.
        self.until = until
        self.request = work.request
        self.language = translation.get_language()
        self.progress_key = work.progress_key if work.told_at else None
        # Django offers no other way back to the start of an upload that it has parsed.
        body = vars(work.request)["_stream"]
        body.seek(0)
        self.body: bytes = body.read()


class Work:
    """Follows one request."""

    current: ContextVar["Work | None"] = ContextVar("work", default=None)

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.may_leave = bool(getattr(request, "scope", {}).get(MAY_LEAVE))
        self.told_at = 0.0

    @property
    def progress_key(self) -> str:
        return _key(self.request, self.request.path)

    def stay_once_written(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        self.may_leave = self.may_leave and not WRITE.match(sql)
        return execute(sql, *arguments)

    def tell(self, step: StrOrPromise, done: int, total: int) -> None:
        self.told_at = time.monotonic()
        # A bar that stands still is no reason to fail.
        with suppress(OSError):
            progress = {"step": str(step), "done": done, "total": total}
            caches["progress"].set(self.progress_key, progress, FORGOTTEN_AFTER_SECONDS)


def following_work(answer: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    """Is the middleware that the functions below rely on."""

    def followed(request: HttpRequest) -> HttpResponseBase:
        before = Work.current.set(work := Work(request))
        try:
            with connection.execute_wrapper(work.stay_once_written) if work.may_leave else nullcontext():
                response = answer(request)
        except Leaving:
            # No response will be closed on this thread, and a request that never ends is taken to hang.
            signals.request_finished.send(sender=Leaving)
            raise
        finally:
            Work.current.reset(before)
        if work.told_at:
            forget_progress(work.progress_key)
        return response

    return followed


def step_aside(step: StrOrPromise) -> None:
    """Has the request begun again in another process, and tells its page the `step`. Call it before the lock."""
    if work := Work.current.get():
        work.tell(step, 0, 0)
        if work.may_leave:
            raise Leaving(work, None)


def wait_outside(until: Callable[[], bool]) -> None:
    """Has the request wait with no thread, and begin again. It returns only if the request has to stay."""
    if (work := Work.current.get()) and work.may_leave:
        raise Leaving(work, until)


def with_progress(items: Iterable[Item], total: int, step: StrOrPromise) -> Iterator[Item]:
    """Yields the items, and tells the request's page how many are done. A short loop tells nothing."""
    due = time.monotonic() + TELL_EVERY_SECONDS
    for done, item in enumerate(items):
        if time.monotonic() > due:
            tell_progress(step, done, total)
            due = time.monotonic() + TELL_EVERY_SECONDS
        yield item


def tell_progress(step: StrOrPromise, done: int = 0, total: int = 0) -> None:
    if work := Work.current.get():
        work.tell(step, done, total)


def progress_of(request: HttpRequest, path: str) -> dict[str, Any] | None:
    """Returns how far this user's request for `path` has got, while it is under way."""
    with suppress(OSError):
        progress: dict[str, Any] | None = caches["progress"].get(_key(request, path))
        return progress
    return None


def forget_progress(key: str) -> None:
    with suppress(OSError):
        caches["progress"].delete(key)


def _key(request: HttpRequest, path: str) -> str:
    return f"progress:{request.user.pk}:{sha256(path.encode(errors='replace')).hexdigest()}"
