"""The form for an adjustment. It leads with the figure that the table is ranked by."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from desk.rounds.forms import reason_field
from scoring.ranking.criteria import Criterion, criteria_named
from scoring.ranking.tally import Tally
from tournaments.models import Tournament

FIGURES = ("points", "match_points")


class AdjustmentForm(forms.Form):
    points = forms.IntegerField(label=_("Points"), required=False)
    match_points = forms.IntegerField(label=_("Match points"), required=False)
    round_number = forms.IntegerField(
        label=_("From round"), required=False, min_value=0, help_text=_("If empty, from the round in play.")
    )
    reason = reason_field(required=True)

    def __init__(self, tournament: Tournament, **options: Any) -> None:
        super().__init__(**options)
        ranking = criteria_named(tournament.ranking)
        self.ranked_by = ranking[0]
        leading = next((name for criterion in ranking for name in FIGURES if _moves(name, criterion)), FIGURES[0])
        self.fields[leading].help_text = _("A minus sign takes them away.")
        self.leading, self.other = (self[name] for name in sorted(FIGURES, key=lambda name: name != leading))

    @property
    def leads_the_table(self) -> bool:
        return _moves(self.leading.name, self.ranked_by)

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data[name] for name in FIGURES):
            self.add_error(self.leading.name, _("Type how many. A minus sign takes them away."))

    def figures(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value is not None}

    def warning(self) -> str:
        """Says so if what was typed leaves alone the figure that the table is ranked by."""
        if any(self.cleaned_data[name] and _moves(name, self.ranked_by) for name in FIGURES):
            return ""
        return self.what_decides

    @property
    def what_decides(self) -> str:
        message = _("The table is ranked by “%(criterion)s”, which this does not change.")
        return message % {"criterion": self.ranked_by.label}


def _moves(figure: str, criterion: Criterion) -> bool:
    return bool(criterion.figure and criterion.figure(Tally(**{figure: 1})))
