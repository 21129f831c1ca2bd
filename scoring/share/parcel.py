"""All that the page and the API hand over for one post."""

from dataclasses import asdict
from typing import Any

from scoring.share.chat_text import text_of
from scoring.share.post import Post
from tournaments.models import Tournament
from tournaments.public_links import link_for_outsiders


def parcel_of(tournament: Tournament, post: Post) -> dict[str, Any]:
    address = link_for_outsiders(tournament, post.path)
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
