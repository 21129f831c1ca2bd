from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

import domino
from common.edit_forms import EditForm
from gameplay.online.arrangements import FEWEST_SECONDS, MOST_SECONDS, Arrangement
from gameplay.online.models import SEAT_NUMBERS, Bot, OnlineTable
from tournaments.variants import PRESET_LABELS


class PracticeForm(forms.Form):
    rules = forms.ChoiceField(label=_("Rules"), choices=list(PRESET_LABELS.items()), initial=domino.DEFAULT_PRESET)
    bot = forms.ChoiceField(label=_("The bots' level"), choices=Bot.choices, initial=Bot.CLUB)


class ArrangementForm(EditForm, forms.Form):
    turn_seconds = forms.IntegerField(
        label=_("Seconds for a turn"),
        min_value=FEWEST_SECONDS,
        max_value=MOST_SECONDS,
        required=False,
        help_text=_("When they run out, a simple bot plays that turn. Leave it empty for no clock."),
    )
    one_device = forms.BooleanField(
        label=_("All play on one device, with the tiles hidden between turns"), required=False
    )

    def __init__(self, game_id: int, players: list[str], usual: Arrangement, **options: Any) -> None:
        """Shows the game's arrangement, or the `usual` one while it is not on screen."""
        super().__init__(**options)
        self.game_id, self.usual = game_id, usual
        choices: list[tuple[str, Any]] = [("", _("A person"))]
        choices += [(bot, _("Bot: %(level)s") % {"level": level}) for bot, level in Bot.choices]
        for seat, name in enumerate(players):
            self.fields[f"seat_{seat}"] = forms.ChoiceField(label=name, choices=choices, required=False)

    def stored(self) -> dict[str, Any]:
        table = OnlineTable.objects.filter(game=self.game_id).first()
        now = Arrangement.of(table) if table else self.usual
        seats = {f"seat_{seat}": now.bots[seat] for seat in SEAT_NUMBERS}
        return seats | {"turn_seconds": now.turn_seconds, "one_device": now.one_device}

    @property
    def seats(self) -> list[forms.BoundField]:
        return [self[f"seat_{seat}"] for seat in SEAT_NUMBERS]

    def arrangement(self) -> Arrangement:
        data = self.cleaned_data
        return Arrangement(
            tuple(data[f"seat_{seat}"] for seat in SEAT_NUMBERS), data["turn_seconds"], data["one_device"]
        )


class SeatForm(forms.Form):
    seat = forms.IntegerField(min_value=0, max_value=3)
