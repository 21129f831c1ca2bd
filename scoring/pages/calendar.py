"""The season's page, and each team's feed."""

from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from common.dialects import plain_language
from common.network import shareable_url
from scoring.calendar.feed import feed_of
from scoring.calendar.fixtures import MatchDay, pending_fixtures, season_on
from scoring.lookups import team_or_404
from scoring.pages import watching
from scoring.pages.watching import Context, drawn, scoreboard_page, show
from scoring.scoreboard import Scoreboard
from tournaments.league_words import speak_as


@scoreboard_page
def calendar(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    def context() -> Context:
        return {
            "title": _("Calendar"),
            "pending": pending_fixtures(board),
            "days": [_drawn_day(board, day) for day in season_on(board)],
            "round": board.current_round,
        }

    topic = watching.any_change(board)
    return show(request, board, "calendar/public.html", context, topic=topic, every=watching.UNHURRIED)


def _drawn_day(board: Scoreboard, day: MatchDay) -> str:
    said = [(fixture.card.state, fixture.score, fixture.pending) for fixture in day.fixtures]
    return drawn(board, "calendar/day.html", day.round.pk, said, lambda: {"day": day})


@scoreboard_page
def feed(request: HttpRequest, board: Scoreboard, team_id: int) -> HttpResponse:
    """A calendar program names no language, so the address may."""
    team, asked = team_or_404(board, team_id), request.GET.get("lang")
    with translation.override(asked if asked in dict(settings.LANGUAGES) else plain_language()):
        speak_as(board.tournament)
        content = feed_of(board, team, partial(shareable_url, request))
    name = content_disposition_header(False, f"{board.tournament.slug}-{team.number}.ics")
    return HttpResponse(content, "text/calendar; charset=utf-8", headers={"Content-Disposition": name})
