"""The page on which the director changes who sits where in a published round of individuals."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from common.forms import posted, refusals_on
from desk.rounds.draft_changes import fingerprint_of
from desk.rounds.forms import SeatChangeForm
from desk.rounds.pages.drafts import as_shown
from desk.rounds.seat_changes import mark_player_absent, mark_player_present, swap_seats
from tournaments.access import as_director, desk_page
from tournaments.models import Tournament


@desk_page
def seats(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = get_object_or_404(tournament.round_set, number=number)
    if round.published_at is None or not tournament.entrant.is_individual:
        return redirect("desk_round", tournament.slug, number)
    change, by = request.POST.get("change"), as_director(request.user)
    form = SeatChangeForm(round, needs_other=change == "swap", **posted(request))
    if form.is_valid():
        one, other, reason = (form.cleaned_data[name] for name in ("one", "other", "reason"))
        name = form.names[one]
        with refusals_on(form), as_shown(request, tournament, number):
            if change == "swap":
                swap_seats(tournament.pk, number, one, other, by, reason)
                told = _("%(one)s and %(other)s have changed places.") % {"one": name, "other": form.names[other]}
            elif change == "present":
                mark_player_present(tournament.pk, number, one, by)
                told = _("%(player)s is back in the round.") % {"player": name}
            else:
                follows = mark_player_absent(tournament.pk, number, one, by, reason)
                told = _("%(player)s gets nothing for this round.") % {"player": name} + f" {follows}"
            messages.success(request, told.strip())
            return redirect("desk_round", tournament.slug, number)
    context = {"tournament": tournament, "round": round, "form": form, "fingerprint": fingerprint_of(round)}
    return render(request, "rounds/seats.html", context)
