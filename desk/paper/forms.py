"""The choices that narrow a print-out."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from desk.floor.table_runs import TablesField
from desk.paper.diplomas import Awarded, awards_of
from tournaments import limits
from tournaments.models import Team, Tournament
from tournaments.names import sort_key


class Choices(forms.Form):
    """Read from the address, where every field may be left out."""

    def chosen(self, name: str) -> Any:
        return self.cleaned_data.get(name) if self.is_valid() else None

    def offer(self, name: str, label: Any, choices: Iterable[tuple[Any, Any]], **options: Any) -> None:
        listed = [("", _("All")), *choices]
        self.fields[name] = forms.TypedChoiceField(label=label, choices=listed, required=False, **options)


class TablesForm(Choices):
    tables = TablesField(
        label=_("Only these tables"), required=False, max_length=200, help_text=_("For example: 1-6, 12")
    )

    def takes(self, table: int) -> bool:
        """A form at fault takes none."""
        numbers = self.chosen("tables")
        return self.is_valid() and (not numbers or table in numbers)


class GamesForm(TablesForm):
    def __init__(self, rotations: int, **options: Any) -> None:
        super().__init__(**options)
        if rotations > 1:
            self.offer("rotation", _("Rotation"), [(number, number) for number in range(1, rotations + 1)], coerce=int)


class TagForm(Choices):
    def __init__(self, tags: Iterable[str], **options: Any) -> None:
        super().__init__(**options)
        choices = [(tag, tag) for tag in tags]
        # A tag that nobody has is refused, and not passed over.
        if choices or self.data.get("tag"):
            self.offer("tag", _("Tag"), choices)


class CalendarPrintForm(Choices):
    def __init__(self, tournament: Tournament, teams: Iterable[Team], **options: Any) -> None:
        super().__init__(**options)
        by_name = sorted(teams, key=lambda team: sort_key(team.name))
        choices = [("", _("The whole season")), *((team.pk, team.name) for team in by_name)]
        label = tournament.entrant.words.one
        self.fields["team"] = forms.TypedChoiceField(label=label, choices=choices, coerce=int, required=False)


class DiplomasForm(TagForm):
    awarded = forms.ChoiceField(label=_("Diplomas for"), choices=Awarded, required=False)
    places = forms.IntegerField(
        label=_("Down to place"),
        min_value=1,
        max_value=limits.TEAMS * limits.PLAYERS_PER_TEAM,
        required=False,
        widget=forms.NumberInput({"placeholder": 3}),
    )

    def __init__(self, tournament: Tournament, tags: Iterable[str], **options: Any) -> None:
        super().__init__(tags, **options)
        self.fields["awarded"].widget.choices = awards_of(tournament)
        self.tournament = tournament

    def clean_awarded(self) -> str:
        awarded: str = self.cleaned_data["awarded"]
        if awarded == Awarded.PAIRS and self.tournament.entrant.is_individual:
            raise forms.ValidationError(_("Partners change in this tournament, so no pair has a place."))
        return awarded
