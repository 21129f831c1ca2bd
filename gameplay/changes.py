"""What every door to a game does: lock it, load its facts, and count them again after the change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.models import Game
from gameplay.recount import Facts, call_off_unneeded_games, recount, with_facts
from tournaments.actors import Actor
from tournaments.changes import changing, log
from tournaments.refusals import Conflict


@dataclass
class GameChange:
    """A door changes the rows and `facts` alike, and then says what it did with `log`."""

    facts: Facts
    by: Actor
    made: bool = False

    @property
    def game(self) -> Game:
        return self.facts.game

    def log(self, action: str, **facts: Any) -> None:
        game = self.game
        log(game.tournament, self.by, action, round_number=game.match.round.number, game_uuid=game.uuid, **facts)
        self.made = True


@contextmanager
def changing_game(game_id: int, by: Actor) -> Iterator[GameChange]:
    games = Game.objects.filter(pk=game_id)
    with changing(_still_there(games.values_list("match__round__tournament", flat=True).first())) as tournament:
        change = GameChange(Facts.of(_still_there(with_facts(games).first())), by)
        yield change
        if change.made:
            _close(change)
            if tournament.stop_when_decided:
                call_off_unneeded_games(change.game.match, tournament)


def _close(change: GameChange) -> None:
    game, sheet = change.game, change.facts.sheet()
    game.changed_at = timezone.now()
    game.confirmed_at = game.changed_at if sheet.finished and change.by.is_desk else None
    game.save(update_fields=["changed_at", "confirmed_at"])
    recount(change.facts, sheet)


def _still_there(found: Any) -> Any:
    if found is None:
        raise Conflict(_("This game is no longer in the tournament."), code="deleted")
    return found
