"""The door for one more match in a published round, between two teams that have none in it."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict
from desk.rounds.next_round import check_teams
from desk.rounds.publishing import round_of
from desk.rounds.table_plan import next_match_number, pins_of, seated_matches, set_out_tables
from gameplay.changes import open_games
from gameplay.seating import create_games
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Match, Round, Team
from tournaments.pairing import Pairing, rematches
from tournaments.pairing.reasons import Reason, because
from tournaments.pairing.seating import seat_one_more
from tournaments.past_rounds import history_of
from tournaments.systems import system_of

SEATED_LATE = action("match.seated_late", gettext_lazy("Match added to a published round"))


def pair_late(tournament_id: int, number: int, one: int, other: int, by: Actor) -> Round:
    """Seats the two at free tables, `one` at home, in place of any bye. Two that meet already stay as they are."""
    with changing(tournament_id) as tournament:
        round = round_of(tournament, number)
        pairing = Pairing(one, other, because(Reason.SEATED_LATE))
        check_teams(tournament, [pairing], field="teams")
        seated = seated_matches(round)
        if round.published_at and any(set(match.pairing.teams) == {one, other} for match in seated):
            return round
        if obstacle := _why_closed(round):
            raise Conflict(obstacle, code="round_closed")
        teams = list(tournament.teams.filter(pk__in=pairing.teams))
        _check_free(round, pairing, teams)
        pairs = tournament.entrant.pairs_per_side
        place = seat_one_more(pairing, seated, pairs, tables=tournament.tables, pins=pins_of(tournament))
        round.matches.filter(home__in=teams).delete()
        match = Match.objects.create(
            round=round,
            number=next_match_number(round),
            home_id=place.pairing.home,
            away_id=place.pairing.away,
            why=pairing.why,
            first_table=place.first_table,
            sitting=place.sitting or 1,
        )
        set_out_tables(round)
        create_games(round)
        open_games(match.games.all())
        after = {"matches": [[team.number for team in match.teams]]}
        log(tournament, by, SEATED_LATE, round_number=number, after=after)
        return round


def free_to_meet(round: Round) -> list[list[Team]]:
    """Lists, for each group in which a team is in no match, its teams without an opponent: those that rest first."""
    matches = list(round.matches.all())
    resting = {match.home_id for match in matches if match.is_bye}
    playing = {team for match in matches for team in match.team_ids} - resting
    free = defaultdict(list)
    teams = list(round.tournament.teams.playing())
    # A group that has played all its rounds waits for nobody.
    in_play = {team.group for team in teams if team.pk in playing | resting}
    for team in sorted(teams, key=lambda team: team.pk not in resting):
        if team.pk not in playing and team.group in in_play:
            free[team.group].append(team)
    groups = [group for group in free.values() if len(group) > 1 and group[-1].pk not in resting]
    return groups if groups and not _why_closed(round) else []


def _why_closed(round: Round) -> str:
    tournament = round.tournament
    if round.published_at is None:
        return _("Round %(number)s is a draft. Change its matches there.") % {"number": round.number}
    if tournament.round_set.published().filter(knockout=True).exists():
        return _("No match can be added once the bracket is drawn.")
    is_latest = not tournament.round_set.published().filter(number__gt=round.number).exists()
    if not is_latest and system_of(tournament).follows_standings:
        return _("A later round has been paired from the results of this one.")
    return ""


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
    if rematches([pairing], history_of(round.tournament), cycles=system_of(round.tournament).meetings):
        raise Conflict(_("These teams meet in another round."), code="rematch", field="teams")
