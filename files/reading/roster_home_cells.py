"""Gives a team of a roster the venue, the day and the time that its rows hold."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from files.reading.cells import Row
from files.reading.faults import excerpt
from files.reading.names import key_as_read
from files.reading.roster_columns import Column
from files.reading.roster_home import when_in
from files.reading.roster_teams import Draft, Drafts
from files.reading.vocabulary import PLACEHOLDERS

HOME_COLUMNS = (Column.VENUE, Column.DAY, Column.TIME)


def read_home(team: Draft, row: Row, columns: Sequence[Column], drafts: Drafts) -> None:
    """A cell that cannot be read is doubted and left out, since the team can be entered without it."""
    for at, kind in enumerate(columns):
        if kind not in HOME_COLUMNS or (cell := row.at(at)) in ("", *PLACEHOLDERS):
            continue
        about = {"value": excerpt(cell), "team": excerpt(team.name)}
        if (told := _told(kind, cell)) is None:
            drafts.doubt(row.number, _("“%(value)s” is not one day of the week or one time, and is left out.") % about)
            continue
        is_new = any(getattr(team.home, name) in (None, "") for name in told)
        if any(_differs(getattr(team.home, name), value) for name, value in told.items()):
            drafts.doubt(row.number, _("“%(value)s” is left out: “%(team)s” has another above it.") % about)
        elif is_new:
            team.home = replace(team.home, **told)
            if kind is not Column.VENUE and (when := when_in(cell)) and when.may_be_evening:
                drafts.doubt(row.number, _("“%(value)s” was taken for a time in the morning.") % about)


def _told(kind: Column, cell: str) -> dict[str, Any] | None:
    if kind is Column.VENUE:
        return {"venue": cell}
    when = when_in(cell)
    # A number alone under “Day” is no hour.
    if when is None or (kind is Column.DAY and when.day is None):
        return None
    return {name: value for name, value in (("day", when.day), ("at", when.at)) if value is not None}


def _differs(known: object, told: object) -> bool:
    return known not in (None, "") and key_as_read(str(known)) != key_as_read(str(told))
