"""Entering a hand or a final score on a page. A form asks for what the game's rules need, and no more."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

import domino
from common.edit_forms import EditForm
from common.forms import refusals_on
from common.sendings import Attempt
from gameplay.hands import HandEntry, Rare
from gameplay.models import Ends, FinalScore, Game, Hand, Penalty, Sides
from gameplay.penalties import PenaltyEntry, usual_penalties
from gameplay.results import ResultEntry
from tournaments import limits
from tournaments.changes import saving
from tournaments.choices import Absent
from tournaments.variants import BONUS_LABELS

MOST_OF_ONE_BONUS = 60


def number_field(label: Any, most: int = limits.POINTS) -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric"})
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=most, widget=widget)


def _entry_key(form: forms.BaseForm) -> str:
    """A page's own key would swallow other values sent after Back. It is needed only where no token stops a repeat."""
    return secrets.token_hex() if Attempt.current.get() else str(form.cleaned_data["key"])


class RecordField(forms.JSONField):
    def prepare_value(self, value: Any) -> Any:
        # Django would fill the empty box with the word null.
        return "" if value is None else super().prepare_value(value)


def check_not_both(absent: bool, scores: Iterable[forms.BoundField]) -> None:
    """A walkover has no score of its own, so scores that were typed beside one would be dropped."""
    if absent and any(score.data not in (None, "") and str(score.data) != str(score.initial) for score in scores):
        raise forms.ValidationError(_("There are scores, and also a pair that did not come. Take one of the two out."))


class EntryForm(EditForm, forms.Form):
    """Asks once about a rare figure: the same figures sent a second time are taken as meant."""

    reason = forms.CharField(label=_("Reason for the change"), required=False, max_length=limits.REASON_LENGTH)
    time_up = forms.BooleanField(required=False)
    question = ""
    merges = False

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(**options)
        self.game = game
        self.teams = {Sides.HOME: str(game.match.home_side), Sides.AWAY: str(game.match.away_side)}

    @property
    def figures(self) -> str:
        return ",".join(str(value) for value in self.cleaned_data.values() if type(value) is int)

    @property
    def unasked(self) -> bool:
        return self.data.get("meant") != self.figures

    @contextmanager
    def sending(self) -> Iterator[None]:
        with refusals_on(self):
            try:
                with saving(self, self.game.tournament.pk):
                    yield
            except Rare as rare:
                self.question = rare.message


class ResultForm(EntryForm):
    prefix = "result"

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(game, **options)
        self.fields |= {str(side): number_field(team) for side, team in self.teams.items()}
        self.fields["time_up"].label = _("The clock ended the game")
        self.fields["absent"] = forms.ChoiceField(
            label=_("Who did not come?"), required=False, choices=[("", _("Both pairs came")), *Absent.choices]
        )

    def stored(self) -> dict[str, Any]:
        game = Game.objects.filter(pk=self.game.pk).first() or self.game
        final = FinalScore.objects.current().filter(game=game).first()
        home, away = game.score if game.finished and not game.absent else (None, None)
        return {"home": home, "away": away, "time_up": bool(final and final.time_up), "absent": final and final.absent}

    @property
    def clears(self) -> bool:
        return "clear_result" in self.data

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        scores = [data.get(side) for side in Sides]
        if not (self.errors or self.clears or data["absent"]) and None in scores:
            raise forms.ValidationError(_("Type both scores."))
        check_not_both(bool(data.get("absent")) and not self.clears, (self[side] for side in Sides))
        data["score"] = None if data.get("absent") else scores
        return data

    def entry(self) -> ResultEntry:
        data = self.cleaned_data
        return ResultEntry(data["score"], data["time_up"], data["absent"], ask_if_rare=self.unasked)


