"""Short ways to say what happens at the desk, through the API. Teams are known by their number of entry."""

from gameplay.models import Game
from scoring.champions import final_places_of
from tests.builders import result

CUP = "/api/v1/tournaments/cup/"
DESK = "/desk/cup/"
PAIRS = {"pairs_per_team": 1}


def ids(cup):
    return dict(cup.teams.values_list("number", "pk"))


def call(api, method, path, body=None, expect=200):
    answer = getattr(api, method)(CUP + path, body, format="json")
    assert answer.status_code == expect, answer.content
    return answer.json() if answer.content else None


def pairings(cup, text):
    """From `1-2 3-bye`."""
    known = ids(cup)
    return [[None if side == "bye" else known[int(side)] for side in match.split("-")] for match in text.split()]


def publish(api, cup, number, text=None, expect=201):
    body = {"number": number} | ({"matches": pairings(cup, text)} if text else {})
    return call(api, "post", "rounds/", body, expect)


def written(round):
    return " ".join(f"{m.home.number}-{m.away.number if m.away else 'bye'}" for m in round.matches.all())


def round_written(cup, number):
    return written(cup.round_set.get(number=number))


def games_at_home(cup, round, home):
    games = Game.objects.filter(match__round__tournament=cup, match__round__number=round, match__home__number=home)
    return list(games)


def score(cup, round, home, *scores):
    for game, points in zip(games_at_home(cup, round, home), scores, strict=False):
        result(game, *points)


def places(cup):
    cup.refresh_from_db()
    return [(place.place, place.team.name) for place in final_places_of(cup)]


def champions_of(cup):
    return [place.team for place in final_places_of(cup) if place.place == 1]
