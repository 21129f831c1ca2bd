"""Table cards and team slips: the paper that carries a way in."""

from dataclasses import dataclass, replace

from django.http import HttpRequest
from django.utils.translation import gettext as _

from common.long_work import step_aside, with_progress
from common.network import is_reachable
from common.qr_codes import qr_svg
from desk.floor.addresses import link_url, pad_url
from tournaments.models import Table, Team

# A code takes about five milliseconds to draw.
DRAWN_IN_PLACE = 100


@dataclass(frozen=True)
class Card:
    holder: Table | Team
    address: str
    qr: str = ""


def table_card(request: HttpRequest, table: Table) -> Card:
    return Card(table, pad_url(request, table))


def team_slip(request: HttpRequest, team: Team) -> Card:
    return Card(team, link_url(request, team))


def with_qr_codes(request: HttpRequest, cards: list[Card]) -> list[Card]:
    step = _("Drawing the QR codes…")
    # While no phone can reach the laptop nobody is kept waiting, and only this process can offer to let them in.
    if len(cards) > DRAWN_IN_PLACE and is_reachable(request):
        step_aside(step)
    return [replace(card, qr=qr_svg(card.address)) for card in with_progress(cards, len(cards), step)]
