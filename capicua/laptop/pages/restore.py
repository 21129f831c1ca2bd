"""Restoring from a page: choose a backup, see what it holds, and wait while Capicúa starts again on it."""

from pathlib import Path

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from capicua.laptop.chosen_backups import choose_backup, chosen_file, found_backups, outcome_of, summary_of
from capicua.laptop.forms import BackupForm
from capicua.laptop.guards import at_the_laptop, for_the_owner
from capicua.laptop.running import Laptop
from capicua.server.first_page import first_page
from common.forms import posted, refusals_on, takes_files
from common.refusals import Refusal
from desk.backups import can_back_up
from desk.setup.settings.applying import local_zone
from tournaments import limits
from tournaments.models import Tournament


@takes_files(limits.BACKUP_BYTES)
@for_the_owner
def choose(request: HttpRequest, laptop: Laptop) -> HttpResponse:
    if not can_back_up():
        raise Http404
    copy = laptop.second_copy.destination
    found = found_backups(copy.folder if copy else None)
    form = BackupForm([backup.path for backup in found], **posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(f"{request.path}{_keep(form)}/")
    with timezone.override(local_zone()):
        return render(request, "laptop/choose_backup.html", {"form": form, "found": found})


@for_the_owner
def confirm(request: HttpRequest, laptop: Laptop, name: str) -> HttpResponse:
    if outcome_of(name):
        # The button was pressed again, or the page reloaded, after the restore.
        return redirect("laptop_restored", name)
    if request.method == "POST" and chosen_file(name).exists():
        laptop.stop_to_restore(name)
        return render(request, "laptop/restoring.html", {"name": name})
    if (backup := summary_of(name)) is None:
        messages.error(request, _("That backup is no longer there. Choose again."))
        return redirect(request.path.removesuffix(f"{name}/"))
    with timezone.override(local_zone()):
        context = {"backup": backup, "replaced": Tournament.objects.values_list("name", flat=True)}
        return render(request, "laptop/confirm_restore.html", context)


@at_the_laptop
def restored(request: HttpRequest, laptop: Laptop, name: str) -> HttpResponse:
    """The name is what lets its reader in, since the accounts are now those of the backup."""
    if (outcome := outcome_of(name)) is None:
        raise Http404
    if request.method == "POST":
        return redirect(first_page(laptop.port))
    return render(request, "laptop/restored.html", outcome)


def _keep(form: BackupForm) -> str:
    path, upload = Path(form.cleaned_data["found"]), form.cleaned_data["file"]
    if not form.cleaned_data["found"]:
        return choose_backup(upload, upload.name)
    try:
        file = path.open("rb")
    except OSError as error:
        raise Refusal(_("%(path)s cannot be read: %(cause)s.") % {"path": path, "cause": error.strerror}) from error
    with file:
        return choose_backup(file, path.name)
