"""The projector's page, and the time that its clock is set by."""

from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import live
from common.qr_codes import qr_svg
from scoring.scoreboard import scoreboard_of
from scoring.screen.slides import Show, slides_of
from tournaments.access import public_page
from tournaments.models import Tournament
from tournaments.public_links import public_link

SECONDS = 10
FEWEST_SECONDS, MOST_SECONDS = 3, 600
# A round's date comes, and a clock runs out, with no change to announce it.
REFRESH_SECONDS = 60

_qr_svg = lru_cache(maxsize=16)(qr_svg)


@require_safe
@public_page
def screen(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    seconds, shown = _seconds(request.GET.get("seconds", "")), _shown(request.GET.get("show", ""))

    def context() -> dict[str, Any]:
        # A code that no phone can open would only send the hall to an error.
        address = public_link(request, tournament, tournament.get_absolute_url())
        return {
            "tournament": tournament,
            "address": address,
            "qr": address and _qr_svg(address),
            "seconds": seconds,
            **slides_of(scoreboard_of(tournament), shown),
        }

    key = request.build_absolute_uri(request.path), seconds, frozenset(shown), request.user.pk
    return live.page(request, "screen/screen.html", context, topic=tournament.pk, key=key, refresh=REFRESH_SECONDS)


@never_cache
@public_page
def time(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Tells the time in milliseconds, since the projector's own machine may be wrong in both time and zone."""
    now = timezone.localtime()
    offset = now.utcoffset()
    return JsonResponse(
        {"now": round(now.timestamp() * 1000), "offset": offset.total_seconds() * 1000 if offset else 0}
    )


# Nobody stands by a projector to read a refusal, so a mistyped option falls back on the usual.
def _shown(asked: str) -> set[Show]:
    return {show for show in Show if show in asked.split(",")} or set(Show)


def _seconds(asked: str) -> int:
    try:
        return min(max(int(asked), FEWEST_SECONDS), MOST_SECONDS)
    except ValueError:
        return SECONDS
