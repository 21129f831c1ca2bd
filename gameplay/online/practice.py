"""Practice games. Anyone may start one, so there is a limit to how many, how fast and for how long."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import domino
from common.rate_limits import RateLimit
from common.refusals import Conflict
from gameplay.online.arrangements import Arrangement, arrange
from gameplay.online.following import follow_practice
from gameplay.online.models import OnlineTable, Seat
from gameplay.online.storing import changing_table, start_turn, store

GAMES = RateLimit(
    "practice-games", 30, 3600, gettext_lazy("Too many practice games have been started. Try again later.")
)
PLAYS = RateLimit("practice-plays", 300, 60, gettext_lazy("Practice is busy. Try again in a minute."))
PLAYS_IN_ALL = RateLimit("all-practice-plays", 900, 60, PLAYS.message)
MOST_TABLES = 1_000


def practice_tables() -> QuerySet[OnlineTable]:
    tables = OnlineTable.objects.filter(expires_at__gt=timezone.now())
    return tables if settings.PRACTICE else tables.none()


def is_open(table: OnlineTable) -> bool:
    return table.expires_at is None or (settings.PRACTICE and table.expires_at > timezone.now())


def expired() -> QuerySet[OnlineTable]:
    return OnlineTable.objects.filter(expires_at__lte=timezone.now())


def start_practice(rules: domino.Rules, bot: str, *, friends: bool, address: str | None) -> Seat:
    """Starts a practice game and returns its first seat. The other three are bots', or wait for friends."""
    if not settings.PRACTICE:
        raise Http404
    GAMES.spend(address)
    if practice_tables().count() >= MOST_TABLES:
        raise GAMES.refusal()
    bots = [""] + ["" if friends else bot] * 3
    with transaction.atomic():
        table = OnlineTable.objects.create(bots=bots, bot_level=bot, options=rules.options())
        arrange(table, Arrangement(bots))
        table.arrived = [0]
        follow_practice(table)
        store(table)
        return table.seats.get(number=0)


def take_seat(table_id: int, number: int | None = None) -> Seat:
    """Takes that seat, or the first that is free. Its link is given out only once."""
    with changing_table(table_id) as table:
        free = [seat for seat in table.awaited if number in (None, seat)]
        if not free:
            raise Conflict(_("This seat is taken."), code="taken", field="seat")
        table.arrived = sorted([*table.arrived, free[0]])
        start_turn(table, table.hand())
        return table.seats.get(number=free[0])


def fill_with_bots(seat: Seat, bot: str | None = None) -> None:
    with changing_table(seat.table_id) as table:
        if not table.is_practice:
            raise Conflict(_("Only the referee can seat a bot in a tournament's game."), code="not_practice")
        bots = [bot or table.bot_level if number in table.awaited else was for number, was in enumerate(table.bots)]
        arrange(table, Arrangement(bots))


def count_play(address: str | None) -> None:
    PLAYS.spend(address)
    PLAYS_IN_ALL.spend()
