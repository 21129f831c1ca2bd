"""A small league of pairs in Madrid, whose clocks go forward on 28 March 2027 and back on 31 October."""

from tests import builders
from tests.desk.events import call, ids
from tournaments.models import Match

FRIDAYS = {"first": "2027-03-19", "time": "20:30"}


def league(teams=4, **settings):
    return builders.tournament(teams, **{"pairs_per_team": 1, "time_zone": "Europe/Madrid", "league": True} | settings)


def at_home(api, cup, team, **home):
    return call(api, "patch", f"teams/{ids(cup)[team]}/", home)


def match_of(round, home):
    return Match.objects.get(round__number=round, home__number=home)
