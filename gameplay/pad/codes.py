"""Finds a table by its code, and slows down whoever tries many wrong ones.

A whole hall may share one address, so wrong codes from it do not stop right ones. Only a flood, which takes a program,
makes the address wait; and then a phone that has already opened its table goes on.
"""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.prepared import prepared
from common.rate_limits import RateLimit, client_ip
from common.refusals import Refusal
from tournaments.models import Table
from tournaments.models.rounds import CODE_ALPHABET

WRONG = RateLimit(
    "wrong-codes", 20, 60, gettext_lazy("Too many wrong codes. Check the card, or try again in a minute.")
)
FLOOD = RateLimit(
    "code-flood", 600, 600, gettext_lazy("Too many wrong codes have come from this network. Try again in ten minutes.")
)
COOKIE = "pad"
COOKIE_SECONDS = 30 * 24 * 3600


def table_with(typed: str, request: HttpRequest) -> Table:
    """Finds the table of a typed code, in which letter case, spaces and hyphens do not matter."""
    code, address = as_stored(typed), client_ip(request)
    # A phone that keeps asking with a code that was replaced is not guessing either.
    is_guess = not is_remembered(code, request)
    if is_guess and FLOOD.is_exceeded(address):
        raise FLOOD.refusal()
    if set(code) <= set(CODE_ALPHABET) and (tables := _tables_with(code)):
        return tables[0]
    if is_guess:
        FLOOD.count(address)
        WRONG.spend(address)
    raise Refusal(_("No table has this code. Check it against the table's card."), code="wrong_code", field="code")


def as_stored(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def is_remembered(code: str, request: HttpRequest) -> bool:
    return request.get_signed_cookie(COOKIE, None, salt=COOKIE) == code


@prepared
def _tables_with(code: str) -> QuerySet[Table]:
    return Table.objects.select_related("tournament").filter(code=code)


def remember(table: Table, response: HttpResponse, path: str) -> None:
    """Gives the phone a proof that it knows the code, which no guess can make."""
    response.set_signed_cookie(
        COOKIE, table.code, salt=COOKIE, path=path, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax"
    )
