"""Table cards and team slips: the paper that carries a way in."""

from dataclasses import dataclass

from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from desk.floor.addresses import link_url, pad_url
from gameplay.models import Game, Receipt
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.hall import qr_svg
from tournaments.models import Round, Table, Team, Tournament

LAID = action("tables.laid", gettext_lazy("Tables given their codes"))


@dataclass(frozen=True)
class Card:
    holder: Table | Team
    address: str

    @property
    def qr(self) -> str:
        return qr_svg(self.address)


def table_card(request: HttpRequest, table: Table) -> Card:
    return Card(table, pad_url(request, table))


def team_slip(request: HttpRequest, team: Team) -> Card:
    return Card(team, link_url(request, team))


def tables_without_a_code(tournament: Tournament) -> list[int]:
    """Of those that a round of all the teams takes."""
    needed = tournament.teams.filter(status=Team.Status.ACTIVE).count() // 2 * tournament.pairs_per_team
    known = set(tournament.table_set.values_list("number", flat=True))
    return [number for number in range(1, min(needed, tournament.tables or needed) + 1) if number not in known]


def tables_new_to(round: Round) -> list[int]:
    """Where pads are in use: the tables that no earlier round had, as after a late team, until play begins at them."""
    if round.number == 1 or not Receipt.objects.filter(tournament=round.tournament_id).exists():
        return []
    games = Game.objects.filter(match__round__tournament=round.tournament_id)
    used = games.filter(Q(match__round__number__lt=round.number) | ~Q(state=Game.State.WAITING)).values("table")
    return sorted(set(games.filter(match__round=round).exclude(table__in=used).values_list("table", flat=True)))


def lay_tables(tournament_id: int, by: Actor) -> list[int]:
    """A round gives its tables their codes. This does so earlier, for cards that are printed the night before."""
    with changing(tournament_id) as tournament:
        if numbers := tables_without_a_code(tournament):
            Table.objects.bulk_create((Table(tournament=tournament, number=n) for n in numbers), batch_size=500)
            log(tournament, by, LAID, after={"tables": len(numbers)})
        return numbers
