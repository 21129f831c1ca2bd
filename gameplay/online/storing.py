"""How a table is changed. It has a revision of its own, so a play never touches its tournament's.

Whoever needs both locks takes the tournament's first.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

import domino
from common.background import nudge, wake_everywhere
from common.refusals import Conflict
from gameplay.online.models import Bot, OnlineTable

PRACTICE_LASTS = timedelta(hours=24)
# A page shows bots' plays one by one, and lingers on a finished hand. That is not taken from a player's time.
PACING_SECONDS = 3
LINGERING_SECONDS = 10

_CHANGING = [field.name for field in OnlineTable._meta.fields if field.name not in ("id", "game", "key", "revision")]


class Overtaken(Exception):
    """The table has changed since it was read."""


def store(table: OnlineTable) -> None:
    """Stores the table in one statement, or raises `Overtaken` if somebody else has changed it meanwhile."""
    if table.is_practice:
        table.expires_at = timezone.now() + PRACTICE_LASTS
    values = {name: getattr(table, name) for name in _CHANGING}
    if not OnlineTable.objects.filter(pk=table.pk, revision=table.revision).update(
        revision=table.revision + 1, **values
    ):
        raise Overtaken
    table.revision += 1
    wake_everywhere(table.topic)
    if table.due_at and table.due_at <= timezone.now():
        nudge()


@contextmanager
def changing_table(table_id: int) -> Iterator[OnlineTable]:
    """Yields the table, locked and freshly read, and stores it."""
    with transaction.atomic():
        if not OnlineTable.objects.filter(pk=table_id).update(revision=F("revision") + 1):
            raise not_on_screen()
        table = OnlineTable.objects.get(pk=table_id)
        yield table
        store(table)


def not_on_screen() -> Conflict:
    return Conflict(_("This game is not played on screen."), code="not_on_screen")


def needs_thought(table: OnlineTable, hand: domino.Hand) -> bool:
    return bool(table.bots[hand.turn] == Bot.MASTER and len(hand.legal) > 1)


def start_turn(table: OnlineTable, hand: domino.Hand | None) -> None:
    """Sets the time at which a bot is due to make the next play."""
    table.due_at, table.needs_thought = None, False
    table.begun = table.begun or not table.awaited
    if hand is None or table.paused:
        return
    if table.bots[hand.turn]:
        table.due_at, table.needs_thought = timezone.now(), needs_thought(table, hand)
    elif table.turn_seconds and table.begun:
        after_a_count = hand.number > 1 and len(hand.plays) < 4
        grace = PACING_SECONDS * any(table.bots) + LINGERING_SECONDS * after_a_count
        table.due_at = timezone.now() + timedelta(seconds=table.turn_seconds + grace)
