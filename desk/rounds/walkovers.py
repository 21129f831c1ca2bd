"""The walkovers of teams that have left. The program enters them, which tells them from those that a person did."""

from django.db.models import Max, Q, QuerySet

from gameplay.changes import changing_game
from gameplay.models import UNBEGUN_STATES, UNFINISHED_STATES, FinalScore, Game
from gameplay.results import ResultEntry, clear_result, set_result
from tournaments.actors import PROGRAM
from tournaments.choices import Absent
from tournaments.models import GAME_TEAMS, Team, Tournament, any_of
from tournaments.systems import system_of_round

WHO_IS_ABSENT = {(True, False): Absent.HOME, (False, True): Absent.AWAY, (True, True): Absent.BOTH}


def games_of_team(team: Team) -> QuerySet[Game]:
    return Game.objects.filter(any_of(GAME_TEAMS, [team]))


def given_for_leaving() -> Q:
    """Selects the games that are walkovers because a team has left."""
    finals = FinalScore.objects.current().filter(entered_by=str(PROGRAM)).exclude(absent="")
    return Q(pk__in=finals.values("game"))


def first_round_ahead(tournament: Tournament) -> int:
    """From this round on, nothing has been played and no later round has been paired from the results."""
    played = Game.objects.filter(match__round__tournament=tournament, absent="").exclude(state__in=UNBEGUN_STATES)
    last_played: int = played.aggregate(last=Max("match__round__number"))["last"] or 0
    latest = tournament.round_set.published().last()
    return system_of_round(latest).first_round_ahead(last_played, latest.number) if latest else 1


def give_walkovers(games: QuerySet[Game]) -> None:
    """Gives them to those of `games` that are unfinished and have a team that is out."""
    out = Team.objects.exclude(status=Team.Status.ACTIVE)
    for game in list(games.filter(any_of(GAME_TEAMS, out), state__in=UNFINISHED_STATES).select_related(*GAME_TEAMS)):
        home_is_out, away_is_out = (side.is_out for side in game.match.sides)
        with changing_game(game.pk, PROGRAM) as change:
            # The walkovers before this one may have decided the match.
            if change.game.state in UNFINISHED_STATES:
                set_result(change, ResultEntry(absent=WHO_IS_ABSENT[home_is_out, away_is_out]))


def lift_walkovers(games: QuerySet[Game]) -> None:
    for game in list(games.filter(given_for_leaving()).values_list("pk", flat=True)):
        clear_result(game, PROGRAM)
