"""Whether a tournament is over, and the places that it ends in."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass

from gameplay.models import OPEN_STATES, Game
from scoring import ranking
from scoring.bracket import bracket_of
from scoring.loading import results_of
from tournaments.models import Team, Tournament
from tournaments.schedule import has_knockout, planned_rounds
from tournaments.systems import system_of

PODIUM = 3


@dataclass(frozen=True)
class Place:
    place: int
    team: Team


def is_played_out(tournament: Tournament) -> bool:
    """No game is open, no tie undecided and no round left to pair."""
    if Game.objects.filter(match__round__tournament=tournament, state__in=OPEN_STATES).exists():
        return False
    if has_knockout(tournament) and (bracket := bracket_of(tournament)):
        return bracket.decided
    published = tournament.round_set.published().count()
    return published > 0 and published >= planned_rounds(tournament)


def final_places_of(tournament: Tournament) -> list[Place]:
    """Lists the places, best first, once the tournament is played out or finished. The disqualified have none.

    The teams of a playoff come first, by how far they went. The others follow in the order of the standings.
    """
    if not (is_played_out(tournament) or (tournament.finished_at and tournament.round_set.published().exists())):
        return []
    bracket = bracket_of(tournament) if has_knockout(tournament) else None
    places = dict(bracket.places) if bracket else {}
    teams = tournament.teams.in_bulk()
    if not system_of(tournament).places_by_stage:
        ahead = set(bracket.knockout.seeds) if bracket else set()
        rows = ranking.standings(results_of(tournament), among=teams.keys() - ahead)
        places |= {row.team: len(ahead) + row.rank for row in rows}
    return without_the_disqualified(places, teams)


def without_the_disqualified(places: Mapping[int, int], teams: Mapping[int, Team]) -> list[Place]:
    """Takes out the disqualified, and moves up those behind them."""
    struck = sorted(place for team, place in places.items() if teams[team].status == Team.Status.DISQUALIFIED)
    return [
        Place(place - bisect_left(struck, place), teams[team])
        for team, place in places.items()
        if teams[team].status != Team.Status.DISQUALIFIED
    ]


def podium_of(tournament: Tournament) -> list[Place]:
    return [place for place in final_places_of(tournament) if place.place <= PODIUM]


def champions_of(tournament: Tournament) -> list[Team]:
    """Teams that are level on every criterion share the title."""
    return [place.team for place in final_places_of(tournament) if place.place == 1]
