"""A season's ranking as the database has it now. Every page, print, file and call asks here."""

from functools import partial

from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import get_language

from common.memo import Memo
from seasons.models import Event, Season
from seasons.ranking.event_reading import result_of
from seasons.ranking.inputs import RankedEvent, Scale
from seasons.ranking.season_ranking import Ranking
from seasons.register.gathering import register_among
from tournaments.models import Player
from tournaments.snapshot import once

# Up to these, a ranking takes less time than starting a process for it.
FEW_PLAYERS = 2000

_rankings = Memo(most=20)


def ranking_of(season: Season) -> Ranking:
    if connection.in_atomic_block:
        return once(("ranking", season.pk, get_language()), partial(_work_out, season))
    # Those who are level stand in the order of the reader's alphabet.
    return _rankings((season.pk, get_language()), partial(_work_out, season), season.edition())


def shown_events(season: Season) -> QuerySet[Event]:
    """A public season leaves its private tournaments out for every reader, so that there is one ranking."""
    events = season.events.select_related("tournament")
    return events.filter(tournament__public=True) if season.public else events


def has_many_players(season: Season) -> bool:
    return Player.objects.filter(team__tournament__season_events__season=season)[FEW_PLAYERS:].exists()


def _work_out(season: Season) -> Ranking:
    events = list(shown_events(season))
    ranked = [RankedEvent(e.tournament.slug, e.tournament.name, e.weight, result_of(e.tournament)) for e in events]
    # Not the whole register, which may have a spelling, a club or a tag from a private event.
    register = register_among(season, [event.tournament for event in events])
    scale = Scale(season.place_points, season.win_points, season.attendance_points, season.best)
    return Ranking(ranked, register.by_player, scale)
