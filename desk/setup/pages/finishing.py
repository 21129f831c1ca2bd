from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from common.forms import posted, refusals_as_messages, refusals_on
from desk.setup.finishing import delete_tournament, finish_tournament, is_under_way, reopen_tournament, still_open
from tournaments import limits
from tournaments.access import as_director, desk_page
from tournaments.models import Tournament


class ReopenForm(forms.Form):
    reason = forms.CharField(label=_("Reason, for the log"), required=False, max_length=limits.REASON_LENGTH)


class DeleteForm(forms.Form):
    confirm = forms.CharField(label=_("Type the tournament's name"), widget=forms.TextInput({"autocomplete": "off"}))


@desk_page
def finish(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    by = as_director(request.user)
    if "finish" in request.POST:
        with refusals_as_messages(request):
            finish_tournament(tournament.pk, by, anyway=request.POST["finish"] == "anyway")
            return redirect("desk", tournament.slug)
        return redirect("desk_finish", tournament.slug)
    reopen = ReopenForm(**posted(request, "reopen"))
    if reopen.is_valid():
        with refusals_on(reopen):
            reopen_tournament(tournament.pk, by, reopen.cleaned_data["reason"])
            messages.success(request, _("The tournament is open again."))
            return redirect("desk", tournament.slug)
    delete = DeleteForm(**posted(request, "delete"))
    if delete.is_valid():
        with refusals_on(delete):
            delete_tournament(tournament.pk, delete.cleaned_data["confirm"])
            messages.success(request, _("%(name)s is deleted.") % {"name": tournament.name})
            return redirect("home")
    context = {
        "tournament": tournament,
        "still_open": still_open(tournament),
        "has_contacts": tournament.sign_ups.exclude(contact="").exists(),
        "under_way": is_under_way(tournament),
        "reopen": reopen,
        "delete": delete,
    }
    return render(request, "setup/finish.html", context)
