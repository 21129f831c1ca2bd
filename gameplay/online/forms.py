from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

import domino
from gameplay.online.arrangements import FEWEST_SECONDS, MOST_SECONDS, Arrangement
from gameplay.online.models import SEAT_NUMBERS, Bot
from tournaments.variants import PRESET_LABELS


class PracticeForm(forms.Form):
    rules = forms.ChoiceField(label=_("Rules"), choices=list(PRESET_LABELS.items()), initial=domino.DEFAULT_PRESET)
    bot = forms.ChoiceField(label=_("The bots' level"), choices=Bot.choices, initial=Bot.CLUB)


class ArrangementForm(forms.Form):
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

    def __init__(self, players: list[str], now: Arrangement, **options: Any) -> None:
        super().__init__(initial={"turn_seconds": now.turn_seconds, "one_device": now.one_device}, **options)
        choices: list[tuple[str, Any]] = [("", _("A person"))]
        choices += [(bot, _("Bot: %(level)s") % {"level": level}) for bot, level in Bot.choices]
        for seat, name in enumerate(players):
            field = forms.ChoiceField(label=name, choices=choices, required=False, initial=now.bots[seat])
            self.fields[f"seat_{seat}"] = field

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
