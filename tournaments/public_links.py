"""Where a link for the public leads: to the tournament's mirror if the desk has chosen that, or else here."""

from django.conf import settings
from django.http import HttpRequest

from common.network import is_reachable, shareable_url
from tournaments.models import Tournament


def public_link(request: HttpRequest, tournament: Tournament, path: str) -> str:
    """Returns "" if nobody else could open it. The path must hold no id, since a mirror has ids of its own."""
    if not tournament.public:
        return ""
    if tournament.links_lead_to:
        return tournament.links_lead_to + path
    return shareable_url(request, path) if is_reachable(request) else ""


def link_for_outsiders(tournament: Tournament, path: str) -> str:
    """Returns "" where there is only a laptop's own address, which opens nothing outside its hall."""
    site = tournament.links_lead_to or settings.PUBLIC_URL
    return f"{site}{path}" if site and tournament.public else ""
