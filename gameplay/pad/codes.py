"""Finds a table by its code, and slows down whoever tries many wrong ones.

A whole hall may share one address, so wrong codes from it do not stop right ones. Only a flood, which takes a program,
makes the address wait; and then a phone that has already opened its table goes on.
"""

import time

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tournaments.models import Table
from tournaments.models.rounds import CODE_ALPHABET
from tournaments.refusals import Refusal

WINDOW_SECONDS = 60
MANY_WRONG = 20
FLOOD = 600
COOKIE = "pad"
COOKIE_SECONDS = 30 * 24 * 3600


class TooManyTries(Refusal):
    def __init__(self) -> None:
        super().__init__(_("Too many wrong codes. Check the card, or try again in a minute."), code="too_many_tries")


def table_with(typed: str, request: HttpRequest) -> Table:
    """Letter case, spaces and hyphens do not matter."""
    code = "".join(filter(str.isalnum, typed)).upper()
    counter = f"wrong-codes:{request.META.get('REMOTE_ADDR')}:{int(time.time()) // WINDOW_SECONDS}"
    if cache.get(counter, 0) >= FLOOD and request.get_signed_cookie(COOKIE, None, salt=COOKIE) != code:
        raise TooManyTries
    tables = Table.objects.select_related("tournament")
    if set(code) <= set(CODE_ALPHABET) and (table := tables.filter(code=code).first()):
        return table
    cache.add(counter, 0, 2 * WINDOW_SECONDS)
    if cache.incr(counter) > MANY_WRONG:
        raise TooManyTries
    raise Refusal(_("No table has this code. Check it against the table's card."), code="wrong_code", field="code")


def remember(table: Table, response: HttpResponse, path: str) -> None:
    """Gives the phone a proof that it knows the code, which no guess can make."""
    response.set_signed_cookie(
        COOKIE, table.code, salt=COOKIE, path=path, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax"
    )
