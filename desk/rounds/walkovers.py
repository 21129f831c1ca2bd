"""The walkovers of teams that have left. The program enters them, which tells them from those that a person did."""

from django.db.models import QuerySet

from gameplay.match_facts import last_round_played
from gameplay.models import Game
from gameplay.results import clear_result, given_for_leaving
from tournaments.actors import PROGRAM
from tournaments.models import GAME_TEAMS, Team, Tournament, any_of
from tournaments.systems import system_of_round


def games_of_team(team: Team) -> QuerySet[Game]:
    return Game.objects.filter(any_of(GAME_TEAMS, [team]))


def first_round_ahead(tournament: Tournament) -> int:
    """Returns the round from which nothing has been played, and nothing has been paired from the results."""
    last_played = last_round_played(Game.objects.filter(match__round__tournament=tournament))
    latest = tournament.round_set.published().last()
    return system_of_round(latest).first_round_ahead(last_played, latest.number) if latest else 1


def lift_walkovers(games: QuerySet[Game]) -> None:
    """Each game opens again as a new one does, so it is a walkover once more if one of its teams is still out."""
    for game in list(games.filter(given_for_leaving()).values_list("pk", flat=True)):
        clear_result(game, PROGRAM)
