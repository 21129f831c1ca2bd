"""The download of a season's static site."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from common.forms import refusals_as_messages
from publishing.site.zipping import site_download
from seasons.models import Season
from seasons.rights import season_desk_page
from seasons.site.plan import plan_of_season


@require_safe
@season_desk_page
def download(request: HttpRequest, season: Season) -> HttpResponse:
    with refusals_as_messages(request):
        return site_download(partial(plan_of_season, season.pk))
    return redirect("season_settings", season.slug)
