"""What a team's key opens."""

from django.http import Http404

from desk.captains.team_matches import TeamGame, TeamMatch, matches_of
from tournaments.models import Team


def own_match(team: Team, match_id: int) -> TeamMatch:
    for match in matches_of(team):
        if match.match.pk == match_id and match.games:
            return match
    raise Http404


def own_game(team: Team, game_id: int) -> TeamGame:
    for match in matches_of(team):
        for each in match.games:
            if each.game.pk == game_id:
                return each
    raise Http404
