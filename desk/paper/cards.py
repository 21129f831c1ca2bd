"""Table cards and team slips: the paper that carries a way in."""

from dataclasses import dataclass

from django.http import HttpRequest

from common.qr_codes import qr_svg
from desk.floor.addresses import link_url, pad_url
from tournaments.models import Table, Team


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
