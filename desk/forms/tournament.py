"""The form that makes a tournament or changes its settings. Only the first few fields need a look."""

from dataclasses import dataclass
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from desk.forms.fields import NumbersField
from desk.forms.options import AS_THE_RULES, bonus_fields, overrides_of, play_fields
from desk.settings import SETTINGS, local_zone
from desk.tournaments import settings_of
from scoring.ranking import CRITERIA
from tournaments import limits
from tournaments.choices import Bye
from tournaments.models import Tournament
from tournaments.variants import PRESET_LABELS

OPTIONS = ("target", *play_fields(), *bonus_fields())
RANKING_PLACES = [f"ranking_{place}" for place in range(1, 7)]
FIRST = ("rules", "target", "system", "rounds")
SECTIONS = [
    (_("Teams and tables"), ("pairs_per_team", "rotations", "tables")),
    (_("Groups and playoff"), ("groups", "playoff", "legs", "third_place", "clubs_apart")),
    (_("Matches"), ("match_by", "match_points", "bye", "walkover_score", "cap", "stop_when_decided")),
    (_("Ranking"), RANKING_PLACES),
    (_("Clock and confirmation"), ("time_limit", "hands_after_time", "level_at_time", "confirmation")),
    (_("House rules"), tuple(play_fields())),
    (_("Bonuses"), tuple(bonus_fields())),
    (_("Place and visibility"), ("venue", "time_zone", "slug", "public")),
]
PLACEHOLDERS = {
    "target": AS_THE_RULES,
    "rounds": _("As the system needs"),
    "rotations": _("One for each pair"),
    "tables": _("As many as needed"),
    "time_limit": _("No limit"),
    "walkover_score": _("The target to nil"),
    "slug": _("Made from the name"),
}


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


class TournamentForm(forms.Form):
    rules = forms.ChoiceField(label=_("Rules"), choices=PRESET_LABELS)
    target = forms.IntegerField(label=_("Games are played to"), required=False, min_value=1, max_value=limits.TARGET)
    slug = forms.SlugField(label=_("Address of its page"), required=False, max_length=60)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_time_zones, initial=local_zone)
    bye = forms.ChoiceField(
        label=_("A bye gives"), required=False, choices=[("", _("As the system does")), *Bye.choices]
    )
    match_points = NumbersField(label=_("Match points: win, draw, loss"))
    walkover_score = NumbersField(label=_("Score of a walkover"), required=False)

    def __init__(self, tournament: Tournament | None = None, **options: Any) -> None:
        super().__init__(initial=_initial(tournament), **options)
        plain = [name for name in SETTINGS if name not in (*self.fields, "options", "ranking", "seed")]
        self.fields |= forms.fields_for_model(Tournament, plain) | play_fields() | bonus_fields()
        criteria = [("", "—"), *((name, criterion.label) for name, criterion in CRITERIA.items())]
        for place, name in enumerate(self.ranking_places(), 1):
            label = _("Criterion %(place)s") % {"place": place}
            self.fields[name] = forms.ChoiceField(label=label, choices=criteria, required=place == 1)
        for name, placeholder in PLACEHOLDERS.items():
            self.fields[name].widget.attrs["placeholder"] = placeholder
        self.fields["name"].widget.attrs["autofocus"] = tournament is None

    def ranking_places(self) -> list[str]:
        return list(dict.fromkeys([*RANKING_PLACES, *(name for name in self.initial if name.startswith("ranking_"))]))

    def first_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in FIRST]

    def sections(self) -> list[Section]:
        return [
            Section(title, [self[name] for name in (self.ranking_places() if names is RANKING_PLACES else names)])
            for title, names in SECTIONS
        ]

    def settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        settings = {name: data[name] for name in SETTINGS if name in data and (name != "slug" or data[name])}
        settings["options"] = {name: data[name] for name in OPTIONS if data[name] is not None}
        settings["ranking"] = [data[name] for name in self.ranking_places() if data[name]]
        return settings


def _initial(tournament: Tournament | None) -> dict[str, Any]:
    settings = settings_of(tournament or Tournament(time_zone=local_zone()))
    ranking = {f"ranking_{place}": name for place, name in enumerate(settings["ranking"], 1)}
    return settings | ranking | (overrides_of(tournament) if tournament else {})
