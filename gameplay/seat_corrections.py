"""The door by which the desk corrects who sat in a game."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext_lazy

from gameplay.changes import GameChange, changing_game
from gameplay.lineups import check_has_lineups, chosen_players
from gameplay.models import UNBEGUN_STATES, Game, Sides
from gameplay.seating import SEATS_OF, replace_pair
from gameplay.suspended import check_may_play
from tournaments.actors import Actor
from tournaments.changes import action
from tournaments.models import Player

SEATS_CORRECTED = action("game.seats_corrected", gettext_lazy("Players of a game corrected"))


def correct_seats(game_id: int, pairs: Mapping[Sides, Sequence[int | None]], by: Actor, reason: str = "") -> bool:
    """Gives each of these sides its two players, by id. Returns False if the game already has them.

    The score and its confirmation stay as they are.
    """
    with changing_game(game_id, by) as change:
        check_has_lineups(change.game.tournament)
        change.rewrites = False
        for side, ids in pairs.items():
            _correct_side(change, side, list(ids), reason)
        return change.changed


def may_sit(game: Game, side: Sides) -> list[Player]:
    """Returns the side's players. Those who have since left the team count only for a game that has begun."""
    teams = game.match.sides[list(Sides).index(side)].teams
    players = [player for team in teams for player in team.lineup]
    if game.state not in UNBEGUN_STATES:
        players += Player.objects.filter(team__in=teams, position=None).order_by("number")
    return players


def _correct_side(change: GameChange, side: Sides, ids: list[int | None], reason: str) -> None:
    game = change.game
    was: list[Player | None] = [getattr(game, seat) for seat in SEATS_OF[side]]
    if ids == [player.pk if player else None for player in was]:
        return
    team, known = getattr(game.match, side), {player.pk: player for player in may_sit(game, side)}
    players = chosen_players(team, known, ids, side.value)
    check_may_play((player for player in players if player not in was), game.match.round.number, side.value)
    replace_pair(game, side, ids)
    Game.objects.filter(pk=game.pk).update(**{f"{side}_named": True})
    before = {"players": [player and player.number for player in was]}
    after = {"players": [player and player.number for player in players]}
    change.changed = True
    change.log(SEATS_CORRECTED, team_number=team.number, before=before, after=after, reason=reason)
