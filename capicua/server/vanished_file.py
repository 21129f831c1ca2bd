"""Notices SQLite's file being deleted or emptied under a running server.

SQLite does not: it goes on taking hands, into a file that nobody will open again.
"""

from collections.abc import Callable
from pathlib import Path

from django.core.exceptions import MiddlewareNotUsed
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse

from common.database_file import size_of
from common.outages import Outage

# A new connection gives an empty file one page. A new installation has no more, until its log is written back.
ONE_PAGE = 4096

_seen_with_tables: set[str] = set()


class Vanished(DatabaseError):
    outage = Outage.DATABASE_DAMAGED


def has_vanished() -> bool:
    if connection.vendor != "sqlite":
        return False
    name = connection.settings_dict["NAME"]
    if size_of(Path(name)) <= ONE_PAGE:
        return name in _seen_with_tables
    _seen_with_tables.add(name)
    return False


def refuse_without_the_file(answer: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    if connection.vendor != "sqlite":
        raise MiddlewareNotUsed

    def checked(request: HttpRequest) -> HttpResponse:
        if request.path_info != "/healthz" and has_vanished():
            raise Vanished("Its file has been deleted or emptied.")
        return answer(request)

    return checked
