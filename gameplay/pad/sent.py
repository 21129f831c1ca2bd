"""An entry from a pad, as its door is given it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.refusals import Conflict
from gameplay.alerts import open_alerts
from gameplay.basis import Basis, moves_of
from gameplay.changes import GameChange, changing_locked_games
from gameplay.hands import HandEntry
from gameplay.models import Alert, Game, Receipt
from tournaments.actors import Actor
from tournaments.models import Table, Tournament


class Kind(StrEnum):
    HAND = "hand"
    CORRECTION = "correction"
    UNDO = "undo"
    PENALTY = "penalty"
    UNDO_PENALTY = "undo_penalty"
    WALKOVER = "walkover"
    UNDO_WALKOVER = "undo_walkover"
    DISPUTE = "dispute"
    CALL = "call"
    UNDO_CALL = "undo_call"
    WITHDRAWAL = "withdrawal"
    CHOICE = "choice"


class Outcome(StrEnum):
    STORED = "stored"
    REPEATED = "repeated"
    KEPT = "kept"


@dataclass(frozen=True)
class Sent:
    """Holds an entry with its tournament and its game, as they were read under the lock."""

    tournament: Tournament
    table: Table
    by: Actor
    entry: Mapping[str, Any]
    found: Game | None
    # None for an entry that does not say what it was typed on.
    basis: Basis | None = None

    @property
    def game(self) -> Game:
        if self.found is None:
            raise Conflict(_("This game is no longer in the tournament."), code="deleted")
        return self.found

    @property
    def about(self) -> dict[str, Any]:
        return {"key": self.entry["key"], "game_id": self.found and self.found.pk, "table": self.table.number}

    @property
    def hand(self) -> HandEntry:
        return HandEntry(self.entry["number"], self.entry, self.entry["key"], self.entry.get("time_up", False))

    @property
    def alerts(self) -> QuerySet[Alert]:
        return open_alerts(self.tournament).filter(table=self.table.number)

    @property
    def withdrawn(self) -> bool:
        """Says whether a later entry of the same queue undoes or corrects this one."""
        return bool(self.entry.get("withdrawn_by"))

    @property
    def sheet_has_moved(self) -> bool:
        return bool(self.basis and self.found and self.basis.moves != moves_of(self.found))

    def forestall(self, key: str) -> None:
        """Gives a receipt for an entry that has yet to come, so that it changes nothing when it does."""
        Receipt.objects.get_or_create(tournament=self.tournament, game_uuid=self.game.uuid, key=key)

    @contextmanager
    def changing_its_game(self) -> Iterator[GameChange]:
        with changing_locked_games(self.tournament, [self.game], self.by) as changes:
            yield changes[self.game.pk]
