"""The doors for a seat: come to the table, play a tile, leave the opening to the partner."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

import domino
from common.refusals import Conflict
from gameplay.changes import changing_game
from gameplay.clocks import clock_of
from gameplay.hands import HandEntry, add_hand
from gameplay.online.following import follow_practice, follow_sheet, still_next
from gameplay.online.models import SEAT_NUMBERS, OnlineTable, Seat
from gameplay.online.storing import Overtaken, changing_table, start_turn, store
from tournaments.actors import Actor, ActorKind
from tournaments.engine_refusals import engine_refusals

TRIES = 5


def arrive(seat: Seat) -> None:
    with changing_table(seat.table_id) as table:
        table.arrived = sorted({*table.arrived, *(SEAT_NUMBERS if seat.number is None else [seat.number])})
        if not table.begun:
            start_turn(table, table.hand())


def play_tile(seat: Seat, play: str, step: int | None = None) -> None:
    """Plays a tile. With the `step` that the player saw, a late or repeated play is refused even if it is legal."""

    def lay(table: OnlineTable, hand: domino.Hand) -> None:
        with engine_refusals("play"):
            hand.play(play)
        go_on_from(table, hand)

    _in_turn(seat, step, lay)


def cede_opening(seat: Seat, step: int | None = None) -> None:
    def cede(table: OnlineTable, hand: domino.Hand) -> None:
        if not table.may_cede:
            raise Conflict(_("The opening cannot be left to your partner now."), code="cannot_cede")
        go_on_from(table, domino.Hand.from_record(replace(hand.record(), opener=(hand.opener + 2) % 4)))

    _in_turn(seat, step, cede)


def _in_turn(seat: Seat, step: int | None, act: Callable[[OnlineTable, domino.Hand], None]) -> None:
    """Calls `act` if it is this seat's turn. The seat must come from `seat_with`."""
    table: Any = seat.table
    for _try in range(TRIES):
        if table is None:
            raise Conflict(_("This link no longer works. Ask the referee for a new one."), code="gone")
        hand = table.hand()
        if hand is None or table.closed_at:
            raise Conflict(_("The game is over."), code="game_over")
        if table.paused:
            raise Conflict(_("The referee has paused the game."), code="paused")
        if step not in (None, table.step):
            break
        if table.bots[hand.turn] or seat.number not in (None, hand.turn):
            raise Conflict(_("It is not your turn."), code="not_your_turn")
        # A play that was overtaken is tried again only on the very same position.
        step = table.step
        try:
            return act(table, hand)
        except Overtaken:
            table = OnlineTable.objects.with_tournament().filter(seats__key=seat.key).first()
    raise Conflict(_("The table has moved on. Look at it again."), code="stale")


def go_on_from(table: OnlineTable, hand: domino.Hand) -> None:
    """Stores the table with the hand as it now is. Raises `Overtaken`, with nothing stored, if the table is stale."""
    table.step += 1
    table.may_cede = False
    if hand.result is None:
        table.record = hand.record().to_json()
        start_turn(table, hand)
        store(table)
    elif table.game_id is None:
        _end_practice_hand(table, hand.record())
    else:
        _end_hand(table, table.game_id, hand.record())


@transaction.atomic
def _end_practice_hand(table: OnlineTable, record: domino.Record) -> None:
    table.record = None
    store(table)
    table.hands.create(number=record.number, record=record.to_json(), seed=table.seed)
    follow_practice(table)
    store(table)


def _end_hand(table: OnlineTable, game_id: int, record: domino.Record) -> None:
    """Enters the hand as the table would, so the game awaits the usual confirmation. The next hand is then dealt."""
    with changing_game(game_id, Actor(ActorKind.TABLE)) as change:
        change.by = Actor(ActorKind.TABLE, change.game.table)
        store(table)
        sheet = change.facts.sheet()
        if sheet.finished or not still_next(table, sheet.game):
            follow_sheet(table, change.facts)
        else:
            clock = clock_of(change.game)
            told, time_up = {"record": record.to_json()}, bool(clock and not clock.left)
            add_hand(change, HandEntry(record.number, told, "", time_up, seed=table.seed, timed_out=table.timed_out))
            table.record = None
        store(table)
