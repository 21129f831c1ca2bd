"""Bots' turns, and the turns of players whose time is up."""

from contextlib import suppress
from datetime import timedelta
from random import Random

from django.db.models import QuerySet
from django.utils import timezone

import domino
from common.side_process import SideProcess
from gameplay.clocks import clock_of
from gameplay.online.models import Bot, OnlineTable
from gameplay.online.plays import go_on_from
from gameplay.online.storing import Overtaken, needs_thought, start_turn, store

# Weak on purpose: letting the clock run must not pay.
STAND_IN = Bot.HEAVIEST
# Where nothing noticed for this long that a player's time was up, the player could not have played either.
SERVER_WAS_AWAY = timedelta(seconds=20)

for_tournaments = SideProcess()
for_pastimes = SideProcess()


def tables_due() -> QuerySet[OnlineTable]:
    now = timezone.now()
    due = OnlineTable.objects.filter(due_at__lte=now, game__match__round__tournament__finished_at=None)
    return due.exclude(expires_at__lte=now).order_by("due_at")


def restart_turn_clocks() -> None:
    """Is called when the server starts. Nobody could play while it was down, so each timed turn begins again."""
    for table in OnlineTable.objects.exclude(due_at=None).exclude(turn_seconds=None):
        with suppress(Overtaken):
            start_turn(table, table.hand())
            store(table)


def choose(bot: str, view: domino.View) -> str:
    return domino.BOTS[bot](view, Random())


def _deserves_a_new_turn(table: OnlineTable) -> bool:
    if table.due_at and timezone.now() - table.due_at > SERVER_WAS_AWAY:
        return True
    return bool(table.game and (clock := clock_of(table.game)) and clock.paused_at)


def take_turns(table_id: int, *, may_think: bool) -> None:
    """Makes the play that is due, and those of the quick bots after it. If the table has moved on, they are dropped."""
    table = tables_due().filter(pk=table_id, needs_thought=may_think).first()
    if table is None or (hand := table.hand()) is None:
        return
    with suppress(Overtaken):
        if table.needs_thought:
            process = for_pastimes if table.is_practice else for_tournaments
            hand.play(process.run(choose, Bot.MASTER.value, hand.view(hand.turn)))
        elif not table.bots[hand.turn]:
            if _deserves_a_new_turn(table):
                start_turn(table, hand)
                store(table)
                return
            table.timed_out.append(len(hand.plays) + 1)
            hand.play(choose(STAND_IN, hand.view(hand.turn)))
        while hand.legal and (bot := table.bots[hand.turn]) and not needs_thought(table, hand):
            hand.play(choose(bot, hand.view(hand.turn)))
        go_on_from(table, hand)
