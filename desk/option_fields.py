"""The form fields by which a tournament overrides the options of its rules. An empty field leaves an option alone."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

import domino
from common.fields import NumbersField
from tournaments import limits
from tournaments.variants import BONUS_LABELS, tiles_with

AS_THE_RULES = _("As the rules say")
YES_OR_NO = {True: _("Yes"), False: _("No")}
TO_THE_RIGHT = _("The seat to the right of the last opener")


def _one_of(label: Any, choices: dict[Any, Any], help_text: Any = "") -> forms.Field:
    values = {str(value): value for value in choices}
    return forms.TypedChoiceField(
        label=label,
        required=False,
        choices=[("", AS_THE_RULES), *((str(value), text) for value, text in choices.items())],
        coerce=values.get,
        empty_value=None,
        help_text=help_text,
    )


def _points(label: Any, help_text: Any) -> forms.Field:
    widget = forms.NumberInput({"placeholder": AS_THE_RULES})
    return forms.IntegerField(label=label, required=False, min_value=0, widget=widget, help_text=help_text)


def play_fields() -> dict[str, forms.Field]:
    return {
        "highest": _one_of(_("Set of tiles"), {6: _("Double-six"), 9: _("Double-nine")}),
        "count": _one_of(
            _("The winners score"), {"opponents": _("The opponents' pips"), "all": _("The pips of all four")}
        ),
        "block": _one_of(
            _("A block is won by"),
            {
                "pair": _("The lighter pair"),
                "blocker_vs_next": _("The lighter of the blocker and the next player"),
                "lightest_player": _("The lightest player's pair"),
            },
        ),
        "tied_block": _one_of(
            _("A level block goes to"),
            {"void": _("Nobody"), "blocker": _("The blocker's pair"), "opener": _("The opener's pair")},
        ),
        "first_opener": _one_of(
            _("Who opens the game"), {"double_six": _("The double six"), "draw": _("The heaviest tile drawn")}
        ),
        "after_win": _one_of(
            _("Who opens after a win"),
            {"winners": _("Either winner"), "right": TO_THE_RIGHT, "last": _("The player who went out")},
        ),
        "after_tie": _one_of(
            _("Who opens after a tie"),
            {"same_side": _("The same pair"), "other_side": _("The other pair"), "right": TO_THE_RIGHT},
        ),
        "round_to": _one_of(_("Round the pips to tens"), {10: _("Yes"), 1: _("No")}, _("Bonuses are never rounded.")),
        "rounding": _one_of(_("Rounding"), {"nearest": _("To the nearest"), "up": _("Up")}),
        "pips_per_point": _one_of(
            _("Pips for one point"), {1: "1", 10: "10"}, _("10 where clubs score in tens; lower the target to match.")
        ),
        "redeal_doubles": _one_of(
            _("Doubles for a new deal"),
            {0: _("Never")} | {n: str(n) for n in range(3, 11)},
            _("A player dealt this many may ask for a new deal."),
        ),
    }


def bonus_fields() -> dict[str, forms.Field]:
    paid_for = {
        "pass_around": _("For making the other three pass and playing again. 0 is no bonus."),
        "opening_pass": _("For an opening that the next player cannot follow."),
        "capicua": _("For going out with a tile that fits both ends."),
        "chuchazo": _("For going out with the double blank."),
        "forced_pass": _("Each time that an opponent passes on your tile."),
    }
    return {kind: _points(BONUS_LABELS[kind], help_text) for kind, help_text in paid_for.items()} | {
        "first_forced_pass": _points(_("First forced pass"), _("Paid in its place for a game's first one.")),
        "capicua_equal_ends": _one_of(_("Capicúa on equal ends"), YES_OR_NO),
        "early_hand": NumbersField(
            label=_("Early hands, in order"),
            required=False,
            widget=forms.TextInput({"placeholder": AS_THE_RULES}),
            help_text=_("For going out in hand 1, hand 2 and so on: 100, 75, 50."),
        ),
        "early_hand_on_block": _one_of(_("Early hand after a block"), YES_OR_NO),
    }


def option_fields() -> dict[str, forms.Field]:
    target = forms.IntegerField(label=_("Games are played to"), required=False, min_value=1, max_value=limits.TARGET)
    target.widget.attrs["placeholder"] = AS_THE_RULES
    return {"target": target} | play_fields() | bonus_fields()


def overrides_of(preset: str, options: dict[str, Any]) -> dict[str, Any]:
    usual = domino.PRESETS[preset].options()
    overrides = {name: value for name, value in options.items() if value != usual[name]}
    # An empty field would mean the preset's list.
    return overrides | ({"early_hand": [0]} if overrides.get("early_hand") == [] else {})


def overrides_in(data: dict[str, Any]) -> dict[str, Any]:
    """Reads the options from a form's cleaned data, and adds those that follow from those typed."""
    overrides = {name: data[name] for name in option_fields() if data.get(name) is not None}
    if "highest" in overrides:
        overrides["tiles"] = tiles_with(overrides["highest"])
    if overrides.get("pips_per_point") == 10:
        overrides.setdefault("round_to", 10)
    if overrides.get("early_hand") == [0]:
        overrides["early_hand"] = []
    return overrides


def option_in_words(field: forms.Field, value: Any) -> str:
    if isinstance(field, forms.ChoiceField):
        return str(dict(field.choices).get(str(value), value))  # type: ignore[arg-type]
    return str(field.prepare_value(value) or 0)


def meanings_of_empty() -> dict[str, dict[str, str]]:
    """Says, for each preset, what each option's field stands for while it is empty."""
    fields = option_fields()
    return {
        preset: {
            name: _("%(value)s (by the rules)") % {"value": option_in_words(fields[name], value)}
            for name, value in rules.options().items()
            if name in fields
        }
        for preset, rules in domino.PRESETS.items()
    }
