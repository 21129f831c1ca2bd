"""What has to be said of a setting, besides its column in `Tournament`."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Self

from django import forms
from django_stubs_ext import StrOrPromise
from rest_framework import serializers

from tournaments.entrants import EntrantKind
from tournaments.models import Tournament


@dataclass(frozen=True)
class Setting:
    """The column gives the label, the default and the range."""

    name: str
    _: KW_ONLY
    # Whether a change can alter a stored game's score or state. A test fails where this is wrongly left out.
    rescores: bool = False
    help: StrOrPromise = ""
    # What an empty field means. Without it, an empty number or list stands for the column's default.
    if_empty: StrOrPromise = ""
    # Returns why the setting cannot change any more, or nothing while it can.
    fixed: Callable[[Tournament], str] | None = None
    # The attribute that says whether it has changed, where an empty value follows from other settings.
    meaning: str = ""
    # Refuses a value that the column allows, and the other settings do not.
    check: Callable[[Tournament], None] | None = None
    # Refuses a change from the stored tournament to the wanted one that the play so far does not allow.
    check_change: Callable[[Tournament, Tournament], None] | None = None
    # What a director might expect of a change in mid-event, and would not get.
    note: StrOrPromise = ""
    # Whether a copy of the tournament takes it over.
    copied: bool = True
    # These replace the fields that the column would give.
    form_field: forms.Field | None = None
    api_field: serializers.Field | None = None
    # Whether it bears on an event with these entrants. If not, the form leaves it out.
    applies: Callable[[EntrantKind], bool] = field(default=lambda entrant: True)
    # What is declared otherwise where each player enters alone, such as the help.
    for_individuals: Mapping[str, Any] = field(default_factory=dict)

    def as_shown_to(self, entrant: EntrantKind) -> Self:
        return replace(self, **self.for_individuals) if entrant.is_individual else self


def alone(entrant: EntrantKind) -> bool:
    return entrant.is_individual


def together(entrant: EntrantKind) -> bool:
    return not entrant.is_individual


class Section:
    """A card of the settings' form. An option of the rules stands in it by its name."""

    def __init__(self, title: StrOrPromise, *members: Setting | str, for_individuals: StrOrPromise = "") -> None:
        self.title, self.title_for_individuals = title, for_individuals or title
        self.settings = [member for member in members if isinstance(member, Setting)]
        self.names = tuple(member.name if isinstance(member, Setting) else member for member in members)
