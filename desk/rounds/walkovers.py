"""The walkovers of teams that have left. The program enters them, which tells them from those that a person did."""

from django.db.models import Max, Q, QuerySet

from gameplay.match_facts import BEGUN_OR_SETTLED
from gameplay.models import FinalScore, Game
from gameplay.results import clear_result
from tournaments.actors import PROGRAM
from tournaments.models import GAME_TEAMS, Team, Tournament, any_of
from tournaments.systems import system_of_round


def games_of_team(team: Team) -> QuerySet[Game]:
    return Game.objects.filter(any_of(GAME_TEAMS, [team]))


def given_for_leaving() -> Q:
    """Selects the games that are walkovers because a team has left."""
    finals = FinalScore.objects.current().filter(entered_by=str(PROGRAM)).exclude(absent="")
    return Q(pk__in=finals.values("game"))


def first_round_ahead(tournament: Tournament) -> int:
    """Returns the round from which nothing has been played, and nothing has been paired from the results."""
    played = Game.objects.filter(BEGUN_OR_SETTLED, match__round__tournament=tournament, absent="")
    last_played: int = played.aggregate(last=Max("match__round__number"))["last"] or 0
    latest = tournament.round_set.published().last()
    return system_of_round(latest).first_round_ahead(last_played, latest.number) if latest else 1


def lift_walkovers(games: QuerySet[Game]) -> None:
    """Each game opens again as a new one does, so it is a walkover once more if one of its teams is still out."""
    for game in list(games.filter(given_for_leaving()).values_list("pk", flat=True)):
        clear_result(game, PROGRAM)
