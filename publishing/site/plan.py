"""Says which pages a static site holds. A season adds its own to those of its tournaments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from common.refusals import Conflict, Refusal
from gameplay.models import Game
from tournaments import limits
from tournaments.models import Tournament

CHOICES = ("after_round", "tag", "sort")
# Each route that is copied, with the parameters that make another page of it. A link to any other is taken out.
TOURNAMENT_ROUTES: Mapping[str, Sequence[str]] = {
    **dict.fromkeys(("standings", "pair_standings", "player_standings", "club_standings"), CHOICES),
    **dict.fromkeys(("latest_round", "round", "match", "game", "calendar", "rules", "find", "team"), ()),
    **dict.fromkeys(("crosstable", "bracket", "ranks", "records", "totals", "why", "framed_standings", "logo"), ()),
}


@dataclass(frozen=True)
class Plan:
    slug: str
    # The address whose page becomes index.html.
    front: str
    # The folder of the site for all that is under each address. Nothing under any other address is copied.
    folders: Mapping[str, str]
    routes: Mapping[str, Sequence[str]]
    # Pages to which no link leads.
    unlinked: Sequence[str] = ()


def plan_of_tournament(tournament_id: int) -> Plan:
    tournament = Tournament.objects.get(pk=tournament_id)
    if not tournament.public:
        raise no_public_pages(tournament.name)
    check_size([tournament])
    front, framed = (reverse(route, args=[tournament.slug]) for route in ("standings", "framed_standings"))
    return Plan(tournament.slug, front, {front: ""}, TOURNAMENT_ROUTES, [framed])


def no_public_pages(name: str) -> Conflict:
    message = _("“%(name)s” is private, so it has no public pages. Make it public in its settings first.")
    return Conflict(message % {"name": name}, code="private")


def check_size(tournaments: Sequence[Tournament]) -> None:
    if Game.objects.filter(match__round__tournament__in=tournaments).order_by()[limits.SITE_GAMES :].exists():
        message = _("A website has a page for each game, and holds at most %(limit)s of them.")
        raise Refusal(message % {"limit": limits.SITE_GAMES}, code="limit")
