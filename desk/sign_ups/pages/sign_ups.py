"""The desk's list of entries."""

import re
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

import live
from common.forms import refusals_as_messages
from desk.sign_ups import deciding
from desk.sign_ups.duplicates import entered_twice
from desk.sign_ups.waiting_list import State, applications, has_begun, takes_entries
from tournaments.access import as_director, desk_page
from tournaments.models import Tournament

SEEN = re.compile(r"([0-9]{1,18}):(\w+)")


@never_cache
@desk_page
def entries(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with refusals_as_messages(request):
            _decide_on_all(request, tournament)
        return redirect("desk_sign_ups", tournament.slug)
    return live.page(request, "sign_ups/entries.html", lambda: _context(tournament), topic=tournament.pk)


@require_POST
@desk_page
def decide(request: HttpRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    sent, by = request.POST, as_director(request.user)
    version, page = sent.get("version", ""), reverse("desk_sign_ups", args=[tournament.slug])
    with refusals_as_messages(request):
        if "accept" in sent or "anyway" in sent:
            done = deciding.accept_entry(tournament.pk, entry_id, by, version=version, anyway="anyway" in sent)
            messages.success(request, _("The entry of “%(name)s” is accepted.") % {"name": done.details.name})
        elif "refuse" in sent:
            deciding.refuse_entry(tournament.pk, entry_id, by, version=version)
        elif "put_back" in sent:
            deciding.put_back(tournament.pk, entry_id, by)
        elif "delete" in sent:
            deciding.delete_entry(tournament.pk, entry_id, by, version=version)
            messages.success(request, _("This entry has been deleted."))
        elif "paid" in sent or "unpaid" in sent:
            deciding.mark_paid(tournament.pk, entry_id, "paid" in sent, by)
            return redirect(f"{page}#entry-{entry_id}")
    return redirect(page)


def _decide_on_all(request: HttpRequest, tournament: Tournament) -> None:
    by = as_director(request.user)
    if "accept_all" in request.POST:
        seen = {int(pk): version for pk, version in SEEN.findall(request.POST["accept_all"])}
        done = deciding.accept_all(tournament.pk, by, seen)
        if count := len(done.accepted):
            message = ngettext("%(count)s entry is accepted.", "%(count)s entries are accepted.", count)
            messages.success(request, message % {"count": count})
        if done.left:
            messages.warning(request, "\n".join(refusal.message for refusal in done.left.values()))
    elif up_to := re.fullmatch("[0-9]{1,9}", request.POST.get("delete_up_to", "")):
        count = deciding.delete_unaccepted(tournament.pk, int(up_to[0]), by)
        message = ngettext("%(count)s entry is deleted.", "%(count)s entries are deleted.", count)
        messages.success(request, message % {"count": count})


def _context(tournament: Tournament) -> dict[str, Any]:
    listed = applications(tournament)
    twice = entered_twice(tournament, listed)
    due = [each for each in listed if each.is_due]
    accepted = [each for each in listed if each.state == State.ACCEPTED]
    groups = {
        "due": (_("For you to accept"), due),
        "waiting": (_("Waiting list"), [each for each in listed if each.state == State.WAITING]),
        "accepted": (_("Accepted entries"), [each for each in accepted if not each.is_due]),
        "out": (_("Cancelled, refused or withdrawn"), [each for each in listed if not each.stands]),
    }
    return {
        "tournament": tournament,
        "groups": [
            (name, title, [(each, twice.get(each.entry.pk)) for each in members])
            for name, (title, members) in groups.items()
            if members
        ],
        "all_due": " ".join(f"{each.entry.pk}:{each.version}" for each in due),
        "last_unaccepted": max((each.entry.number for each in listed if not each.entry.team), default=None),
        "taken": tournament.teams.playing().count() + sum(each.state == State.PENDING for each in listed),
        "accepted": len(accepted),
        "paid": sum(each.entry.paid for each in accepted),
        "takes_entries": takes_entries(tournament),
        "begun": has_begun(tournament),
    }
