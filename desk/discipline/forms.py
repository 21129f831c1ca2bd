from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.edit_forms import EditForm
from desk.discipline.suspensions import next_round_of_team
from desk.rounds.forms import lineup_fields, reason_field
from gameplay.lineups import lineup_in
from tournaments import limits
from tournaments.models import Match, Team


class SuspensionForm(forms.Form):
    from_round = forms.IntegerField(label=_("From round"), min_value=1, max_value=limits.ROUNDS)
    rounds = forms.IntegerField(
        label=_("For how many rounds"),
        min_value=1,
        max_value=limits.ROUNDS,
        initial=1,
        help_text=_("A round in which the team rests counts too."),
    )
    reason = reason_field(required=True)

    def __init__(self, team: Team, **options: Any) -> None:
        super().__init__(initial={"from_round": next_round_of_team(team)}, **options)
        choices = [("", "—"), *((player.pk, player.name) for player in team.lineup)]
        self.fields = {"player": forms.TypedChoiceField(label=_("Player"), coerce=int, choices=choices), **self.fields}

    def terms(self) -> dict[str, Any]:
        first, count, reason = (self.cleaned_data[name] for name in ("from_round", "rounds", "reason"))
        return {"from_round": first, "to_round": min(first + count - 1, limits.ROUNDS), "reason": reason}


class LineupForm(EditForm, forms.Form):
    def __init__(self, match: Match, team: Team, **options: Any) -> None:
        self.match, self.team = match, team
        super().__init__(**options)
        self.fields |= {f"place_{place}": field for place, field in enumerate(lineup_fields(match, team), 1)}

    def stored(self) -> dict[str, Any]:
        return dict(zip(self.fields, lineup_in(self.match, self.team.pk), strict=False))

    def players(self) -> list[int | None]:
        return [self.cleaned_data[name] for name in self.fields]

    def pairs(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        fields = list(self)
        return list(zip(fields[0::2], fields[1::2], strict=True))
