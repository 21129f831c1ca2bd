"""Builds tournaments for tests, through the same doors as everybody else. Every name is made up."""

from itertools import cycle

from rest_framework.test import APIClient

from desk.rounds.publishing import publish_round
from desk.setup.starting_points import STARTING_POINTS
from desk.setup.tournaments import create_tournament
from desk.teams.entering import add_team
from gameplay.hands import HandEntry, record_hand
from gameplay.models import Game
from gameplay.results import ResultEntry, enter_result
from scoring.standings import standings_as_data
from tournaments.access import as_director
from tournaments.accounts.credentials import director_named, issue_token
from tournaments.models import User
from tournaments.pairing import Pairing
from tournaments.team_entries import PlayerEntry, TeamEntry

DIRECTOR = "Directora"


def director(name=DIRECTOR):
    # Every step of a test asks, and making a director costs several times as much as finding one.
    return as_director(User.objects.filter(username=name, is_director=True).first() or director_named(name))


def api_as(name):
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Token {issue_token(name)}")
    return client


def team_entry(name, players=6):
    return TeamEntry(name, [PlayerEntry(f"{name} player {number}") for number in range(1, players + 1)])


def tournament(teams=4, **settings):
    """At the slug `cup`, with teams called T1, T2 and so on."""
    made = create_tournament({"name": "Cup", "slug": "cup", **settings}, director())
    for number in range(1, teams + 1):
        add_team(made.pk, team_entry(f"T{number}", 2 * made.pairs_per_team), director())
    return made


def individual_event(players=8, clubs=(), **settings):
    """A Swiss of five rounds at the slug `cup`, with players called P1, P2 and so on, dealt to `clubs` in turn."""
    start = STARTING_POINTS["individual"].settings
    made = create_tournament({"name": "Cup", "slug": "cup", **start, **settings}, director())
    for number, club in zip(range(1, players + 1), cycle(clubs or [""]), strict=False):
        add_team(made.pk, TeamEntry(f"P{number}", [PlayerEntry(f"P{number}")], club), director())
    return made


def seated_round(cup, *tables):
    """Publishes the next round by hand, from players' numbers: (1, 3, 2, 4) is P1 and P3 against P2 and P4.

    A player who is alone, as in (5,), rests.
    """
    ids = dict(cup.teams.values_list("number", "pk"))
    pairings = []
    for table in tables:
        home, home_partner, away, away_partner = [*(ids[number] for number in table), None, None, None][:4]
        pairings.append(Pairing(home, away, home_partner=home_partner, away_partner=away_partner))
    return publish_round(cup.pk, cup.round_set.published().count() + 1, director(), pairings)[0]


def next_round(cup):
    return publish_round(cup.pk, cup.round_set.published().count() + 1, director())[0]


def games_of(round):
    return list(Game.objects.filter(match__round=round).order_by("pk"))


def first_game(**settings):
    """T1 at home to T2, at table 1."""
    return games_of(next_round(tournament(2, **settings)))[0]


def hand(game, winner, points, by=None, **entry):
    """The next hand: `winner` goes out and scores `points`."""
    number = game.hands.current().count() + 1
    told = {"end": "domino", "winner": winner, "points": points}
    record_hand(game.pk, HandEntry(number, told, **entry), by or director())
    game.refresh_from_db()


def result(game, home, away, by=None, **entry):
    enter_result(game.pk, ResultEntry([home, away], **entry), by or director())
    game.refresh_from_db()


def play_round(round):
    """The team that entered first wins every game, 200 to 100."""
    for game in games_of(round):
        game.refresh_from_db()
        if game.state in (Game.State.WAITING, Game.State.PLAYING):
            result(game, *((200, 100) if game.match.home.number < game.match.away.number else (100, 200)))
    return round


def table_of(cup):
    cup.refresh_from_db()
    return {row["name"]: row for row in standings_as_data(cup)}
