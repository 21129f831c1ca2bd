"""The door by which a captain or the desk gives a team's line-up for one match."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from gameplay.models import UNBEGUN_STATES, Game, Sides
from gameplay.seating import SEATS_OF, read_again
from gameplay.suspended import check_may_play
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Match, Player, Team, Tournament

SEATED = action("match.seated", gettext_lazy("Line-up given for a match"))


def give_lineup(match: Match, team_id: int, player_ids: Sequence[int | None], by: Actor) -> int:
    """Seats a team's players, given in pair order, in this match's unbegun games. Returns how many games changed."""
    with changing(match.round.tournament_id) as tournament:
        check_has_lineups(tournament)
        match = read_again(match)
        if team_id not in match.team_ids:
            raise Refusal(_("This is not one of the team's matches."), code="not_yours", field="team")
        side = Sides.of(team_id, match)
        team = getattr(match, side)
        _check_a_game_is_left(match, side, player_ids)
        if len(player_ids) != tournament.entrant.size:
            raise Refusal(_("A line-up has %(count)s places.") % {"count": tournament.entrant.size}, field="players")
        players = chosen_players(team, {player.pk: player for player in team.lineup}, player_ids, "players")
        changed = 0
        for game in match.games.filter(state__in=UNBEGUN_STATES):
            pair = getattr(game, f"{side}_pair")
            check_may_play(players[2 * pair - 2 : 2 * pair], match.round.number, "players")
            seats = dict(zip(SEATS_OF[side], player_ids[2 * pair - 2 : 2 * pair], strict=True))
            changed += _seated(game, side) != list(seats.values())
            match.games.filter(pk=game.pk).update(**seats, **{f"{side}_named": True})
        if changed:
            after = {"players": [player and player.number for player in players]}
            log(tournament, by, SEATED, round_number=match.round.number, team_number=team.number, after=after)
        return changed


def lineup_in(match: Match, team_id: int) -> list[int | None]:
    """Returns who sits in each pair's next game, or else in its last."""
    side = Sides.of(team_id, match)
    return [player for _pair, game in sorted(_next_games(match, side).items()) for player in _seated(game, side)]


def check_has_lineups(tournament: Tournament) -> None:
    if tournament.entrant.is_individual:
        message = _("An individual event has no line-ups. The director changes who sits where in the round.")
        raise Conflict(message, code="individual_event")


def chosen_players(
    team: Team, known: Mapping[int, Player], ids: Sequence[int | None], field: str
) -> list[Player | None]:
    """Returns the players with these ids, or refuses. `None` leaves a seat unnamed."""
    for pk in ids:
        if pk is not None and pk not in known:
            raise Refusal(_("%(team)s has no such player.") % {"team": team}, field=field)
        if pk is not None and ids.count(pk) > 1:
            raise Refusal(_("%(player)s cannot sit in two places.") % {"player": known[pk]}, field=field)
    return [None if pk is None else known[pk] for pk in ids]


def _check_a_game_is_left(match: Match, side: Sides, player_ids: Sequence[int | None]) -> None:
    """A change to a pair that has played all its games would be stored nowhere."""
    for pair, game in _next_games(match, side).items():
        given = list(player_ids[2 * pair - 2 : 2 * pair])
        if len(given) == 2 and given != _seated(game, side) and game.state not in UNBEGUN_STATES:
            message = _("Every game of pair %(pair)s has a score, so only the director can change who played them.")
            raise Conflict(message % {"pair": pair}, code="no_game_left")


def _next_games(match: Match, side: Sides) -> dict[int, Game]:
    """Returns, by pair, its first game that has not begun, or else its last."""
    games: dict[int, Game] = {}
    for game in Game.objects.filter(match=match).order_by("rotation"):
        pair = getattr(game, f"{side}_pair")
        if pair not in games or games[pair].state not in UNBEGUN_STATES:
            games[pair] = game
    return games


def _seated(game: Game, side: Sides) -> list[int | None]:
    return [getattr(game, f"{seat}_id") for seat in SEATS_OF[side]]