class HandForm(EntryForm):
    prefix = "hand"

    key = forms.CharField(widget=forms.HiddenInput, initial=secrets.token_hex, max_length=200)
    number = forms.IntegerField(widget=forms.HiddenInput, min_value=1)
    end = forms.ChoiceField(label=_("How it ended"), choices=Ends, initial=Ends.DOMINO, widget=forms.RadioSelect)
    points = number_field(_("Or the points on the sheet, before bonuses"))
    record = RecordField(label=_("Or the hand's record, as JSON"), required=False, widget=forms.Textarea({"rows": 3}))

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(game, **options)
        self.needs = domino.needs(game.match.round.game_rules)
        self.fields["time_up"].label = _("Time ran out during this hand")
        self.fields["winner"] = forms.ChoiceField(
            label=_("Winners"),
            required=False,
            choices=[*self.teams.items(), ("", _("Let a block's pips decide"))],
            # None of the choices. With no value, Django would tick the empty one.
            initial="unchosen",
            widget=forms.RadioSelect,
        )
        self.fields |= {f"pips_{side}": number_field(team) for side, team in self.teams.items()}
        seats = [(seat, self._who_sits(seat)) for seat in range(4)]
        self.fields |= {f"pips_{seat}": number_field(name) for seat, name in seats}
        for name, label in ("last", _("Who laid the last tile")), ("opener", _("Who opened")):
            self.fields[name] = forms.TypedChoiceField(
                label=label, required=False, choices=[("", "—"), *seats], coerce=int, empty_value=None
            )
        for kind in self.needs.bonuses:
            for side, team in self.teams.items():
                self.fields[f"{kind}_{side}"] = number_field(f"{BONUS_LABELS[kind]}: {team}", MOST_OF_ONE_BONUS)

    def stored(self) -> dict[str, Any]:
        """A new hand edits nothing: its number says which sheet it was typed on."""
        return {}

    def _who_sits(self, seat: int) -> str:
        team = self.teams[Sides.AWAY if seat % 2 else Sides.HOME]
        return str(self.game.seats[seat] or f"{team} ({seat // 2 + 1})")

    @property
    def by_seat(self) -> bool:
        """Says whether pips are asked by player: the rules need that, or the hand being corrected has them so."""
        return bool(self.needs.four_hands) or "pips_0" in self.initial

    def pair_fields(self) -> list[forms.BoundField]:
        return [self[f"pips_{side}"] for side in Sides]

    def seat_fields(self) -> list[forms.BoundField]:
        return [self[f"pips_{seat}"] for seat in range(4)]

    def asked_seats(self) -> list[forms.BoundField]:
        return [self[name] for name in ("last", "opener") if getattr(self.needs, name) or name in self.initial]

    def bonus_fields(self) -> list[forms.BoundField]:
        return [self[f"{kind}_{side}"] for kind in self.needs.bonuses for side in Sides]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        typed = [[data.get(field.name) for field in fields] for fields in (self.seat_fields(), self.pair_fields())]
        given = [pips for pips in typed if any(count is not None for count in pips)]
        if len(given) > 1:
            raise forms.ValidationError(_("Give the pips by pair or by player, not both."))
        data["pips"] = given[0] if given else None
        if given and None in given[0]:
            raise forms.ValidationError(_("Type every count of pips, 0 too."))
        if data.get("record") and "record" in self.initial and (given or data.get("points") is not None):
            data["record"] = None
        return data

    def entry(self) -> HandEntry:
        data = self.cleaned_data
        bonuses = [
            {"kind": kind.value, "side": side.value}
            for kind in self.needs.bonuses
            for side in Sides
            for _time in range(data[f"{kind}_{side}"] or 0)
        ]
        told = {name: data[name] for name in ("end", "pips", "points", "last", "opener")}
        told |= {"winner": data["winner"] or None, "bonuses": bonuses}
        if data["record"]:
            told = {"record": data["record"]}
        return HandEntry(data["number"], told, _entry_key(self), data["time_up"], ask_if_rare=self.unasked)


class CorrectionForm(HandForm):
    def __init__(self, game: Game, hand: Hand, **options: Any) -> None:
        super().__init__(game, initial=as_typed(hand), **options)
        self.hand = hand

    def stored(self) -> dict[str, Any]:
        now = Hand.objects.current().filter(game=self.game, number=self.hand.number).first() or self.hand
        typed = as_typed(now)
        return {name: typed.get(name) for name in self.fields if name not in ("key", "number", "reason")}


def as_typed(hand: Hand) -> dict[str, Any]:
    """Returns the initial values of the form that corrects this hand."""
    entry = hand.entry
    pips = entry.get("pips", ())
    places = Sides.values if len(pips) == len(Sides) else range(len(pips))
    return {
        **entry,
        **{f"pips_{place}": count for place, count in zip(places, pips, strict=True)},
        **Counter(f"{bonus['kind']}_{bonus['side']}" for bonus in entry.get("bonuses", ())),
        "number": hand.number,
        "end": hand.end,
        "winner": entry.get("winner", ""),
        "time_up": hand.time_up,
    }


class PenaltyForm(forms.Form):
    prefix = "penalty"

    key = forms.CharField(widget=forms.HiddenInput, initial=secrets.token_hex, max_length=200)
    against = forms.ChoiceField(label=_("Pair at fault"), widget=forms.RadioSelect)
    points = number_field(_("Points for their opponents"), limits.TARGET)
    card = forms.ChoiceField(label=_("Card"), required=False, choices=[("", _("No card")), *Penalty.Card.choices])
    seat = forms.TypedChoiceField(label=_("Player"), required=False, coerce=int, empty_value=None)
    reason = forms.CharField(label=_("Reason"), max_length=limits.REASON_LENGTH)

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(**options)
        fields: dict[str, Any] = self.fields
        fields["against"].choices = [(side, str(getattr(game.match, side))) for side in Sides.values]
        fields["seat"].choices = [
            ("", "—"),
            *((seat, str(game.seats[seat])) for seat in (0, 2, 1, 3) if game.seats[seat]),
        ]
        light, heavy = usual_penalties(game)
        fields["points"].help_text = _("Usually %(light)s or %(heavy)s.") % {"light": light, "heavy": heavy}

    def entry(self) -> PenaltyEntry:
        data = self.cleaned_data
        return PenaltyEntry(
            data["against"], data["points"] or 0, data["reason"], data["card"], data["seat"], _entry_key(self)
        )
