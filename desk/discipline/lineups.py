"""The door by which the desk gives a team's line-up for one match, as a captain does by the link."""

from collections.abc import Sequence

from gameplay.models import UNBEGUN_STATES, Game, Sides
from gameplay.reports import check_a_game_is_left
from gameplay.seating import SEATS_OF, check_has_lineups, seat_players
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.models import Match


def give_lineup(match: Match, team_id: int, player_ids: Sequence[int | None], by: Actor) -> None:
    """`player_ids` are in pair order, and hold for the games that have not begun."""
    with changing(match.round.tournament_id) as tournament:
        check_has_lineups(tournament)
        if team_id in match.team_ids:
            check_a_game_is_left(match, _side(match, team_id), player_ids)
        seat_players(match, team_id, player_ids, by)


def lineup_in(match: Match, team_id: int) -> list[int | None]:
    """Returns who sits in each pair's next game, or else in its last."""
    side = _side(match, team_id)
    pairs: dict[int, Game] = {}
    for game in Game.objects.filter(match=match).order_by("rotation"):
        pair = getattr(game, f"{side}_pair")
        if pair not in pairs or pairs[pair].state not in UNBEGUN_STATES:
            pairs[pair] = game
    return [getattr(pairs[pair], f"{seat}_id") for pair in sorted(pairs) for seat in SEATS_OF[side]]


def _side(match: Match, team_id: int) -> Sides:
    return list(Sides)[match.side_of(team_id)]
