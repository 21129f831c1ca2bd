"""The doors for a team that leaves, is sent home, or comes back."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Refusal
from desk.rounds.byes import give_byes_back, give_up_byes
from desk.rounds.empty_seats import give_up_seats
from desk.rounds.seat_changes import take_seats_back
from desk.rounds.walkovers import first_round_ahead, games_of_team, lift_walkovers
from desk.teams.entering import team_of
from gameplay.changes import open_games
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Team
from tournaments.names import clean_reason

WITHDRAWN = action("team.withdrawn", gettext_lazy("Team withdrawn"))
DISQUALIFIED = action("team.disqualified", gettext_lazy("Team disqualified"))
ANNULLED = action("team.annulled", gettext_lazy("Team's matches annulled"))
RETURNED = action("team.returned", gettext_lazy("Team returned"))


def withdraw_team(tournament_id: int, team_id: int, by: Actor, reason: str = "", annul: bool = False) -> list[str]:
    """Its results stay, and its unfinished games become walkovers. A team that is out already keeps its status.

    With `annul`, none of its matches counts for anybody, whether it was played or not.
    An individual's seats are given away instead, and the sentences that come back say how.
    """
    with changing(tournament_id) as tournament:
        team, seats = team_of(tournament, team_id), []
        if not team.is_out:
            log(tournament, by, WITHDRAWN, team_number=team.number, reason=reason)
            seats = _leave(team, Team.Status.WITHDRAWN)
        if annul:
            _annul(team, by, reason)
        return seats


def disqualify_team(tournament_id: int, team_id: int, by: Actor, reason: str, annul: bool = False) -> list[str]:
    """The team is withdrawn, and also loses its final place and any tie from which nobody has gone on yet."""
    if not clean_reason(reason):
        raise Refusal(_("A disqualification needs a reason."), field="reason")
    with changing(tournament_id) as tournament:
        team, seats = team_of(tournament, team_id), []
        if team.status != Team.Status.DISQUALIFIED:
            log(tournament, by, DISQUALIFIED, team_number=team.number, reason=reason)
            seats = _leave(team, Team.Status.DISQUALIFIED)
        if annul:
            _annul(team, by, reason)
        return seats


def return_team(tournament_id: int, team_id: int, by: Actor, reason: str = "", from_round: int | None = None) -> None:
    """The walkovers that its leaving gave are lifted from `from_round` on: by default, in the rounds still ahead.

    If its matches were annulled, they count again. An individual takes back the seats in which nobody has played.
    """
    with changing(tournament_id) as tournament:
        team = team_of(tournament, team_id)
        if not team.is_out:
            return
        from_round = from_round or first_round_ahead(tournament)
        log(tournament, by, RETURNED, team_number=team.number, round_number=from_round, reason=reason)
        team.status, team.annulled = Team.Status.ACTIVE, False
        team.save(update_fields=["status", "annulled"])
        games = games_of_team(team).filter(match__round__number__gte=from_round)
        lift_walkovers(games)
        give_byes_back(team, from_round)
        take_seats_back(team, from_round)


def _annul(team: Team, by: Actor, reason: str) -> None:
    if team.tournament.entrant.is_individual:
        message = _("One player's games cannot be annulled, since three others played each of them.")
        raise Refusal(message, code="individual_event", field="annul")
    if not team.annulled:
        team.annulled = True
        team.save(update_fields=["annulled"])
        log(team.tournament, by, ANNULLED, team_number=team.number, reason=reason)


def _leave(team: Team, status: Team.Status) -> list[str]:
    was_in = not team.is_out
    team.status = status
    team.save(update_fields=["status"])
    games = games_of_team(team)
    if was_in:
        give_up_byes(team)
        # It does not keep a walkover from another team that left, in a match that it will not come to either.
        lift_walkovers(games.filter(match__round__number__gte=first_round_ahead(team.tournament), deciding=False))
    open_games(games)
    return give_up_seats(team)
