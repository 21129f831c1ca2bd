"""The page on which the director corrects who sat in a game."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from common.edit_forms import EditForm
from common.forms import posted, refusals_on
from desk.rounds.forms import reason_field, seat_field
from gameplay.models import SEATS, Game
from gameplay.seat_corrections import correct_seats, may_sit
from gameplay.seating import SEATS_OF
from gameplay.suspended import lineup_choices
from tournaments.access import as_director, desk_page
from tournaments.changes import saving
from tournaments.models import Tournament


class SeatsForm(EditForm, forms.Form):
    reason = reason_field()

    def __init__(self, game: Game, **options: Any) -> None:
        self.game = game
        super().__init__(**options)
        for side, seats in SEATS_OF.items():
            choices = lineup_choices(may_sit(game, side), game.match.round.number)
            for seat, label in zip(seats, (_("Player"), _("Partner")), strict=True):
                self.fields[seat] = seat_field(label, choices)

    def stored(self) -> dict[str, Any]:
        return dict(Game.objects.filter(pk=self.game.pk).values(*SEATS).first() or {})

    def sides(self) -> list[tuple[object, list[forms.BoundField]]]:
        fields = ([self[seat] for seat in seats] for seats in SEATS_OF.values())
        return list(zip(self.game.match.sides, fields, strict=True))


@desk_page
def players(request: HttpRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    game = get_object_or_404(Game, match__round__tournament=tournament, pk=game_id)
    if tournament.entrant.is_individual:
        return redirect("desk_seats", tournament.slug, game.match.round.number)
    form = SeatsForm(game, **posted(request))
    if form.is_valid():
        with refusals_on(form), saving(form, tournament.pk):
            pairs = {side: [form.cleaned_data[seat] for seat in seats] for side, seats in SEATS_OF.items()}
            if correct_seats(game.pk, pairs, as_director(request.user), form.cleaned_data["reason"]):
                messages.success(request, _("The correction is saved."))
            return redirect("desk_game", tournament.slug, game.pk)
    return render(request, "floor/seats.html", {"tournament": tournament, "game": game, "form": form})
