"""The form that makes a tournament or changes its settings. Only the first few fields need a look."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

import domino
from common.edit_forms import EditForm
from common.fields import NumbersField
from common.refusals import Refusal
from desk.option_fields import (
    meanings_of_empty,
    option_fields,
    overrides_in,
    overrides_of,
)
from desk.setup.settings.applying import fixed_settings, local_zone, settings_of
from desk.setup.settings.declared import ON_THE_FORM, SECTIONS, SETTINGS
from desk.setup.settings.setting import Setting
from tournaments.engine_refusals import engine_refusals
from tournaments.models import Tournament
from tournaments.systems import INDIVIDUAL_SYSTEMS, SYSTEMS
from tournaments.variants import PRESET_LABELS

# What decides how long a tournament takes.
LENGTH = ("system", "rounds", "rotations", "target", "time_limit")
LEFT_ALONE_IF_EMPTY = ("slug", "partners")


@dataclass(frozen=True)
class BoundSection:
    title: Any
    fields: list[forms.BoundField]
    # A section that can do nothing any more is still sent.
    is_over: bool

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


class TournamentForm(EditForm, forms.Form):
    first: tuple[str, ...] = (*SECTIONS[0].names, "partners")

    def __init__(
        self, tournament: Tournament | None = None, start: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        """Shows a tournament's settings, or else those of a new one that begins with the settings in `start`."""
        shown = tournament or Tournament(**{"time_zone": local_zone(), **(start or {})})
        super().__init__(initial=_values_of(shown), **options)
        self.tournament, self.entrant = tournament, shown.entrant
        # A page that was opened for other entrants still sends their fields, and none of them may be dropped unsaid.
        asked = [each for each in ON_THE_FORM if each.applies(self.entrant) or each.name in self.data]
        self.fields |= {each.name: _field_of(each.as_shown_to(self.entrant)) for each in asked} | option_fields()
        self.fields["name"].widget.attrs["autofocus"] = tournament is None
        if tournament is None and "time_zone" not in (start or {}) and not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-proposed"] = True
        if tournament:
            self.fields["slug"].widget.attrs["placeholder"] = tournament.slug
            self.fields["rotations"].widget.attrs["placeholder"] = tournament.entrant.pairs_per_side
            self._show_fixed(fixed_settings(tournament))

    def stored(self) -> dict[str, Any]:
        now = self.tournament and Tournament.objects.filter(pk=self.tournament.pk).first()
        return dict.fromkeys(self.fields) | _values_of(now) if now else {}

    def first_fields(self) -> list[forms.BoundField]:
        """Individuals have a starting point of their own, so teams are not asked whether partners change."""
        names = (name for name in self.first if name != "partners" or self.entrant.is_individual)
        return [self[name] for name in names if name in self.fields]

    def sections(self) -> list[BoundSection]:
        """Holds all the other fields, so that a form that shows few still sends every setting."""
        rest = self.fields.keys() - {field.name for field in self.first_fields()}
        has_begun = bool(self.tournament and self.tournament.round_set.published().exists())
        return [
            BoundSection(
                each.title_for_individuals if self.entrant.is_individual else each.title,
                fields,
                is_over=has_begun and "sign_up" in each.names,
            )
            for each in SECTIONS
            if (fields := [self[name] for name in each.names if name in rest])
        ]

    def presets(self) -> list[tuple[str, Any, list[domino.Message]]]:
        return [(name, label, domino.describe(domino.PRESETS[name])) for name, label in PRESET_LABELS.items()]

    def meanings_of_empty(self) -> dict[str, Any]:
        """Says what empty fields mean, by the field that they follow and its value."""
        bye, byes = _("%(value)s (by the system)"), dict(self.fields["bye"].widget.choices)
        by_system = {
            name: {"rounds": system.rounds_if_empty, "bye": bye % {"value": byes[system.usual_bye]}}
            for name, system in (INDIVIDUAL_SYSTEMS if self.entrant.is_individual else SYSTEMS).items()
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
        settings = {
            name: data[name] for name in SETTINGS if name in data and (name not in LEFT_ALONE_IF_EMPTY or data[name])
        }
        settings |= {name: _usual(name) for name, value in settings.items() if value is None}
        return settings | {"options": overrides_in(data)}

    def _show_fixed(self, fixed: Mapping[str, str]) -> None:
        for name in fixed.keys() & self.fields.keys():
            # A page that was opened before the round was paired still sends the field, and must hear the refusal.
            self.fields[name].disabled = name not in self.data
            self.fields[name].help_text = fixed[name]


class LengthForm(TournamentForm):
    first = LENGTH


class CopyForm(TournamentForm):
    with_teams = forms.BooleanField(required=False, initial=True)
    final_order = forms.BooleanField(required=False, label=_("Seed them in its final order"))

    def __init__(self, *, has_places: bool, **options: Any) -> None:
        super().__init__(**options)
        # A page that was opened while there were places still sends the field, and must hear the refusal.
        self.offers_order = has_places or "final_order" in self.data
        self.fields["with_teams"].label = self.entrant.desk_words.copy_them


def _values_of(tournament: Tournament) -> dict[str, Any]:
    return settings_of(tournament) | overrides_of(tournament.rules, tournament.options)


def _field_of(setting: Setting) -> forms.Field:
    field = deepcopy(setting.form_field) or forms.fields_for_model(Tournament, [setting.name])[setting.name]
    field.help_text = setting.help
    if setting.if_empty:
        field.widget.attrs["placeholder"] = setting.if_empty
    elif isinstance(field, forms.IntegerField | NumbersField):
        field.required = False
        field.widget.attrs["placeholder"] = str(field.prepare_value(_usual(setting.name)))
    return field


def _usual(name: str) -> Any:
    return getattr(Tournament(), name)
