"""Why a pairing was made: a code and numbers that can be stored, and the sentence that they stand for."""

from enum import StrEnum
from typing import Any

from django.utils.translation import gettext_lazy as _

Why = dict[str, Any]


class Reason(StrEnum):
    """The values are stored, so they never change."""

    BY_HAND = "by_hand"
    SCHEDULE = "schedule"
    SCHEDULE_BYE = "schedule_bye"
    OWED = "owed"
    NONE_OWED = "none_owed"


SENTENCES = {
    Reason.BY_HAND: _("The director made this pairing."),
    Reason.SCHEDULE: _("The round robin's schedule has these teams meet in its round %(round)d."),
    Reason.SCHEDULE_BYE: _("The number of teams is odd, and it is this team's turn to rest."),
    Reason.OWED: _("Earlier rounds left the schedule, and these teams still had to meet."),
    Reason.NONE_OWED: _("No team that this one still has to meet is free in this round."),
}


def because(reason: Reason, **numbers: int) -> Why:
    return {"code": reason.value, **numbers}


BY_HAND = because(Reason.BY_HAND)


def explain(why: Why | None) -> str:
    """The reason in the reader's language; empty if none was stored, or one that this release cannot read."""
    if not why:
        return ""
    try:
        return str(SENTENCES[Reason(why["code"])]) % why
    except (KeyError, TypeError, ValueError):
        return ""
