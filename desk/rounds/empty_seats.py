"""What becomes of a table of individuals when one of its four leaves or does not come.

A walkover would punish the partner. So a resting player takes the seat, or else the other three rest.
"""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from desk.rounds.round_seats import add_rest, has_begun, match_of_team, resting_in, trade_places, why_closed
from desk.rounds.tables_of_four import best_for_the_seat
from gameplay.models import UNFINISHED_STATES
from tournaments.actors import PROGRAM, Actor
from tournaments.changes import action, log
from tournaments.logged_matches import as_logged
from tournaments.models import MATCH_TEAMS, Match, Round, Team, any_of
from tournaments.pairing import Pairing
from tournaments.pairing.reasons import Reason, because
from tournaments.past_rounds import pairing_of

GIVEN_UP = action("seat.given_up", gettext_lazy("Seat given up on leaving"))
ABSENT = action("seat.absent", gettext_lazy("Player absent from a round"))


def give_up_seats(team: Team) -> list[str]:
    """Takes a player who has left from every table that has not begun, and says what follows in each round."""
    rounds = team.tournament.round_set.published()
    tables = Match.objects.filter(any_of(MATCH_TEAMS, [team]), round__in=rounds, games__state__in=UNFINISHED_STATES)
    return [
        _under_way(match) if has_begun(match) else vacate(match, team, PROGRAM)
        for match in tables.exclude(home_partner=None).distinct().order_by("round__number")
    ]


def fill_empty_seats(round: Round) -> None:
    """Goes over a round that has just been published, whose schedule or draft may name players who have left."""
    if round.tournament.entrant.is_individual:
        for team in round.tournament.teams.exclude(status=Team.Status.ACTIVE):
            if match := match_of_team(round, team.pk):
                vacate(match, team, PROGRAM)


def vacate(match: Match, team: Team, by: Actor, reason: str = "") -> str:
    """Takes the player out of a rest, or of a table that has not begun. Returns a sentence that says what follows."""
    round, table = match.round, pairing_of(match)
    facts = {"number": round.number, "table": match.first_table}
    resting = [] if match.is_bye or why_closed(round) else resting_in(round)
    after: list[Pairing] = []
    if resting:
        coming = best_for_the_seat(round, table, team.pk, resting)
        round.matches.filter(home=coming).delete()
        _before, after = trade_places(round, team.pk, coming, because(Reason.SEAT_TAKEN))
        message = _("In round %(number)s, %(player)s rests no more, and takes the seat at table %(table)s.")
        told = message % (facts | {"player": Team.objects.get(pk=coming)})
    else:
        others = [other for other in match.teams if other != team]
        match.delete()
        after = [add_rest(round, other.pk, Reason.NO_FOURTH) for other in others]
        message = _(
            "In round %(number)s, nobody was free to take the seat at table %(table)s. These rest: %(players)s."
        )
        told = message % (facts | {"players": ", ".join(map(str, others))}) if others else ""
    log(
        round.tournament,
        by,
        GIVEN_UP if team.is_out else ABSENT,
        team_number=team.number,
        round_number=round.number,
        before=as_logged(round.tournament, [table]) | {"table": match.first_table},
        after=as_logged(round.tournament, after),
        reason=reason,
    )
    return told


def _under_way(match: Match) -> str:
    message = _(
        "In round %(number)s, table %(table)s has begun, so it keeps its four names. "
        "Let anybody fill in to the end, or type in the score as it stands."
    )
    return message % {"number": match.round.number, "table": match.first_table}
