"""What was made of each line of a list, and what a director says that it should be."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from common.refusals import Refusal
from files.reading.cells import tidy


class Meaning(StrEnum):
    TEAM = "team"
    # The line's players begin an entry that has no name of its own, as most pairs have none.
    ENTRY = "entry"
    PLAYER = "player"
    RESERVE = "reserve"
    CLUB = "club"
    NOTE = "note"
    LEFT_OUT = "left_out"

    def label(self, size: int | None) -> str:
        """`size` is the number of players that the event expects of an entry."""
        if self is Meaning.TEAM:
            return _("Name of the pair") if size == 2 else _("Team")
        if self is Meaning.ENTRY:
            return _("Pair") if size == 2 else _("Team with no name")
        return {
            Meaning.PLAYER: _("Player"),
            Meaning.RESERVE: _("Reserve"),
            Meaning.CLUB: _("Club"),
            Meaning.NOTE: pgettext("a line of a list", "Note"),
            Meaning.LEFT_OUT: pgettext("a line of a list", "Left out"),
        }[self]


UNUSED = (Meaning.NOTE, Meaning.LEFT_OUT)


class Line(NamedTuple):
    row: int
    source: str
    meaning: Meaning
    # What was read, by column, as a director would edit it. A line of a chat has one column.
    cells: Mapping[int, str]
    # What stood beside the names, or why the line is left out.
    note: str = ""


@dataclass(frozen=True, slots=True)
class Mend:
    """Holds a director's word on one line: its meaning, and the cells that were typed over."""

    meaning: Meaning
    cells: Mapping[int, str] = field(default_factory=dict)


Mends = Mapping[int, Mend]


def mends_from(given: Iterable[str]) -> dict[int, Mend]:
    """Reads the API's and the command's `ROW:MEANING` or `ROW:MEANING:TEXT`, where bars part a table's cells."""
    mends = {}
    for one in given:
        row, meaning, text = [*one.split(":", 2), "", ""][:3]
        if not (row.isdecimal() and len(row) < 10 and meaning in set(Meaning)):
            message = _("“%(given)s” should be a row's number, a colon and one of these: %(meanings)s.")
            raise Refusal(message % {"given": one[:40], "meanings": ", ".join(Meaning)}, field="line")
        mends[int(row)] = Mend(Meaning(meaning), dict(enumerate(map(tidy, text.split("|")))) if text else {})
    return mends
