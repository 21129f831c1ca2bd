"""The form fields of the system, the ranking and the time zone, which have widgets of their own."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.ranking import CRITERIA
from tournaments.choices import System
from tournaments.systems import INDIVIDUAL_SYSTEMS


class RankingWidget(forms.SelectMultiple):
    """Every criterion has a tick and a place, which a script lets one drag."""

    template_name = "setup/ranking.html"
    use_fieldset = True

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        chosen = [criterion for criterion in value or () if criterion in CRITERIA]
        rows = [(CRITERIA[criterion], criterion in chosen) for criterion in dict.fromkeys([*chosen, *CRITERIA])]
        return {"name": name, "rows": rows, "individual": self.attrs.get("individual")}

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        ticked = super().value_from_datadict(data, files, name) or []

        def place(position: int) -> tuple[int, int]:
            typed = str(data.get(f"{name}_{ticked[position]}", "")).strip()
            # Someone who types a place that is taken means to put the row there, whether it moves up or down.
            return (int(typed), -position) if typed.isdecimal() and len(typed) < 4 else (1000, position)

        return [ticked[position] for position in sorted(range(len(ticked)), key=place)]


def ranking_field(*, individual: bool = False) -> forms.Field:
    return forms.MultipleChoiceField(
        label=_("Players are ranked by") if individual else _("Teams are ranked by"),
        choices=[(name, criterion.label) for name, criterion in CRITERIA.items()],
        widget=RankingWidget({"individual": individual}),
        error_messages={"required": _("Tick at least one criterion.")},
    )


def individual_system_field() -> forms.Field:
    """Offers the systems that individuals can play, and leaves any other for the door to refuse by name."""
    field = forms.ChoiceField(label=_("System"), choices=System.choices)
    field.widget.choices = [(system.value, system.label) for system in System if system in INDIVIDUAL_SYSTEMS]
    return field


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones())]


class TimeZoneSelect(forms.Select):
    template_name = "setup/time_zones.html"


def time_zone_field() -> forms.Field:
    return forms.ChoiceField(label=_("Time zone"), choices=_time_zones, widget=TimeZoneSelect)
