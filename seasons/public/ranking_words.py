"""How a ranking's figures and tags are written, and the sentences that explain them."""

from collections.abc import Iterator
from decimal import Decimal

from django.http import Http404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from seasons.ranking.season_ranking import Ranking
from tournaments.names import name_key


def plain_number(points: Decimal) -> int | float:
    return int(points) if points == int(points) else float(points)


def tag_or_404(ranking: Ranking, tag: str) -> str:
    """Returns the tag as the season spells it."""
    if tag and name_key(tag) not in ranking.tags:
        raise Http404
    return ranking.tags.get(name_key(tag), "")


def how_it_is_counted(ranking: Ranking) -> Iterator[str]:
    scale = ranking.scale
    if scale.place_points:
        yield _("Points for each place, from the first: %(points)s.") % {
            "points": ", ".join(map(str, scale.place_points))
        }
    if scale.win_points:
        yield _("For each game won: %(points)s.") % {"points": scale.win_points}
    if scale.attendance_points:
        yield _("For playing in an event: %(points)s.") % {"points": scale.attendance_points}
    if any(event.weight != 1 for event in ranking.counted):
        yield _("An event's points are multiplied by its weight.")
    if scale.best:
        message = ngettext(
            "Only each person's best %(count)s event counts.",
            "Only each person's best %(count)s events count.",
            scale.best,
        )
        yield message % {"count": scale.best}


def what_is_missing(ranking: Ranking) -> Iterator[str]:
    for event in ranking.lacking_sheets:
        message = ngettext(
            "“%(event)s” has %(count)s match with no full sheet. Games with no score count for no person.",
            "“%(event)s” has %(count)s matches with no full sheet. Games with no score count for no person.",
            event.result.matches_without_sheets,
        )
        yield message % {"event": event.name, "count": event.result.matches_without_sheets}
