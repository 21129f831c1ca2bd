"""The addresses that let a table or a team in, as the hall's phones must open them."""

from django.http import HttpRequest
from django.urls import reverse

from common.network import shareable_url
from tournaments.models import Round, Table, Team


def pad_url(request: HttpRequest, table: Table, round: Round | None = None) -> str:
    """With a round, the pad shows that round's games and no others."""
    only = f"#round-{round.number}" if round else ""
    return shareable_url(request, reverse("pad", args=[table.code])) + only


def link_url(request: HttpRequest, team: Team) -> str:
    return shareable_url(request, reverse("team_link", args=[team.link_key]))
