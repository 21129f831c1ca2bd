"""The form with which someone signs up, or changes their entry."""

from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from common.edit_forms import EditForm
from desk.models import SignUp
from desk.sign_ups.details import Details, Person
from tournaments import limits
from tournaments.models import Tournament

RESERVES_OFFERED = 3


class PlayerRow(NamedTuple):
    name: forms.BoundField
    licence: forms.BoundField


class SignUpForm(EditForm, forms.Form):
    """It never shows the stored contact, since a link is passed around a team."""

    def __init__(self, tournament: Tournament, entry: SignUp | None = None, **options: Any) -> None:
        self.kind, self.entry = tournament.entrant, entry
        offered = self.kind.size + (RESERVES_OFFERED if self.kind.has_pairs else 0)
        self.places = range(1, max(offered, len(Details.of(entry).players) if entry else 0) + 1)
        super().__init__(**options)
        if not self.kind.is_individual:
            self.fields["name"] = _text(self.kind.words.name, required=not self.kind.named_after_players)
            if self.kind.named_after_players:
                self.fields["name"].help_text = _("Left empty, the pair is named after its players.")
        # A team may sign up before it is complete.
        needed = 1 if self.kind.has_pairs else self.kind.size
        for place in self.places:
            self.fields[f"player_{place}"] = _text(self._label(place), required=place <= needed)
            self.fields[f"licence_{place}"] = _text(_("Licence"))
        self.fields["club"] = _text(_("Club"))
        self.fields["contact"] = _text(_("Phone or e-mail"), required=entry is None)
        self.fields["contact"].help_text = _("Only the directors see it. It is deleted when the tournament is over.")
        if entry:
            self.fields["contact"].help_text = _("Leave it empty to keep the one that you gave.")

    def stored(self) -> dict[str, Any]:
        entry = self.entry and SignUp.objects.filter(pk=self.entry.pk).first()
        if not entry:
            return {}
        details = Details.of(entry)
        values = {"name": details.own_name(self.kind), "club": details.club}
        for place, player in zip(self.places, [*details.players, *[Person("")] * len(self.places)], strict=False):
            values |= {f"player_{place}": player.name, f"licence_{place}": player.licence}
        return values

    def clean(self) -> None:
        for place in self.places:
            if self.cleaned_data.get(f"licence_{place}") and self.cleaned_data.get(f"player_{place}") == "":
                self.add_error(f"player_{place}", _("Say whose licence this is."))
        # Closing a gap would give the players after it other partners. Among reserves it does no harm.
        last = max((place for place in self.places if self.cleaned_data.get(f"player_{place}")), default=0)
        for place in self.places[: min(last, self.kind.size)]:
            if self.cleaned_data.get(f"player_{place}") == "":
                self.add_error(f"player_{place}", _("Name this player, or move the later ones up."))

    def details(self) -> Details:
        data = self.cleaned_data
        players = [Person(data[f"player_{place}"], data[f"licence_{place}"]) for place in self.places]
        name = self._name_of_individual() if self.kind.is_individual else data["name"]
        return Details(name, tuple(player for player in players if player.name), data["club"])

    def players(self) -> list[PlayerRow]:
        return self._rows()[: self.kind.size]

    def reserves(self) -> list[PlayerRow]:
        return self._rows()[self.kind.size :]

    def has_reserves(self) -> bool:
        return any(field.value() or field.errors for row in self.reserves() for field in row)

    def _name_of_individual(self) -> str:
        """The desk may have given the entry a name that tells it from a namesake's, which has no field here."""
        stored = self.stored()
        return stored["name"] if stored.get("player_1") == self.cleaned_data["player_1"] else ""

    def _rows(self) -> list[PlayerRow]:
        return [PlayerRow(self[f"player_{place}"], self[f"licence_{place}"]) for place in self.places]

    def _label(self, place: int) -> str:
        if place > self.kind.size:
            return _("Reserve %(number)s") % {"number": place - self.kind.size}
        return _("Name and surname") if self.kind.is_individual else _("Player %(number)s") % {"number": place}


def _text(label: Any, *, required: bool = False) -> forms.CharField:
    return forms.CharField(label=label, required=required, max_length=limits.NAME_LENGTH)
