"""A season's public pages."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from files.writing.downloads import usual_separator
from seasons.models import Season
from seasons.public.ranking_files import ranking_download
from seasons.public.ranking_words import how_it_is_counted, tag_or_404, what_is_missing
from seasons.public.year_picture import draw_year
from seasons.ranking.current import ranking_of, shown_events
from seasons.ranking.season_ranking import Ranking
from seasons.register.likeness import plain
from seasons.rights import directs, season_desk_page, season_page
from tournaments import limits
from tournaments.access import visible_to
from tournaments.names import without_accents

LEADERS = 10
ROWS_ON_A_PAGE = 100


@require_safe
@season_page
def season_home(request: HttpRequest, season: Season) -> HttpResponse:
    ranking = ranking_of(season)
    tournaments = {event.tournament.slug: event.tournament for event in shown_events(season)}
    events = [(event, tournaments[event.slug]) for event in ranking.events if event.slug in tournaments]
    context = {"title": _("Events"), "events": events, "totals": ranking.people()[:LEADERS]}
    return _render(request, "home", season, ranking, context)


@require_safe
@season_page
def people(request: HttpRequest, season: Season) -> HttpResponse:
    ranking, sought = ranking_of(season), request.GET.get("q", "")[: limits.NAME_LENGTH].strip()
    tag, words = tag_or_404(ranking, request.GET.get("tag", "")), without_accents(sought).split()
    found = [each for each in ranking.people(tag) if all(word in plain(each.person.name) for word in words)]
    page = Paginator(found, ROWS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"title": pgettext("of a season", "Ranking"), "totals": page, "tag": tag, "sought": sought}
    return _render(request, "people", season, ranking, context)


@require_safe
@season_page
def clubs(request: HttpRequest, season: Season) -> HttpResponse:
    """Lists the clubs, or opens the total of the one that is asked for."""
    ranking, wanted = ranking_of(season), without_accents(request.GET.get("club", ""))
    tag = tag_or_404(ranking, request.GET.get("tag", ""))
    if not wanted:
        context = {"title": _("Clubs"), "clubs": ranking.clubs(tag), "tag": tag}
        return _render(request, "clubs", season, ranking, context)
    club = next((each for each in ranking.clubs(tag) if plain(each.name) == wanted), None)
    if club is None:
        raise Http404
    return _render(request, "club", season, ranking, {"title": club.name, "club": club, "tag": tag})


@require_safe
@season_page
def person(request: HttpRequest, season: Season, person_id: int) -> HttpResponse:
    ranking = ranking_of(season)
    if (total := ranking.by_player.get(person_id)) is None:
        raise Http404
    context = {
        "title": total.person.name,
        "total": total,
        "partners": ranking.usual_partners(total),
        "picture": draw_year(ranking.steps_of(total)),
    }
    return _render(request, "person", season, ranking, context)


@require_safe
@season_page
def printed(request: HttpRequest, season: Season) -> HttpResponse:
    ranking = ranking_of(season)
    tag = tag_or_404(ranking, request.GET.get("tag", ""))
    context: dict[str, Any]
    if request.GET.get("table") == "clubs":
        context = {"title": _("Clubs"), "of_clubs": True, "rows": ranking.clubs(tag)}
    else:
        context = {"title": pgettext("of a season", "Ranking"), "rows": ranking.people(tag)}
    return _render(request, "print", season, ranking, context | {"tag": tag})


@require_safe
@season_desk_page
def download(request: HttpRequest, season: Season, ranking_file: str) -> HttpResponse:
    return ranking_download(season, ranking_file, request.GET.get("tag", ""), usual_separator())


def _render(request: HttpRequest, page: str, season: Season, ranking: Ranking, context: dict[str, Any]) -> HttpResponse:
    is_director = directs(request.user, season)
    shared = {
        "season": season,
        "ranking": ranking,
        "directs": is_director,
        "how_counted": list(how_it_is_counted(ranking)),
        "missing": list(what_is_missing(ranking)),
        "left_out": season.events.filter(tournament__public=False) if is_director and season.public else (),
        "visible": set(visible_to(request.user).filter(season_events__season=season).values_list("slug", flat=True)),
    }
    return render(request, f"seasons/public/{page}.html", shared | context)
