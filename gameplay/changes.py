"""What every door to a game does: lock it, load its facts, and count them again after the change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.models import UNBEGUN_STATES, Alert, Game, Sides
from gameplay.recount import Facts, call_off_unneeded_games, recount, with_facts
from tournaments.actors import Actor, ActorKind
from tournaments.changes import changing, log
from tournaments.models import Match
from tournaments.refusals import Conflict


@dataclass
class GameChange:
    """A door changes the rows and `facts` alike, and then says what it did with `log`."""

    facts: Facts
    by: Actor
    made: bool = False
    # False for a door that says what is thought of the sheet, and leaves the sheet alone.
    rewrites: bool = True

    @property
    def game(self) -> Game:
        return self.facts.game

    def log(self, action: str, **facts: Any) -> None:
        game = self.game
        log(game.tournament, self.by, action, round_number=game.match.round.number, game_uuid=game.uuid, **facts)
        self.made = True

    def check_open(self) -> None:
        """Before whatever changes a game that may be finished. The desk always may."""
        if not self.by.is_desk and not open_to_the_table(self.game):
            raise Conflict(_("This game is closed. Only the director can change it now."), code="confirmed")

    def end_dispute(self, outcome: Alert.Outcome) -> None:
        disputes = self.game.alerts.filter(kind=Alert.Kind.DISPUTE, settled_at=None)
        disputes.update(settled_at=timezone.now(), settled_by=str(self.by), outcome=outcome)
        self.game.disputed = False


def open_to_the_table(game: Game) -> bool:
    """Until the game is confirmed. Where nobody confirms, until a game of a later round has begun at its table."""
    if game.confirmed_at:
        return False
    if game.state != Game.State.OFFICIAL:
        return True
    round = game.match.round
    later = Game.objects.filter(
        match__round__tournament=round.tournament_id, match__round__number__gt=round.number, table=game.table
    )
    # A withdrawal's walkovers are written ahead of time, and say nothing of where the hall has got to.
    return not later.filter(absent="").exclude(state__in=UNBEGUN_STATES).exists()


def side_of(by: Actor, match: Match) -> Sides:
    """Of a team that acts by its link."""
    for side, team in (Sides.HOME, match.home), (Sides.AWAY, match.away):
        if team and by == Actor(ActorKind.TEAM, team.number):
            return side
    raise Conflict(_("This is not one of the team's matches."), code="not_yours")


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
    if change.rewrites:
        game.confirmed_at = game.changed_at if sheet.finished and change.by.is_desk else None
        if change.by.kind == ActorKind.TEAM:
            game.reported_by = side_of(change.by, game.match)
        elif change.by.is_desk:
            game.reported_by = ""
        if game.confirmed_at and game.disputed:
            change.end_dispute(Alert.Outcome.CORRECTED)
    game.save(update_fields=["changed_at", "confirmed_at", "disputed", "reported_by"])
    recount(change.facts, sheet)


def _still_there(found: Any) -> Any:
    if found is None:
        raise Conflict(_("This game is no longer in the tournament."), code="deleted")
    return found
