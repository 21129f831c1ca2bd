"""The forms for results in games alone, and for an award."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.edit_forms import EditForm
from desk.rounds.forms import reason_field
from gameplay.match_facts import MatchFacts
from gameplay.models import MatchResult, Sides
from tournaments.models import Match

DASH = "–"


class GamesWidget(forms.MultiWidget):
    def __init__(self, match: Match) -> None:
        labels = (_("Games won by %(team)s") % {"team": side} for side in match.sides)
        boxes = [{"inputmode": "numeric", "maxlength": 3, "aria-label": label} for label in labels]
        super().__init__({side: forms.TextInput(box) for side, box in zip(Sides.values, boxes, strict=True)})

    def decompress(self, value: str | None) -> list[str]:
        return (value or DASH).split(DASH, 1)


class GamesField(forms.Field):
    """Two boxes that make sense only together, so they are compared with what is stored as one text, such as 5–3."""

    def __init__(self, match: Match) -> None:
        super().__init__(label=str(match), required=False, widget=GamesWidget(match))

    def to_python(self, value: Any) -> str:
        if isinstance(value, list):
            value = DASH.join((box or "").strip() for box in value)
        return "" if value in (None, DASH) else str(value)

    def clean(self, value: Any) -> tuple[int, int] | None:
        if not (text := self.to_python(value)):
            return None
        home, _dash, away = text.partition(DASH)
        if not all(box.isdecimal() and len(box) <= 3 for box in (home, away)):
            raise forms.ValidationError(_("Type the games of both sides, in figures."))
        return int(home), int(away)


class ResultsForm(EditForm, forms.Form):
    """Has two boxes for each of these matches. Emptying both removes the result."""

    def __init__(self, matches: Iterable[Match], **options: Any) -> None:
        super().__init__(**options)
        self.matches = {self.name_of(match): match for match in matches}
        self.fields |= {name: GamesField(match) for name, match in self.matches.items()}

    @staticmethod
    def name_of(match: Match) -> str:
        return f"games_{match.pk}"

    @classmethod
    def was_sent(cls, match: Match, data: Any) -> bool:
        return f"{cls.name_of(match)}_home" in data

    def stored(self) -> dict[str, str]:
        results = MatchResult.objects.current().filter(match__in=self.matches.values())
        standing = {result.match_id: str(result) for result in results}
        return {name: standing.get(match.pk, "") for name, match in self.matches.items()}

    def changed(self) -> dict[Match, tuple[int, int] | None]:
        edited = (self.matches[name] for name in self.changed_data)
        return {match: self.cleaned_data[self.name_of(match)] for match in edited if self.was_sent(match, self.data)}


def games_seen(text: str) -> list[int]:
    """Reads the result that a button or a tick was shown beside. What cannot be read agrees with no result."""
    return [int(figure) for figure in text.split(DASH) if figure.isdecimal() and len(figure) <= 3]


class AwardForm(EditForm, forms.Form):
    merges = False
    winner = forms.ChoiceField(label=_("Who wins the match"), widget=forms.RadioSelect)
    reason = reason_field(required=True)

    def __init__(self, match: Match, **options: Any) -> None:
        super().__init__(prefix="award", **options)
        self.match = match
        self.fields["winner"].choices = list(zip(Sides.values, map(str, match.sides), strict=True))  # type: ignore[attr-defined]
        self.fields["reason"].help_text = _("It is shown on the public page of the match.")

    def stored(self) -> dict[str, str]:
        award = MatchFacts.of(self.match).award
        return {"winner": award.winner if award else "", "reason": award.reason if award else ""}
