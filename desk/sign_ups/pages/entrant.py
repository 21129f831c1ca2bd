"""The pages of whoever signs up: the form, and the entry behind its private link."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

import live
from common.forms import posted, refusals_as_messages, refusals_on, with_wait
from common.network import shareable_url
from common.refusals import Conflict
from common.secret_answers import keep_secret
from desk.models import SignUp
from desk.sign_ups.forms import SignUpForm
from desk.sign_ups.signing_up import cancel_entry, change_entry, count_try, may_cancel, sign_up
from desk.sign_ups.waiting_list import application_of, has_begun, is_full, takes_entries
from tournaments.access import public_page
from tournaments.changes import saving
from tournaments.league_words import speak_as
from tournaments.models import Tournament


@never_cache
@public_page
def form(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not takes_entries(tournament):
        status = HTTPStatus.OK if tournament.sign_up else HTTPStatus.NOT_FOUND
        return render(request, "sign_ups/closed.html", {"tournament": tournament}, status=status)
    form = SignUpForm(tournament, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            count_try(request, tournament)
            made, is_new = sign_up(tournament.pk, form.details(), form.cleaned_data["contact"])
            if is_new:
                return redirect(made.entry)
            message = _(
                "“%(name)s” has signed up already, so nothing was stored. To change that entry, use its link or speak "
                "to the director. If that is not you, add something that tells you apart."
            )
            raise Conflict(message % {"name": form.details().cleaned(tournament.entrant).name})
    context = {"tournament": tournament, "form": form, "full": is_full(tournament)}
    return with_wait(render(request, "sign_ups/form.html", context), form)


def entry(request: HttpRequest, key: str) -> HttpResponse:
    found = SignUp.objects.select_related("tournament").filter(key=key).first()
    response = _own_entry(request, found) if found else render(request, "sign_ups/no_entry.html", status=404)
    keep_secret(response)
    return response


def _own_entry(request: HttpRequest, entry: SignUp) -> HttpResponse:
    tournament = entry.tournament
    speak_as(tournament)
    if "cancel" in request.POST:
        with refusals_as_messages(request):
            count_try(request, tournament)
            cancel_entry(tournament.pk, entry.pk)
        return redirect(entry)
    form = SignUpForm(tournament, entry, **posted(request, "save"))
    if form.is_valid():
        with refusals_on(form):
            count_try(request, tournament)
            with saving(form, tournament.pk):
                change_entry(tournament.pk, entry.pk, form.details(), form.cleaned_data["contact"] or None)
            messages.success(request, _("The changes are saved."))
            return redirect(entry)

    def context() -> dict[str, Any]:
        current = application_of(entry)
        return {
            "tournament": tournament,
            "application": current,
            "link": shareable_url(request, entry.get_absolute_url()),
            "form": form,
            "may_change": current.stands and not has_begun(tournament),
            "may_cancel": may_cancel(tournament, current),
            "begun": has_begun(tournament),
            "takes_entries": takes_entries(tournament),
        }

    return with_wait(live.page(request, "sign_ups/entry.html", context, topic=tournament.pk), form)
