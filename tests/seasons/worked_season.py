"""A made-up season of a team, a pairs and an individual event, small enough to rank on paper.

A place gives 10, 6 or 3, a game won 2, and playing 1. The pairs event weighs 1.5.

                     teams         pairs              individual   total
    Ana Pérez        10+4+1 = 15   (10+4+1)*1.5       3+0+1 = 4    41.5   moves from Norte to Sur
    Marta Díaz       6+0+1 = 7     22.5                            29.5
    José Ruiz, N3    10+2+1 = 13                      10+2+1 = 13  26
    Eva Sol          13            (3+0+1)*1.5 = 6    4            23
    Óscar Vega       6+2+1 = 9     (6+2+1)*1.5                     22.5   once in capitals
    Rita Paz         9                                13           22
    Luis Gil         15            6                               21     once as Luis Jil
    José Ruiz, S4    7             13.5                            20.5
"""

from desk.setup.starting_points import STARTING_POINTS
from desk.teams.entering import add_team
from seasons.models import Season
from tests import builders
from tournaments.team_entries import PlayerEntry, TeamEntry

SEASON = "/api/v1/seasons/year/"
SCALE = {"place_points": [10, 6, 3], "win_points": 2, "attendance_points": 1}
YOUNG = ("Rita Paz", "Eva Sol")


def event(slug, entries, **settings):
    """An entry is its name, its club, and its players as `name#licence`."""
    cup = builders.tournament(0, slug=slug, name=slug.title(), **settings)
    for name, club, *players in entries:
        line_up = [PlayerEntry(*player.split("#"), tags=["Sub-21"] * (player in YOUNG)) for player in players]
        add_team(cup.pk, TeamEntry(name, line_up, club), builders.director())
    return cup


def season_of(api, *tournaments):
    made = api.post("/api/v1/seasons/", {"slug": "year", "name": "Temporada", **SCALE}, format="json")
    assert made.status_code == 201, made.content
    for tournament in tournaments:
        assert api.put(f"{SEASON}tournaments/{tournament.slug}/").status_code in (200, 201, 204)
    return Season.objects.get(slug="year")


def worked_season(api):
    season = season_of(api, _teams(), _pairs(), _individual())
    assert api.put(f"{SEASON}tournaments/pairs/", {"weight": 1.5}, format="json").status_code == 200
    return season


def _teams():
    norte = "Norte", "Norte", "Ana Pérez#N1", "Luis Gil", "José Ruiz#N3", "Eva Sol", "Nunca Jugó"
    sur = "Sur", "Sur", "José Ruiz#S4", "Marta Díaz#S5", "Rita Paz", "Óscar Vega"
    cup = event("teams", [norte, sur], pairs_per_team=2)
    for game in builders.games_of(builders.next_round(cup)):
        # Norte wins all but the game between the two second pairs.
        home_wins = (game.match.home.name == "Norte") != (game.home_pair == game.away_pair == 2)
        builders.result(game, *((200, 100) if home_wins else (100, 200)))
    return cup


def _pairs():
    entries = [
        ("Primeras", "Sur", "Ana Pérez#N1", "Marta Díaz"),
        ("Segundos", "SUR", "José Ruiz#S4", "OSCAR VEGA"),
        ("Terceros", "Norte", "Luis Jil", "Eva Sol"),
    ]
    cup = event("pairs", entries, pairs_per_team=1)
    for _round in range(3):
        builders.play_round(builders.next_round(cup))
    return cup


def _individual():
    players = ("Rita Paz", "Sur"), ("José Ruiz#N3", "Norte"), ("Ana Pérez", "Sur"), ("Eva Sol", "Norte")
    entries = [(player.partition("#")[0], club, player) for player, club in players]
    cup = event("individual", entries, **STARTING_POINTS["individual"].settings | {"rounds": 1})
    builders.play_round(builders.seated_round(cup, (1, 2, 3, 4)))
    return cup
