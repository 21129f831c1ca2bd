"""A round's matches at their tables."""

from collections.abc import Sequence

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from common.refusals import Refusal
from gameplay.models import Receipt
from tournaments import limits
from tournaments.models import MATCH_TEAMS, Match, Round, Table, Tournament
from tournaments.pairing import Pairing, SeatedMatch, seat_round
from tournaments.past_rounds import PAIRING_COLUMNS, columns_of


def pins_of(tournament: Tournament) -> dict[int, int]:
    pinned = tournament.teams.playing().values_list("pk", "pinned_table")
    return {team: table for team, table in pinned if table}


def pins_at(tournament: Tournament, pairings: Sequence[Pairing]) -> dict[int, int]:
    """Nobody moves at a table of individuals, so a pin of any of the four counts as the first one's."""
    pins = pins_of(tournament)
    if not tournament.entrant.is_individual:
        return pins
    return {table.home: pins[team] for table in pairings for team in reversed(table.teams) if team in pins}


def seat(tournament: Tournament, pairings: Sequence[Pairing], *, keep_sides: bool) -> Sequence[SeatedMatch]:
    """A pinned team is put at home, unless the sides are the director's own choice."""
    pins = pins_at(tournament, pairings)
    if keep_sides:
        pins = {match.home: pins[match.home] for match in pairings if match.home in pins}
    return seat_round(pairings, tournament.entrant.pairs_per_side, tables=tournament.tables, pins=pins)


def store_matches(round: Round, seated: Sequence[SeatedMatch]) -> None:
    """Replaces the round's matches. Two teams that still meet keep their date and venue."""
    plans = {
        frozenset(filter(None, map(plan.pop, MATCH_TEAMS))): plan
        for plan in map(dict, round.matches.values(*MATCH_TEAMS, "starts_at", "venue", "postponed"))
    }
    round.matches.all().delete()
    Match.objects.bulk_create(
        Match(
            round=round,
            number=number,
            **columns_of(match.pairing),
            first_table=match.first_table,
            sitting=match.sitting or 1,
            **plans.get(frozenset(match.pairing.teams), {}),
        )
        for number, match in enumerate(seated, 1)
    )


def next_match_number(round: Round) -> int:
    return int(round.matches.aggregate(last=Max("number"))["last"] or 0) + 1


def seated_matches(round: Round) -> list[SeatedMatch]:
    stored = round.matches.values_list("first_table", "sitting", *PAIRING_COLUMNS)
    return [SeatedMatch(Pairing(*columns), table, sitting) for table, sitting, *columns in stored]


def check_seats(tournament: Tournament, seated: Sequence[SeatedMatch]) -> None:
    taken = set()
    for match in seated:
        for table in _tables(tournament, match.first_table):
            if not 1 <= table <= (tournament.tables or limits.TABLES):
                message = _("The hall has no table %(table)s.")
                raise Refusal(message % {"table": table}, code="no_such_table", field="first_table")
            if (match.sitting, table) in taken:
                message = _("Two matches would share table %(table)s.")
                raise Refusal(message % {"table": table}, code="table_taken", field="first_table")
            taken.add((match.sitting, table))


def set_out_tables(round: Round) -> None:
    """Makes those of the round's tables that the hall has not used before."""
    tournament = round.tournament
    firsts = round.matches.values_list("first_table", flat=True)
    used = {table for first in firsts for table in _tables(tournament, first)}
    missing = used - set(tournament.table_set.values_list("number", flat=True))
    Table.objects.bulk_create(Table(tournament=tournament, number=number) for number in sorted(missing))


def has_sittings(matches: QuerySet[Match]) -> bool:
    return matches.filter(sitting__gt=1).exists()


def pads_in_use(tournament: Tournament) -> bool:
    return Receipt.objects.filter(tournament=tournament).exists()


def _tables(tournament: Tournament, first_table: int | None) -> range:
    return range(0) if first_table is None else range(first_table, first_table + tournament.entrant.pairs_per_side)
