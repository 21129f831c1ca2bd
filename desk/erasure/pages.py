from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.fields import LinesField
from common.forms import refusals_on
from desk.erasure.erasing import erase_player, try_erasing
from tournaments.access import as_director, desk_page, managed_by
from tournaments.models import Player, Tournament
from tournaments.names import sort_key, without_accents

MOST_LISTED = 60


class SearchForm(forms.Form):
    name = forms.CharField(required=False, widget=forms.SearchInput)
    team = forms.IntegerField(required=False, widget=forms.HiddenInput)


class EraseForm(forms.Form):
    also = LinesField(
        label=_("Nicknames and other spellings"),
        help_text=_("One on each line. They are erased too."),
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )


@desk_page
def players(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = SearchForm(request.GET)
    form.fields["name"].label = tournament.entrant.desk_words.whom_to_erase
    form.is_valid()
    stored = Player.objects.filter(team__tournament=tournament).select_related("team")
    if team := form.cleaned_data.get("team"):
        stored = stored.filter(team=team)
    sought = without_accents(form.cleaned_data.get("name", ""))
    found = [player for player in stored if sought in without_accents(f"{player.name} {player.team.name}")]
    found.sort(key=lambda player: sort_key(player.name))
    context = {"tournament": tournament, "form": form, "players": found[:MOST_LISTED], "more": found[MOST_LISTED:]}
    return render(request, "erasure/players.html", context)


@desk_page
def erase(request: HttpRequest, tournament: Tournament, player_id: int) -> HttpResponse:
    """Nothing is erased that has not been shown: new nicknames bring the page up once more."""
    player = get_object_or_404(Player.objects.select_related("team"), team__tournament=tournament, pk=player_id)
    form, by = EraseForm(data=request.POST), as_director(request.user)
    erasure, also = None, []
    if form.is_valid():
        also = form.cleaned_data["also"]
        with refusals_on(form):
            if request.POST.get("seen") == "|".join(also):
                done = erase_player(tournament.pk, player.pk, by, also)
                messages.success(
                    request, _("The details are erased. The results stand under “%(name)s”.") % {"name": done.stand_in}
                )
                if done.still_stands:
                    messages.warning(request, "\n".join([gettext("The name still stands in:"), *done.still_stands]))
                return redirect("desk_erase", tournament.slug)
            erasure = try_erasing(tournament.pk, player.pk, by, also)
    namesakes = Player.objects.filter(name=player.name, team__tournament__in=managed_by(request.user))
    context = {
        "tournament": tournament,
        "player": player,
        "form": form,
        "erasure": erasure,
        "seen": "|".join(also),
        "namesakes": namesakes.exclude(pk=player.pk).select_related("team__tournament"),
    }
    return render(request, "erasure/erase.html", context)
