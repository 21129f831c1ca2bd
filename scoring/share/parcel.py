"""All that the page and the API hand over for one post."""

from dataclasses import asdict
from typing import Any

from django.conf import settings

from scoring.share.chat_text import text_of
from scoring.share.post import Post
from tournaments.models import Tournament


def parcel_of(tournament: Tournament, post: Post) -> dict[str, Any]:
    address = _address_for_outsiders(tournament, post.path)
    return {
        "text": text_of(post, address) if post.sections else "",
        "address": address,
        "event": post.event,
        "title": post.title,
        "subtitle": post.subtitle,
        "sections": [asdict(section) for section in post.sections],
        "notes": post.notes,
        "logo": tournament.logo.get_absolute_url() if tournament.logo else None,
        "sponsors": [sponsor.get_absolute_url() for sponsor in tournament.sponsors],
    }


def _address_for_outsiders(tournament: Tournament, path: str) -> str:
    """A laptop's own address opens nothing outside its hall, so it is never sent."""
    site = tournament.links_lead_to or settings.PUBLIC_URL
    return f"{site}{path}" if site and tournament.public else ""
