"""Who acts in the hall, and a game as a table leaves it."""

from contextlib import contextmanager

import pytest

from common.refusals import Conflict, Refusal
from gameplay.alerts import keep_refused
from gameplay.models import Game
from tests.builders import first_game, hand
from tournaments.actors import Actor, ActorKind

TABLE = Actor(ActorKind.TABLE, 1)
HOME, AWAY = Actor(ActorKind.TEAM, 1), Actor(ActorKind.TEAM, 2)
# A league, whose captains enter the scores.
LEAGUE = {"match_by": "games", "ranking": ["match_points", "game_difference"]}


def win(game, side="home"):
    """210 to 0 in three hands, entered at its table."""
    for _hand in range(3):
        hand(game, side, 70, Actor(ActorKind.TABLE, game.table))
    return game


def won_by_home(**settings):
    return win(first_game(**settings))


def fresh(game):
    return Game.objects.get(pk=game.pk)


def told(winner, points):
    return {"end": "domino", "winner": winner, "points": points}


def refused_hand(game, number, winner, points, code="number_taken", **more):
    entry = {"kind": "hand", "number": number, **told(winner, points), **more}
    refusal = Conflict("Hand is already on the sheet.", code=code)
    return keep_refused(game.tournament.pk, TABLE, entry, refusal, key=f"{game.pk}.{number}", game_id=game.pk)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as raised:
        yield raised
    assert raised.value.code == code
