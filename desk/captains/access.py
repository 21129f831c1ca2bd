"""What a team's key opens. It is all that lets anybody in, so it must reach no cache and no search engine."""

from django.http import Http404
from django.http.response import HttpResponseBase
from django.utils.cache import add_never_cache_headers

from desk.captains.team_matches import TeamGame, TeamMatch, matches_of
from tournaments.models import Team


def keep_secret(response: HttpResponseBase) -> None:
    add_never_cache_headers(response)
    response["X-Robots-Tag"] = "noindex"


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
