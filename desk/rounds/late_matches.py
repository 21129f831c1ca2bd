"""The door for one more match in a published round, between entrants that have none in it."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict
from desk.rounds.next_round import check_teams
from desk.rounds.publishing import round_of
from desk.rounds.round_seats import add_match, why_closed
from desk.rounds.seat_changes import absent_from
from desk.rounds.table_plan import seated_matches
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.logged_matches import as_logged
from tournaments.models import Round, Team
from tournaments.pairing import Pairing, rematches
from tournaments.pairing.reasons import Reason, because
from tournaments.past_rounds import history_of, pairing_of
from tournaments.systems import system_of

SEATED_LATE = action("match.seated_late", gettext_lazy("Match added to a published round"))


def pair_late(
    tournament_id: int,
    number: int,
    one: int,
    other: int,
    by: Actor,
    one_partner: int | None = None,
    other_partner: int | None = None,
) -> Round:
    """Seats the two sides at free tables, `one` at home, in place of any bye. Two that meet already stay so."""
    with changing(tournament_id) as tournament:
        round = round_of(tournament, number)
        pairing = Pairing(one, other, because(Reason.SEATED_LATE), one_partner, other_partner)
        check_teams(tournament, [pairing], field="teams")
        if round.published_at and any(
            _who_plays(match.pairing) == _who_plays(pairing) for match in seated_matches(round)
        ):
            return round
        if obstacle := why_closed(round):
            raise Conflict(obstacle, code="round_closed")
        _check_free(round, pairing, list(tournament.teams.filter(pk__in=pairing.teams)))
        match = add_match(round, pairing)
        log(tournament, by, SEATED_LATE, round_number=number, after=as_logged(tournament, [pairing_of(match)]))
        return round


def _who_plays(pairing: Pairing) -> set[object]:
    return {*pairing.teams, *pairing.partnerships}


def free_to_meet(round: Round) -> list[list[Team]]:
    """Lists, for each group in which a team is in no match, its teams without an opponent: those that rest first."""
    matches = list(round.matches.all())
    resting = {match.home_id for match in matches if match.is_bye}
    playing = {team for match in matches for team in match.team_ids} - resting
    free = defaultdict(list)
    entrant = round.tournament.entrant
    absent = absent_from(round) if entrant.is_individual else []
    teams = [team for team in round.tournament.teams.playing() if team not in absent]
    # A group that has played all its rounds waits for nobody.
    in_play = {team.group for team in teams if team.pk in playing | resting}
    for team in sorted(teams, key=lambda team: team.pk not in resting):
        if team.pk not in playing and team.group in in_play:
            free[team.group].append(team)
    groups = [group for group in free.values() if len(group) >= entrant.per_match and group[-1].pk not in resting]
    return groups if groups and not why_closed(round) else []


def _check_free(round: Round, pairing: Pairing, teams: Sequence[Team]) -> None:
    playing = {team for match in round.matches.exclude(away=None) for team in match.team_ids}
    for team in teams:
        if team.is_out:
            raise Conflict(_("%(team)s has left the tournament.") % {"team": team}, code="left", field="teams")
        if team.pk in playing:
            message = _("%(team)s already has a match in this round.")
            raise Conflict(message % {"team": team}, code="has_match", field="teams")
    if len({team.group for team in teams}) > 1:
        raise Conflict(_("These teams are in different groups."), code="other_group", field="teams")
    # Four who are left over may have no new partners to choose from.
    if not pairing.partnerships and rematches(
        [pairing], history_of(round.tournament), cycles=system_of(round.tournament).meetings
    ):
        raise Conflict(_("These teams meet in another round."), code="rematch", field="teams")
