"""The doors that suspend a player for some rounds, and lift that again."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from desk.rounds.walkovers import games_of_team
from desk.teams.entering import team_of
from desk.teams.players import player_of
from gameplay.match_facts import last_round_played
from gameplay.seating import seat_lineup
from gameplay.suspended import UNPLAYED, fill_emptied_seats
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Suspension, Team, Tournament
from tournaments.models.checks import check_fields
from tournaments.names import clean_reason
from tournaments.schedule import planned_rounds

SUSPENDED = action("player.suspended", gettext_lazy("Player suspended"))
LIFTED = action("suspension.lifted", gettext_lazy("Suspension lifted"))


def suspend(
    tournament_id: int,
    team_id: int,
    player_id: int,
    by: Actor,
    *,
    reason: str,
    from_round: int | None = None,
    to_round: int | None = None,
) -> Suspension:
    """It begins with the team's next round unless told, and lasts one round. Games that have begun keep who sat."""
    with changing(tournament_id) as tournament:
        if tournament.entrant.is_individual:
            advice = _("Mark the player absent from a round, or withdraw them.")
            message = f"{_('An individual event has no suspensions.')} {advice}"
            raise Conflict(message, code="individual_event")
        team = team_of(tournament, team_id)
        first = next_round_of_team(team) if from_round is None else from_round
        suspension = Suspension(
            player=player_of(team, player_id, "player"),
            from_round=first,
            to_round=first if to_round is None else to_round,
            reason=clean_reason(reason),
            entered_by=str(by),
        )
        _check(tournament, suspension)
        suspension.save()
        log(tournament, by, SUSPENDED, team_number=team.number, after=_facts(suspension), reason=reason)
        seat_lineup(team)
        return suspension


def lift_suspension(tournament_id: int, suspension_id: int, by: Actor) -> None:
    """The player takes back each seat that is still empty, in the games that have not been played."""
    with changing(tournament_id) as tournament:
        if suspension := standing_suspensions(tournament).filter(pk=suspension_id).first():
            player, team = suspension.player, suspension.player.team
            suspension.retire(by)
            log(tournament, by, LIFTED, team_number=team.number, before=_facts(suspension))
            seat_lineup(team)
            if player.position:
                games = games_of_team(team).filter(UNPLAYED, match__round__number__in=suspension.rounds)
                fill_emptied_seats(games, player, player.position, player)


def standing_suspensions(tournament: Tournament) -> QuerySet[Suspension]:
    suspensions = Suspension.objects.current().filter(player__team__tournament=tournament)
    return suspensions.select_related("player__team").order_by("from_round", "pk")


def next_round_of_team(team: Team) -> int:
    """Returns the round after the last in which the team has played."""
    return last_round_played(games_of_team(team)) + 1


def _check(tournament: Tournament, suspension: Suspension) -> None:
    if not suspension.reason:
        raise Refusal(_("A suspension needs a reason."), field="reason")
    check_fields(suspension, ("from_round", "to_round"))
    if not suspension.rounds:
        raise Refusal(_("A suspension cannot end before it begins."), field="to_round")
    if suspension.from_round > max(planned_rounds(tournament), tournament.round_set.published().count() + 1):
        message = _("There will be no round %(number)s.")
        raise Refusal(message % {"number": suspension.from_round}, field="from_round")
    others = suspension.player.suspensions.current()
    if other := others.filter(from_round__lte=suspension.to_round, to_round__gte=suspension.from_round).first():
        advice = _("Lift that suspension first, or begin this one after it.")
        raise Conflict(f"{other} {advice}", code="already_suspended", field="from_round")


def _facts(suspension: Suspension) -> dict[str, int]:
    return {"player": suspension.player.number, "from_round": suspension.from_round, "to_round": suspension.to_round}
