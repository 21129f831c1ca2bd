"""The doors for a director or a referee: put a game on screen, change its seats, pause it, go back to wooden tiles."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from gameplay.changes import GameChange, changing_game
from gameplay.models import Game
from gameplay.online.following import follow_sheet, set_aside
from gameplay.online.models import SEAT_NUMBERS, OnlineTable, Seat, new_key
from gameplay.online.storing import changing_table, not_on_screen, start_turn, store
from tournaments.actors import Actor, ActorKind
from tournaments.changes import action
from tournaments.models import Round, Table

OPENED = action("online.opened", gettext_lazy("Game put on screen"))
REARRANGED = action("online.rearranged", gettext_lazy("Seats or turn clock changed"))
LINK_REPLACED = action("online.link_replaced", gettext_lazy("Seat's link replaced"))
PAUSED = action("online.paused", gettext_lazy("Game on screen paused"))
RESUMED = action("online.resumed", gettext_lazy("Game on screen resumed"))
CLOSED = action("online.closed", gettext_lazy("Game back on wooden tiles"))

FEWEST_SECONDS, MOST_SECONDS = 5, 3600


@dataclass(frozen=True)
class Arrangement:
    # By seat: the bot's name, or "" for a person.
    bots: Sequence[str] = ("", "", "", "")
    turn_seconds: int | None = None
    one_device: bool = False

    @classmethod
    def of(cls, table: OnlineTable) -> "Arrangement":
        return cls(tuple(table.bots), table.turn_seconds, table.one_device)


def put_on_screen(game_id: int, arrangement: Arrangement, by: Actor) -> bool:
    """Puts a game on screen, keeping the hands on its sheet. Returns False if it is there already, just so."""
    with changing_game(game_id, by) as change:
        if table := OnlineTable.objects.filter(game=game_id).first():
            if Arrangement.of(table) == arrangement:
                return False
            raise Conflict(_("This game is on screen already, with other seats or another clock."), code="on_screen")
        if change.game.finished or change.game.state == Game.State.UNNEEDED:
            raise Conflict(_("The game is over."), code="game_over")
        table = OnlineTable.objects.create(
            game=change.game, bots=list(arrangement.bots), opened_by_code=by.kind == ActorKind.TABLE
        )
        arrange(table, arrangement)
        follow_sheet(table, change.facts)
        store(table)
        change.log(OPENED, after=_for_the_log(arrangement))
        return True


def rearrange(game_id: int, arrangement: Arrangement, by: Actor) -> None:
    """Changes the seats or the turn clock, even during a hand. A seat that stays a person's keeps its link."""
    with _changing(game_id, by) as (change, table):
        if (was := Arrangement.of(table)) != arrangement:
            _check_may_seat(table, by)
            arrange(table, arrangement)
            change.log(REARRANGED, before=_for_the_log(was), after=_for_the_log(arrangement))


def arrange(table: OnlineTable, arrangement: Arrangement) -> None:
    people = [seat for seat in SEAT_NUMBERS if not arrangement.bots[seat]]
    wanted: list[int | None] = [None] if arrangement.one_device and people else [*people]
    kept = set()
    for seat in table.seats.all():
        if seat.number in wanted:
            kept.add(seat.number)
        else:
            seat.delete()
    Seat.objects.bulk_create(Seat(table=table, number=number) for number in wanted if number not in kept)
    table.arrived = [seat for seat in table.arrived if seat in kept or None in kept]
    table.bots, table.turn_seconds = list(arrangement.bots), arrangement.turn_seconds
    table.one_device = arrangement.one_device
    start_turn(table, table.hand())


def replace_link(game_id: int, number: int, by: Actor) -> None:
    """Gives a seat a new link. The old one stops working at once."""
    with _changing(game_id, by) as (change, table):
        _check_may_seat(table, by)
        seat = table.seats.all() if table.one_device else table.seats.filter(number=number)
        if not seat.update(key=new_key()):
            raise Conflict(_("A bot plays this seat, so it has no link."), code="bot", field="seat")
        table.arrived = [] if table.one_device else [other for other in table.arrived if other != number]
        change.log(LINK_REPLACED, after={"seat": number})


def end_links_given_by_code(code_of: Table) -> None:
    """Whoever had a table's old code may have the links that it gave out. Call it with the tournament locked."""
    games = {"game__match__round__tournament": code_of.tournament_id, "game__table": code_of.number}
    for table_id in OnlineTable.objects.filter(opened_by_code=True, **games).values_list("pk", flat=True):
        with changing_table(table_id) as table:
            for seat in table.seats.all():
                seat.key = new_key()
                seat.save(update_fields=["key"])
            # No turn is timed until all have come back by their new links.
            table.arrived, table.begun = [], False
            start_turn(table, table.hand())


def pause(game_id: int, paused: bool, by: Actor) -> None:
    """Pauses or resumes. Resuming gives a whole turn, and starts the turn clock even if somebody has not come."""
    with _changing(game_id, by) as (change, table):
        if paused != table.paused or not (paused or table.begun):
            table.paused, table.begun = paused, table.begun or not paused
            start_turn(table, table.hand())
            change.log(PAUSED if paused else RESUMED)


def back_to_wood(game_id: int, by: Actor) -> None:
    """Takes a game off screen. Finished hands stay, the one under way is set aside, and the links stop working."""
    with transaction.atomic():
        with _changing(game_id, by) as (change, table):
            _check_may_seat(table, by)
            set_aside(table, change.game)
            change.log(CLOSED)
        table.delete()


def may_seat(table: OnlineTable, by: Actor) -> bool:
    """Says who may give out links or change the seats, either of which can reveal anybody's tiles."""
    return by.kind != ActorKind.TABLE or table.opened_by_code


def _check_may_seat(table: OnlineTable, by: Actor) -> None:
    if not may_seat(table, by):
        message = _("A director or a referee put this game on screen, so the table's code can only pause it.")
        raise Refusal(message, code="not_yours")


@contextmanager
def _changing(game_id: int, by: Actor) -> Iterator[tuple[GameChange, OnlineTable]]:
    with changing_game(game_id, by) as change:
        table_id = OnlineTable.objects.filter(game=game_id).values_list("pk", flat=True).first()
        if table_id is None:
            raise not_on_screen()
        with changing_table(table_id) as table:
            yield change, table


def games_on_screen(round: Round) -> set[int]:
    """Returns the ids of the round's games that are being played on screen."""
    tables = OnlineTable.objects.filter(game__match__round=round, state=OnlineTable.State.PLAYING)
    return set(tables.values_list("game", flat=True))


def _for_the_log(arrangement: Arrangement) -> dict[str, Any]:
    bots = [f"{seat}: {bot}" for seat, bot in enumerate(arrangement.bots) if bot]
    return {"bots": bots, "turn_seconds": arrangement.turn_seconds, "one_device": arrangement.one_device}
