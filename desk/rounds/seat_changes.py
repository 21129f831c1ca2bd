"""The doors for the seats of a published round of individuals: a swap, an absence, a player who is back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from desk.rounds.empty_seats import ABSENT, GIVEN_UP, vacate
from desk.rounds.next_round import check_chosen
from desk.rounds.publishing import games_with_results, round_of, since_publishing
from desk.rounds.round_seats import add_match, add_rest, has_begun, match_of_team, resting_in, trade_places, why_closed
from desk.rounds.tables_of_four import AT_A_TABLE, best_table
from tournaments.actors import PROGRAM, Actor
from tournaments.changes import action, changing, log
from tournaments.logged_matches import as_logged, numbers_logged
from tournaments.models import LogEntry, Round, Team
from tournaments.pairing import BY_HAND, Pairing
from tournaments.pairing.reasons import Reason, because

SWAPPED = action("seat.swapped", gettext_lazy("Two players changed places"))
TAKEN_BACK = action("seat.taken_back", gettext_lazy("Player back in a round"))


def swap_seats(tournament_id: int, number: int, one: int, other: int, by: Actor, reason: str = "") -> None:
    """Each takes the other's seat with its score, or the other's rest, or is in no match as the other was."""
    with _changing_seats(tournament_id, number, one, other) as (round, teams):
        places = [match_of_team(round, team.pk) for team in teams]
        if not any(places):
            raise Refusal(str(round.tournament.entrant.desk_words.neither_plays), field="teams")
        for team, place in zip(teams, reversed(places), strict=True):
            if team.is_out and place and not place.is_bye and not has_begun(place):
                raise _has_left(team)
        before, after = trade_places(round, one, other, BY_HAND)
        facts = {"before": as_logged(round.tournament, before), "after": as_logged(round.tournament, after)}
        log(round.tournament, by, SWAPPED, round_number=number, team_number=teams[0].number, reason=reason, **facts)


def mark_player_absent(tournament_id: int, number: int, player: int, by: Actor, reason: str = "") -> str:
    """The player gets nothing for this round, and stays in the tournament. Returns what follows for the others."""
    with _changing_seats(tournament_id, number, player) as (round, [team]):
        match = match_of_team(round, player)
        if match and has_begun(match):
            message = _("Table %(table)s has a score. Remove it first, or swap the player with whoever sat there.")
            raise Conflict(message % {"table": match.first_table}, code="has_results")
        return vacate(match, team, by, reason) if match else ""


def mark_player_present(tournament_id: int, number: int, player: int, by: Actor) -> None:
    """Undoes an absence, for as long as nobody has played in the player's place."""
    with _changing_seats(tournament_id, number, player) as (round, [team]):
        if match_of_team(round, player):
            return
        if team.is_out:
            raise _has_left(team)
        if obstacle := why_closed(round):
            raise Conflict(obstacle, code="round_closed")
        if not _take_back(round, team, by):
            message = _("%(player)s has no seat to go back to in this round. Swap them with a player who has one.")
            raise Conflict(message % {"player": team}, code="no_seat")


def take_seats_back(team: Team, from_round: int) -> None:
    """Seats a player who returns wherever their leaving made room, and nobody has played in it yet."""
    if team.tournament.entrant.is_individual:
        for round in team.tournament.round_set.published().filter(number__gte=from_round):
            if why_closed(round):
                continue
            if match_of_team(round, team.pk):
                # The rest that was given back may be the fourth.
                _seat_the_resting(round)
            elif (entry := _leavings(round).filter(team_number=team.number).first()) and entry.action == GIVEN_UP:
                _take_back(round, team, PROGRAM)


def absent_from(round: Round) -> list[Team]:
    """Lists the players who were marked absent, are still in the tournament, and have no place in the round."""
    numbers = since_publishing(round).filter(action=ABSENT).values_list("team_number", flat=True)
    return [
        team
        for team in round.tournament.teams.playing().filter(number__in=numbers)
        if not match_of_team(round, team.pk)
    ]


@contextmanager
def _changing_seats(tournament_id: int, number: int, *players: int) -> Iterator[tuple[Round, list[Team]]]:
    with changing(tournament_id) as tournament:
        if not tournament.entrant.is_individual:
            message = _("Partners are fixed in this tournament, so one player cannot change seats alone.")
            raise Conflict(message, code="partners_fixed")
        round = round_of(tournament, number)
        if round.published_at is None:
            raise Conflict(why_closed(round), code="round_closed")
        check_chosen(tournament, players)
        teams = tournament.teams.in_bulk(players)
        yield round, [teams[player] for player in players]


def _has_left(team: Team) -> Conflict:
    return Conflict(_("%(team)s has left the tournament.") % {"team": team}, code="left", field="teams")


def _leavings(round: Round) -> QuerySet[LogEntry]:
    return since_publishing(round).filter(action__in=(GIVEN_UP, ABSENT))


def _take_back(round: Round, team: Team, by: Actor) -> bool:
    """Returns False if the round has no room for the player any more."""
    entry = _leavings(round).filter(team_number=team.number).first()
    if entry is None:
        return False
    was_with = numbers_logged(entry.before)
    stand_in = (
        round.tournament.teams.filter(number__in=numbers_logged(entry.after)).exclude(number__in=was_with).first()
    )
    table = stand_in and match_of_team(round, stand_in.pk)
    if stand_in and table and not table.is_bye and not has_begun(table):
        _before, after = trade_places(round, team.pk, stand_in.pk, because(Reason.SEAT_BACK))
        lost_a_table = any(stand_in.number in numbers_logged(each.before) for each in _leavings(round))
        after.append(add_rest(round, stand_in.pk, Reason.NO_FOURTH if lost_a_table else Reason.REST_AGAIN))
    elif len(was_with) == 1 or len(resting_in(round)) >= AT_A_TABLE - 1 or not games_with_results(round).exists():
        after = [add_rest(round, team.pk, Reason.RESTS_ON_RETURN)]
    else:
        return False
    if tables := _seat_the_resting(round):
        seated = {player for table in tables for player in table.teams}
        after = [*tables, *(pairing for pairing in after if seated.isdisjoint(pairing.teams))]
    logged = as_logged(round.tournament, after)
    log(round.tournament, by, TAKEN_BACK, team_number=team.number, round_number=round.number, after=logged)
    return True


def _seat_the_resting(round: Round) -> list[Pairing]:
    """Makes tables of them while there are four. One that was broken up is set as it was, so its pad knows the game."""
    tables = []
    while len(resting := resting_in(round)) >= AT_A_TABLE:
        ids = dict(round.tournament.teams.filter(pk__in=resting).values_list("number", "pk"))
        table, number = best_table(round, resting[-AT_A_TABLE:]), None
        for entry in _leavings(round):
            players = [ids[each] for each in numbers_logged(entry.before) if each in ids]
            if len(players) == AT_A_TABLE:
                home, home_partner, away, away_partner = players
                table, number = Pairing(home, away, BY_HAND, home_partner, away_partner), entry.before.get("table")
        add_match(round, replace(table, why=because(Reason.SEAT_BACK)), number)
        tables.append(table)
    return tables
