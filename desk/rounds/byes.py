"""A team that leaves gives up the byes that do not count yet, and has them again if it returns."""

from django.utils.translation import gettext_lazy

from desk.rounds.publishing import since_publishing
from desk.rounds.round_seats import add_rest, match_of_team
from scoring.loading import results_of
from scoring.ranking.records import outcomes_of, rounds_that_count
from tournaments.actors import PROGRAM
from tournaments.changes import action, log
from tournaments.models import Round, Team
from tournaments.pairing.reasons import Reason

GIVEN_UP = action("bye.given_up", gettext_lazy("Bye given up on leaving"))


def give_up_byes(team: Team) -> None:
    """A bracket keeps its byes, which earn nothing and hold the places of the others."""
    tournament = team.tournament
    rounds = tournament.round_set.published().filter(knockout=False)
    if byes := list(team.home_matches.filter(away=None, round__in=rounds).select_related("round")):
        counting = rounds_that_count(outcomes_of(results_of(tournament)))
        for bye in byes:
            if bye.round.number not in counting:
                log(tournament, PROGRAM, GIVEN_UP, team_number=team.number, round_number=bye.round.number)
                bye.delete()


def give_byes_back(team: Team, from_round: int) -> None:
    reason = Reason.RESTS_ON_RETURN if team.tournament.entrant.is_individual else Reason.BYE_BACK
    for round in team.tournament.round_set.published().filter(number__gte=from_round):
        if team.number in who_gave_up(round) and not match_of_team(round, team.pk):
            add_rest(round, team.pk, reason)


def who_gave_up(round: Round) -> set[int | None]:
    """Returns the numbers of the teams that have given up a bye since the round was last published."""
    return set(since_publishing(round).filter(action=GIVEN_UP).values_list("team_number", flat=True))
