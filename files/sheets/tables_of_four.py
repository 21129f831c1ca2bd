"""Finds the table of four that a row of an individual event's score sheets is about."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.reading import HandRow, SeatedRow
from tournaments.models import MATCH_TEAMS, Match, Tournament
from tournaments.pairing import Pairing

Sides = tuple[int, frozenset[int | None], frozenset[int | None]]


class TablesOfFour:
    """Partners may be written in either order. They sit as published, or else as the first row has them."""

    def __init__(self, tournament: Tournament, player_named: Callable[[str], int]) -> None:
        self.player_named = player_named
        published = Match.objects.filter(round__in=tournament.round_set.published()).exclude(away=None)
        self.tables: dict[Sides, Pairing] = {}
        for round, home, home_partner, away, away_partner in published.values_list("round__number", *MATCH_TEAMS):
            self._seated(round, Pairing(home, away, home_partner=home_partner, away_partner=away_partner))

    def match_of(self, row: SeatedRow) -> Pairing:
        home, home_partner = self._pair(row.home_team, row.home_partner)
        away, away_partner = self._pair(row.away_team, row.away_partner)
        written = Pairing(home, away, home_partner=home_partner, away_partner=away_partner)
        if len(set(written.teams)) < len(written.teams):
            raise Refusal(_("A table needs four different players."))
        seated = self._seated(row.round, written)
        if seated != written and _names_a_seat(row):
            raise Refusal(_("This row speaks of single seats, so write the partners in the order in which they sit."))
        return seated

    def _seated(self, round: int, table: Pairing) -> Pairing:
        sides = round, frozenset((table.home, table.home_partner)), frozenset((table.away, table.away_partner))
        return self.tables.setdefault(sides, table)

    def _pair(self, player: str, partner: str) -> tuple[int, int]:
        """Takes both names from one cell too, as the pages write them."""
        if not partner and player.count("/") == 1:
            player, partner = map(str.strip, player.split("/"))
        if not partner:
            raise Refusal(_("The row does not name the partner of %(player)s.") % {"player": player})
        return self.player_named(player), self.player_named(partner)


def _names_a_seat(row: SeatedRow) -> bool:
    told = row.entry if isinstance(row, HandRow) else {}
    return len(told.get("pips", ())) > 2 or any(told.get(name) is not None for name in ("record", "last", "opener"))
