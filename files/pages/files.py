"""The desk's files: score sheets in, tables and archives out, and the backup."""

from collections.abc import Hashable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

import live
from common.forms import posted, refusals_as_messages, refusals_on, takes_files
from desk.backups import backup_download, can_back_up, latest_automatic_backup
from desk.models import Upload
from files import archive
from files.forms import ArchiveForm, SheetsForm, content_of
from files.sheets.game_rows import StoredSheets
from files.sheets.importing import Stage
from files.uploads import keep_upload, start_import, uploads_of
from files.writing import downloads
from gameplay.event_size import is_large
from tournaments import limits
from tournaments.access import as_director, desk_page
from tournaments.accounts.owner import is_owner
from tournaments.models import Tournament, User
from tournaments.topics import revisions_of


@takes_files(limits.SHEET_BYTES)
@desk_page
def files(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = SheetsForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            data = content_of(form.cleaned_data["file"], limits.SHEET_BYTES)
            upload = keep_upload(tournament, Upload.Kind.SHEETS, data, as_director(request.user))
            start_import(upload, ask_first=True)
            return redirect("desk_import", tournament.slug, upload.pk)
    context = {
        "tournament": tournament,
        "form": form,
        "listings": [(f"{name}.csv", title) for name, title in downloads.titles_of(tournament).items()],
        "archive": downloads.ZIPPED_ARCHIVE if is_large(tournament.pk) else downloads.ARCHIVE,
        "separator": downloads.usual_separator(),
        "running": uploads_of(tournament, Upload.Kind.SHEETS).exclude(due_at=None).first(),
        "is_owner": is_owner(request.user),
        "can_back_up": can_back_up(),
        "latest_backup": latest_automatic_backup(),
    }
    return render(request, "files/files.html", context)


@revisions_of("upload")
def _uploads(ids: list[int]) -> dict[int, Hashable]:
    rows = Upload.objects.filter(pk__in=ids).values_list("pk", "stage", "rows_done", "touched_at")
    return {row[0]: row for row in rows}


@desk_page
def sheet_import(request: HttpRequest, tournament: Tournament, upload_id: int) -> HttpResponseBase:
    upload = get_object_or_404(uploads_of(tournament, Upload.Kind.SHEETS), pk=upload_id)
    outcome = upload.outcome or {}
    if request.method == "POST":
        if request.POST.get("sheet") in outcome.get("sheets", ()):
            start_import(upload, request.POST["sheet"], ask_first=True)
        elif "replace" in request.POST and "replaces" in outcome:
            start_import(upload, upload.sheet)
        return redirect("desk_import", tournament.slug, upload.pk)

    def context() -> dict[str, Any]:
        shown = {"tournament": tournament, "upload": upload, "form": SheetsForm(), **outcome}
        stored = StoredSheets(**outcome["stored"]) if "stored" in outcome else None
        return shown | {"stored": stored, "stage": Stage(upload.stage or Stage.READING)}

    return live.page(request, "files/import.html", context, topic=f"upload:{upload.pk}", every=0.5)


@require_safe
@desk_page
def download(request: HttpRequest, tournament: Tournament, file: str) -> HttpResponse:
    return downloads.download(tournament, file, request.GET.get("separator", ""))


@require_POST
@login_required
def backup(request: HttpRequest) -> HttpResponseBase:
    """It holds every tournament, table code and account."""
    if not is_owner(request.user):
        raise PermissionDenied
    with refusals_as_messages(request):
        return backup_download()
    return redirect("home")


@takes_files(limits.ARCHIVE_BYTES)
@login_required
def import_archive(request: HttpRequest) -> HttpResponse:
    if not (isinstance(request.user, User) and request.user.is_director):
        raise PermissionDenied
    form = ArchiveForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            file = form.cleaned_data["file"]
            limits.check_file_size(file.size, limits.ARCHIVE_BYTES)
            tournament = archive.import_archive(file, director=request.user, any_slug=True)
            message = _("The tournament is here, at %(address)s. Its table codes and team links are new.")
            messages.success(request, message % {"address": tournament.get_absolute_url()})
            return redirect("desk", tournament.slug)
    return render(request, "files/import_archive.html", {"form": form})
