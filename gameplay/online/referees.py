"""Who may put a game on screen: the director, the table's referee, and whoever has the table's code."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from gameplay.models import Game
from gameplay.pad.codes import table_with
from gameplay.pad.referees import may_referee
from tournaments.access import Visitor, as_director, manages
from tournaments.actors import Actor, ActorKind
from tournaments.models import Table


def in_charge_of(game: Game, user: Visitor) -> Actor | None:
    if manages(user, game.tournament):
        return as_director(user)
    table = Table.objects.filter(tournament=game.tournament, number=game.table).first()
    return Actor(ActorKind.REFEREE, user.pk) if table and may_referee(user, table) else None


def game_at_table(request: HttpRequest, code: str, uuid: UUID) -> tuple[Game, Actor]:
    table = table_with(code, request)
    game = get_object_or_404(Game, match__round__tournament=table.tournament_id, table=table.number, uuid=uuid)
    return game, Actor(ActorKind.TABLE, table.number)
