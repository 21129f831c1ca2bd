"""Finds the rows of a table that hold no entry: notes, club headings, a waiting list, and a form's earlier answers."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from django.utils.translation import gettext as _

from files.reading import doubt_words, list_words
from files.reading.cells import Row
from files.reading.notes import is_a_club, name_and_note, says_gone
from files.reading.roster_columns import OF_PLAYERS, Column, places
from files.reading.roster_lines import UNUSED, Meaning, Mends
from files.reading.roster_teams import Drafts

TIMESTAMP = re.compile(r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4},? \d\d?:\d\d")

# A row's meaning, and the note on it.
Account = tuple[Meaning, str]


def unused_rows(rows: Sequence[Row], columns: Sequence[Column], drafts: Drafts, mends: Mends) -> dict[int, Account]:
    unused: dict[int, Account] = {}
    heading, aside = "", places(columns, Column.IGNORED)
    may_have_club_headings = drafts.size == 1 and len(columns) > 1 and not places(columns, Column.TEAM, Column.CLUB)
    for row, below in zip_longest(rows, rows[1:]):
        text = row.text
        if mend := mends.get(row.number):
            if mend.meaning in UNUSED or (mend.meaning is Meaning.CLUB and drafts.size == 1):
                unused[row.number] = mend.meaning, ""
        elif row.filled == 1 and may_have_club_headings and is_a_club(text):
            unused[row.number] = Meaning.CLUB, ""
            drafts.doubt(row.number, doubt_words.taken_for_a_club(text, text))
        elif row.filled == 1 and _is_a_note(text, row, below, columns):
            unused[row.number] = Meaning.NOTE, ""
            drafts.doubt(row.number, doubt_words.taken_for_a_note(text))
            heading = text if says_gone(text) and text.count(" ") < 4 else ""
        elif any(row.at(at) in list_words.WITHDRAWN for at in aside):
            unused[row.number] = Meaning.LEFT_OUT, _("Its note says so.")
            drafts.doubt(row.number, doubt_words.is_left_out(text, unused[row.number][1]))
        elif heading:
            unused[row.number] = Meaning.LEFT_OUT, doubt_words.stands_under(heading)
            drafts.doubt(row.number, doubt_words.is_left_out(text, unused[row.number][1]))
    return unused


def _is_a_note(cell: str, row: Row, below: Row | None, columns: Sequence[Column]) -> bool:
    """Judges a row that has this one cell."""
    if OF_PLAYERS.isdisjoint(columns) or not any(map(str.isalpha, cell)):
        return False
    team = next(iter(places(columns, Column.TEAM)), None)
    if any(map(row.at, places(columns, Column.IGNORED))) or list_words.WAITING.are_in(cell.partition("(")[0]):
        return True
    if team is not None and (not row.at(team) or (below and below.at(team) in ("", cell))):
        return False
    name = name_and_note(cell, any_brackets=False).text
    return list_words.TALK.are_in(name) or list_words.TITLE.are_in(name)


def has_times(rows: Sequence[Row]) -> bool:
    """Tells a form's export, in which each answer has its time."""
    return bool(rows) and any(map(TIMESTAMP.match, rows[0].cells))


def earlier_answers(entries: Sequence[tuple[int, str]], drafts: Drafts, mends: Mends) -> dict[int, Account]:
    """Who answers a form twice means the later answer. `entries` has each row's number, and who answered in it."""
    latest = {who.casefold(): row for row, who in entries}
    earlier: dict[int, Account] = {}
    for row, who in entries:
        if who and latest[who.casefold()] != row and row not in mends:
            earlier[row] = Meaning.LEFT_OUT, _("Row %(row)d is a later answer.") % {"row": latest[who.casefold()]}
            drafts.doubt(row, doubt_words.is_left_out(who, earlier[row][1]))
    return earlier
