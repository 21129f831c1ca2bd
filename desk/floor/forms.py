"""The forms of the floor: which game is meant, the clock, and a referee's tables."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.edit_forms import EditForm
from desk.floor.table_runs import TablesField, as_runs
from gameplay.models import Game
from tournaments import limits
from tournaments.models import GAME_TEAMS, Role, Tournament


def counted_from_one(label: Any, most: int, **options: Any) -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric"})
    return forms.IntegerField(label=label, min_value=1, max_value=most, widget=widget, **options)


class GamePicker(forms.Form):
    """Names a game as its sheet does. A list would have 540 games to choose from."""

    round = counted_from_one(_("Round"), limits.ROUNDS)
    table = counted_from_one(_("Table"), limits.TABLES)
    rotation = counted_from_one(_("Rotation"), limits.ROTATIONS + 1)
    sitting = counted_from_one(_("Sitting"), limits.TEAMS, required=False)

    def __init__(self, tournament: Tournament, **options: Any) -> None:
        super().__init__(use_required_attribute=False, **options)
        self.tournament = tournament

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        games = Game.objects.filter(
            match__round__tournament=self.tournament,
            match__round__number=data["round"],
            table=data["table"],
            rotation=data["rotation"],
        )
        found = list(games.filter(match__sitting=data["sitting"]) if data["sitting"] else games)
        if not found:
            raise forms.ValidationError(_("The tournament has no such game."))
        if len(found) > 1:
            raise forms.ValidationError({"sitting": _("This table has a game in several sittings. Say which.")})
        return data | {"game": found[0]}


def has_rotations(tournament: Tournament) -> bool:
    """A deciding game is a further rotation, even where a match has only one."""
    deciding = Game.objects.filter(match__round__tournament=tournament, deciding=True)
    return tournament.rotation_count > 1 or deciding.exists()


class SeenField(forms.RegexField):
    """A score as a page showed it: `200:135`."""

    def __init__(self) -> None:
        super().__init__(r"^[0-9]{1,9}:[0-9]{1,9}$", widget=forms.HiddenInput)

    def clean(self, value: Any) -> tuple[int, ...]:
        return tuple(map(int, super().clean(value).split(":")))


class SeenForm(forms.Form):
    """Carries the score beside a button, since the button is meant only for that score."""

    seen = SeenField()
    reason = forms.CharField(label=_("Reason"), required=False, max_length=limits.REASON_LENGTH)


class SwapForm(GamePicker, SeenForm):
    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(game.tournament, **options)
        if game.tournament.is_league:
            # Its pages show no table's number, so a table goes by the home pair that keeps it.
            first = Game.objects.filter(match__round=game.match.round_id, rotation=1).select_related(*GAME_TEAMS)
            pairs = [
                (each.table, _("%(team)s, pair %(pair)s") % {"team": each.match.home_side, "pair": each.home_pair})
                for each in first.order_by("match__sitting", "table")
            ]
            self.fields["table"].label = _("Home pair")
            self.fields["table"].widget = forms.Select(choices=[("", "—"), *pairs])


class WithdrawalForm(forms.Form):
    penalty = forms.IntegerField(min_value=1)
    reason = forms.CharField(label=_("Reason for the change"), required=False, max_length=limits.REASON_LENGTH)


def seen_games(text: str) -> dict[int, tuple[int, int]]:
    """Reads `12:200:135 13:90:210`: games with the scores that a page showed for them."""
    triples = re.findall(r"\b([0-9]{1,18}):([0-9]{1,9}):([0-9]{1,9})\b", text)
    return {int(game): (int(home), int(away)) for game, home, away in triples}


def as_seen(games: Iterable[Game]) -> str:
    return " ".join(f"{game.pk}:{game.home_points}:{game.away_points}" for game in games)


class ClockForm(forms.Form):
    step = forms.ChoiceField(choices=[(name, name) for name in ("start", "pause", "add", "reset")])
    sitting = counted_from_one(_("Sitting"), limits.TEAMS)
    rotation = counted_from_one(_("Rotation"), limits.ROTATIONS + 1)
    minutes = forms.IntegerField(required=False)
    match = forms.IntegerField(required=False, min_value=1)


class RefereeForm(EditForm, forms.Form):
    tables = TablesField(label=_("Tables"), required=False)

    def __init__(self, role: Role, **options: Any) -> None:
        super().__init__(**options)
        self.role = role
        self.fields["tables"].label = str(role.user)

    def stored(self) -> dict[str, Any]:
        role = Role.objects.filter(pk=self.role.pk).first() or self.role
        return {"tables": as_runs(role.tables)}
