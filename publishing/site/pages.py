"""The desk's download of a static site."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from common.forms import refusals_as_messages
from publishing.site.plan import plan_of_tournament
from publishing.site.zipping import site_download
from tournaments.access import desk_page
from tournaments.models import Tournament


@require_safe
@desk_page
def download(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusals_as_messages(request):
        return site_download(partial(plan_of_tournament, tournament.pk))
    return redirect("desk_files", tournament.slug)
