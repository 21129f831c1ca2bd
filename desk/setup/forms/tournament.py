"""The form that makes a tournament or changes its settings. Only the first few fields need a look."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

import domino
from common.fields import NumbersField
from common.refusals import Refusal
from desk.option_fields import (
    bonus_fields,
    meanings_of_empty,
    option_fields,
    overrides_in,
    overrides_of,
    play_fields,
)
from desk.setup.fixed_settings import fixed_settings
from desk.setup.forms.help_lines import HELP_LINES
from desk.setup.forms.ranking import ranking_field
from desk.setup.settings import SETTINGS, local_zone, settings_of
from tournaments.choices import Bye
from tournaments.engine_refusals import engine_refusals
from tournaments.models import Tournament
from tournaments.systems import SYSTEMS
from tournaments.variants import PRESET_LABELS

FIRST = ("name", "pairs_per_team", "rules", "target", "system", "rounds")
# What decides how long a tournament takes.
LENGTH = ("system", "rounds", "rotations", "target", "time_limit")
SECTIONS = [
    (_("Name and rules"), FIRST),
    (_("Rotations and tables"), ("rotations", "tables")),
    (_("Groups and playoff"), ("groups", "playoff", "legs", "third_place", "clubs_apart")),
    (_("Matches"), ("match_by", "match_points", "bye", "walkover_score", "cap", "stop_when_decided")),
    (_("Ranking"), ("ranking",)),
    (_("Clock and confirmation"), ("time_limit", "hands_after_time", "level_at_time", "confirmation")),
    (_("House rules"), tuple(play_fields())),
    (_("Bonuses"), tuple(bonus_fields())),
    (_("Place and visibility"), ("venue", "time_zone", "slug", "public")),
]
PLACEHOLDERS = {
    "rounds": _("As the system needs"),
    "rotations": _("As many as a team has pairs"),
    "tables": _("As many as needed"),
    "time_limit": _("No limit"),
    "walkover_score": _("The target to nil"),
    "slug": _("Made from the name"),
}
# Emptied, these go back to what a new tournament has.
USUAL_IF_EMPTY = ("pairs_per_team", "groups", "playoff", "legs", "clubs_apart", "match_points", "hands_after_time")


@dataclass(frozen=True)
class Section:
    title: Any
    fields: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones())]


class TimeZoneSelect(forms.Select):
    template_name = "setup/time_zones.html"


class TournamentForm(forms.Form):
    rules = forms.ChoiceField(label=_("Rules"), choices=PRESET_LABELS)
    slug = forms.SlugField(label=_("Address of its page"), required=False, max_length=60)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_time_zones, widget=TimeZoneSelect)
    bye = forms.ChoiceField(
        label=_("A bye gives"), required=False, choices=[("", _("As the system does")), *Bye.choices]
    )
    match_points = NumbersField(label=_("Match points: win, draw, loss"))
    walkover_score = NumbersField(label=_("Score of a walkover"), required=False)
    ranking = ranking_field()

    first: tuple[str, ...] = FIRST

    def __init__(
        self, tournament: Tournament | None = None, start: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        """For a tournament's settings, or else for a new tournament that begins with the settings in `start`."""
        stored = settings_of(tournament or Tournament(**{"time_zone": local_zone(), **(start or {})}))
        super().__init__(initial=stored | overrides_of(stored["rules"], stored["options"]), **options)
        plain = [name for name in SETTINGS if name not in (*self.fields, "options", "seed")]
        self.fields |= forms.fields_for_model(Tournament, plain) | option_fields()
        self.fields["name"].widget.attrs["autofocus"] = tournament is None
        if tournament is None and "time_zone" not in (start or {}) and not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-proposed"] = True
        self._explain()
        if tournament:
            self.fields["slug"].widget.attrs["placeholder"] = tournament.slug
            self.fields["rotations"].widget.attrs["placeholder"] = tournament.pairs_per_team
            self._show_fixed(fixed_settings(tournament))

    def first_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.first]

    def sections(self) -> list[Section]:
        """All the other fields, so that a form that shows few still sends every setting."""
        rest = [(title, [self[name] for name in names if name not in self.first]) for title, names in SECTIONS]
        return [Section(title, fields) for title, fields in rest if fields]

    def presets(self) -> list[tuple[str, Any, list[domino.Message]]]:
        return [(name, label, domino.describe(domino.PRESETS[name])) for name, label in PRESET_LABELS.items()]

    def meanings_of_empty(self) -> dict[str, Any]:
        """By the field that they follow, and its value."""
        bye = _("%(value)s (by the system)")
        by_system = {
            name: {"rounds": system.rounds_if_empty, "bye": bye % {"value": system.usual_bye.label}}
            for name, system in SYSTEMS.items()
        }
        return {"rules": meanings_of_empty(), "system": by_system}

    def clean(self) -> None:
        """Asks the engine here, so that an option's fault stands beside its own field."""
        if "rules" in self.cleaned_data:
            try:
                with engine_refusals():
                    domino.rules_for(self.cleaned_data["rules"], overrides_in(self.cleaned_data))
            except Refusal as refusal:
                self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)

    def settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        settings = {name: data[name] for name in SETTINGS if name in data and (name != "slug" or data[name])}
        settings |= {name: _usual(name) for name in USUAL_IF_EMPTY if data[name] is None}
        return settings | {"options": overrides_in(data)}

    def _explain(self) -> None:
        for name, line in HELP_LINES.items():
            self.fields[name].help_text = line
        for name, placeholder in PLACEHOLDERS.items():
            self.fields[name].widget.attrs["placeholder"] = placeholder
        for name in USUAL_IF_EMPTY:
            field = self.fields[name]
            field.required = False
            field.widget.attrs["placeholder"] = str(field.prepare_value(_usual(name)))

    def _show_fixed(self, fixed: Mapping[str, str]) -> None:
        for name in fixed.keys() & self.fields.keys():
            # A page that was opened before the round was paired still sends the field, and must hear the refusal.
            self.fields[name].disabled = name not in self.data
            self.fields[name].help_text = fixed[name]


class LengthForm(TournamentForm):
    first = LENGTH


class CopyForm(TournamentForm):
    with_teams = forms.BooleanField(label=_("Copy its teams and players too"), required=False, initial=True)


def _usual(name: str) -> Any:
    return getattr(Tournament(), name)
