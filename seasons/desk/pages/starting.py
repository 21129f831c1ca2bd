"""A director's seasons, and the two ways to another: making it, or importing it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common.forms import posted, refusals_on, takes_files
from seasons.archive.unpacking import import_season
from seasons.desk.forms import NewSeasonForm, SeasonArchiveForm
from seasons.desk.lifecycle import create_season
from seasons.rights import seasons_directed_by
from tournaments import limits
from tournaments.access import as_director
from tournaments.models import User


@takes_files(limits.ARCHIVE_BYTES)
@login_required
def seasons(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User) or (request.method == "POST" and not user.is_director):
        raise PermissionDenied
    own = seasons_directed_by(user)
    form, archive = NewSeasonForm(own, **posted(request, "make")), SeasonArchiveForm(**posted(request, "import"))
    if form.is_valid():
        with refusals_on(form):
            name, earlier = form.cleaned_data["name"], form.cleaned_data.get("earlier")
            return redirect("season_desk", create_season({"name": name}, as_director(user), earlier=earlier).slug)
    if archive.is_valid():
        with refusals_on(archive):
            limits.check_file_size(archive.cleaned_data["file"].size, limits.ARCHIVE_BYTES)
            season = import_season(archive.cleaned_data["file"], user)
            messages.success(request, _("The season is here, with its tournaments."))
            return redirect("season_desk", season.slug)
    listed = own.annotate(event_count=Count("events")).order_by("-created_at")
    return render(request, "seasons/desk/seasons.html", {"seasons": listed, "form": form, "archive": archive})
