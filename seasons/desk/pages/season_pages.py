"""A season's own desk: its events, settings, directors, archive and log."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.forms import posted, refusals_as_messages, refusals_on
from seasons.archive.packing import archive_download
from seasons.desk.directors import add_director, remove_director
from seasons.desk.event_list import put_event, remove_event
from seasons.desk.forms import AddEventsForm, DeleteSeasonForm, DirectorForm, SeasonForm, WeightForm
from seasons.desk.lifecycle import change_season, delete_season
from seasons.desk.log_lines import in_words
from seasons.locking import saving_season
from seasons.models import Season
from seasons.register.gathering import register_of
from seasons.register.questions import open_questions
from seasons.rights import directs, season_desk_page
from tournaments.access import as_director, managed_by

ENTRIES_ON_A_PAGE = 50


class RemoveDirectorButton(forms.Form):
    remove = forms.IntegerField()


@season_desk_page
def events(request: HttpRequest, season: Season) -> HttpResponse:
    own = managed_by(request.user)
    offered = own.exclude(season_events__season=season)
    form = AddEventsForm(offered, **posted(request))
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            for tournament in form.cleaned_data["tournaments"].reverse():
                put_event(season.pk, tournament.pk, as_director(request.user))
            return redirect("season_desk", season.slug)
    context = {
        "season": season,
        "events": season.events.select_related("tournament"),
        "managed": set(own.values_list("pk", flat=True)),
        "form": form if form.is_bound or offered else None,
        "question_count": len(open_questions(season, register_of(season))),
    }
    return render(request, "seasons/desk/events.html", context)


@season_desk_page
def event(request: HttpRequest, season: Season, slug: str) -> HttpResponse:
    found = get_object_or_404(season.events, tournament__slug=slug, tournament__in=managed_by(request.user))
    form, by = WeightForm(instance=found, **posted(request, "save")), as_director(request.user)
    if "remove" in request.POST:
        with refusals_as_messages(request):
            remove_event(season.pk, found.tournament_id, by)
            messages.success(request, _("“%(name)s” is out of the season.") % {"name": found.tournament})
        return redirect("season_desk", season.slug)
    if form.is_valid():
        with refusals_on(form), saving_season(form, season.pk):
            put_event(season.pk, found.tournament_id, by, form.cleaned_data["weight"])
            messages.success(request, _("Saved."))
            return redirect("season_desk", season.slug)
    return render(request, "seasons/desk/event.html", {"season": season, "event": found, "form": form})


@season_desk_page
def settings(request: HttpRequest, season: Season) -> HttpResponse:
    by = as_director(request.user)
    form = SeasonForm(instance=season, **posted(request, "save"))
    director = DirectorForm(prefix="director", **posted(request, "add"))
    remove = RemoveDirectorButton(**posted(request, "remove"))
    delete = DeleteSeasonForm(**posted(request, "delete"))
    if form.is_valid():
        with refusals_on(form), saving_season(form, season.pk):
            changed = change_season(season.pk, form.cleaned_data, by)
            messages.success(request, _("Saved."))
            return redirect("season_settings", changed.slug)
    if director.is_valid():
        with refusals_on(director):
            add_director(season.pk, director.cleaned_data["name"], by)
            return redirect("season_settings", season.slug)
    if remove.is_valid():
        with refusals_as_messages(request):
            remove_director(season.pk, remove.cleaned_data["remove"], by)
        return redirect("season_settings", season.slug) if directs(request.user, season) else redirect("seasons")
    if delete.is_valid():
        with refusals_on(delete):
            delete_season(season.pk, delete.cleaned_data["confirm"])
            messages.success(request, _("The season is deleted. Its tournaments stay."))
            return redirect("seasons")
    context = {"form": form, "director": director, "delete": delete, "directors": season.directors.order_by("pk")}
    return render(request, "seasons/desk/settings.html", context | {"season": season})


@require_safe
@season_desk_page
def archive(request: HttpRequest, season: Season) -> HttpResponse:
    with refusals_as_messages(request):
        return archive_download(season, as_director(request.user))
    return redirect("season_settings", season.slug)


@require_safe
@season_desk_page
def log(request: HttpRequest, season: Season) -> HttpResponse:
    page = Paginator(season.log.all(), ENTRIES_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "seasons/desk/log.html", {"season": season, "page": page, "lines": in_words(season, page)})
