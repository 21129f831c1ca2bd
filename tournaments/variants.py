"""What the pages call the rules engine's presets and bonuses, and what follows from a choice of tiles."""

from typing import Any

from django.utils.translation import gettext_lazy as _

PRESET_LABELS = {
    "internacional": _("Internacional"),
    "federacion": _("Internacional, federation form"),
    "latino": _("Latino"),
    "dominicano": _("Dominican, official"),
    "patio": _("Dominican, patio"),
    "venezolano": _("Venezolano"),
    "ponce": _("Ponce (Doscientos)"),
    "quinientos": _("Quinientos"),
    "cubano": _("Cubano (double-nine)"),
}

BONUS_LABELS = {
    "pass_around": _("Pass around"),
    "opening_pass": _("Pass on the opening"),
    "capicua": _("Capicúa"),
    "chuchazo": _("Chuchazo"),
    "early_hand": _("Early hand"),
    "forced_pass": _("Forced pass"),
}


def tiles_with(highest: Any) -> int:
    return 10 if highest == 9 else 7
