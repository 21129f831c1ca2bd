import pytest

from gameplay.confirmation import confirm_game, dispute_game
from gameplay.hands import undo_hand
from gameplay.models import Game
from tests.builders import director, first_game, hand
from tournaments.actors import Actor, ActorKind

pytestmark = pytest.mark.django_db

TABLE = Actor(ActorKind.TABLE, 1)
HOME, AWAY = Actor(ActorKind.TEAM, 1), Actor(ActorKind.TEAM, 2)


def won_by_home(**settings):
    """210 to 0, entered at the table."""
    game = first_game(**settings)
    for _hand in range(3):
        hand(game, "home", 70, TABLE)
    return game


def state(game):
    return Game.objects.get(pk=game.pk).state


@pytest.mark.parametrize("setting", ["off", "opponents", "desk"])
def test_a_dispute_outlasts_a_change_by_the_table(setting):
    game = won_by_home(confirmation=setting)
    dispute_game(game.pk, AWAY, "Hand 3 was ours")
    assert state(game) == "pending"
    undo_hand(game.pk, 3, TABLE)
    hand(game, "home", 60, TABLE)
    assert (game.state, game.disputed) == ("pending", True)
    confirm_game(game.pk, director())
    assert state(game) == "official"
    assert game.alerts.get().outcome == "kept"
