"""The “Print and project” tab: the way to each paper, the projector, and the announcements."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from common.forms import posted, refusals_on
from common.network import is_reachable, shareable_url
from desk.announcements.announcing import announce, take_down
from desk.announcements.forms import AnnouncementForm
from scoring.scoreboard import scoreboard_of
from tournaments.access import as_director, desk_page
from tournaments.models import Tournament


@desk_page
def print_and_project(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    by = as_director(request.user)
    form = AnnouncementForm(**posted(request, "announce"))
    if form.is_valid():
        with refusals_on(form):
            announce(tournament.pk, form.cleaned_data["text"], by)
            messages.success(request, _("The announcement is up."))
            return redirect(request.get_full_path())
    for announcement in tournament.announcements.all():
        if request.POST.get("take_down") == str(announcement.pk):
            take_down(tournament.pk, announcement.pk, by)
            return redirect(request.get_full_path())
    rounds = list(tournament.round_set.published())
    asked = [round for round in rounds if str(round.number) == request.GET.get("round")]
    context = {
        "tournament": tournament,
        "form": form,
        "rounds": rounds,
        "round": asked[0] if asked else scoreboard_of(tournament).current_round,
        "screen_address": shareable_url(request, reverse("screen", args=[tournament.slug])),
        "reachable": is_reachable(request),
    }
    return render(request, "paper/print_and_project.html", context)
