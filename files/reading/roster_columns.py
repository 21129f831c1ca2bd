"""Says what a column of a roster can hold, and which columns make up each player of a row."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.reading.cells import Row, words
from files.reading.vocabulary import HEADING_WORDS

LETTERED = {"a": 1, "b": 2, "c": 3, "d": 4, "e": 5, "f": 6, "i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6}
NUMBERED = re.compile(r"(?:p )?(\d{1,6})(?: 0+| a| ra| da| st| nd| rd| th)?")


class Column(StrEnum):
    IGNORED = "ignored"
    TEAM = "team"
    PLAYER = "player"
    PLAYERS = "players"
    FIRST_NAME = "first_name"
    SURNAME = "surname"
    RESERVE = "reserve"
    PAIR = "pair"
    ORDER = "order"
    LICENCE = "licence"
    CLUB = "club"
    TAGS = "tags"
    TEAM_TAGS = "team_tags"
    VENUE = "venue"
    DAY = "day"
    TIME = "time"
    WHOLE_TEAM = "whole_team"

    @property
    def label(self) -> str:
        return {
            Column.IGNORED: _("Leave out"),
            Column.TEAM: _("Team"),
            Column.PLAYER: _("Player"),
            Column.PLAYERS: _("Several players"),
            Column.FIRST_NAME: _("First name"),
            Column.SURNAME: _("Surname"),
            Column.RESERVE: _("Reserve"),
            Column.PAIR: _("Pair number"),
            Column.ORDER: _("Order in the team"),
            Column.LICENCE: _("Licence"),
            Column.CLUB: _("Club"),
            Column.TAGS: _("Player’s tags"),
            Column.TEAM_TAGS: _("Team’s tags"),
            Column.VENUE: _("Venue"),
            Column.DAY: _("Usual day"),
            Column.TIME: _("Usual time"),
            Column.WHOLE_TEAM: _("A team, with its name at the top"),
        }[self]


OF_PLAYERS = frozenset({Column.PLAYER, Column.PLAYERS, Column.FIRST_NAME, Column.SURNAME, Column.RESERVE})


class UnclearColumns(Refusal):
    """The director has to say which column is which.

    `rows` are the file's first, each as wide as `guess`; `first_row` is the number of the one where the teams seem to
    start. Both guesses are fit to be passed to `read_roster`.
    """

    def __init__(self, message: str, rows: Iterable[Row], guess: Iterable[Column], first_row: int) -> None:
        super().__init__(message, code="unclear_columns", field="file")
        self.guess = tuple(guess)
        self.rows = tuple(Row(row.number, [row.at(index) for index in range(len(self.guess))]) for row in rows)
        self.first_row = first_row


@dataclass(frozen=True, slots=True)
class Slot:
    """Holds the columns of one player."""

    kind: Column
    name: tuple[int, ...]
    licence: int | None
    tags: tuple[int, ...]


def places(columns: Sequence[Column], *kinds: Column) -> list[int]:
    return [index for index, column in enumerate(columns) if column in kinds]


def ordinal(cell: str) -> int | None:
    """Reads 2 from “2”, “2ª”, “Pareja 2”, “B” or “II”."""
    if not cell:
        return None
    rest = " ".join(word for word in words(cell[:30]) if HEADING_WORDS.get(word) not in ("pair", "player"))
    number = NUMBERED.fullmatch(rest)
    return int(number[1]) if number else LETTERED.get(rest)


def contradiction(columns: Sequence[Column], size: int | None) -> str | None:
    """Says why no roster can be read by these columns."""
    if Column.WHOLE_TEAM in columns:
        return None
    for kind in (Column.TEAM, Column.PAIR, Column.ORDER, Column.CLUB, Column.VENUE):
        if columns.count(kind) > 1:
            return _("More than one column is “%(column)s”.") % {"column": kind.label}
    firsts, surnames = len(_first_names(columns)), columns.count(Column.SURNAME)
    if firsts and surnames % firsts:
        return _("The columns of first names and of surnames do not match.")
    seats = len(_names(columns)) - columns.count(Column.RESERVE)
    is_a_pair = seats == 2 or (seats == 1 and (Column.PLAYERS in columns or Column.PAIR in columns))
    if Column.TEAM not in columns and not (is_a_pair or (size == 1 and seats)):
        return _("No column names the team.")
    return None


def slots(columns: Sequence[Column], ranks: dict[int, tuple[int, ...]]) -> list[Slot]:
    """Returns a row's players in order. `ranks` are the numbers in the headings, as in “Player 2”."""

    def ranked(indexes: list[int]) -> list[int]:
        numbered = len({ranks[index] for index in indexes if ranks.get(index)}) == len(indexes)
        return sorted(indexes, key=ranks.__getitem__) if numbered else indexes

    names = _names(columns)
    reserves = places(columns, Column.RESERVE)
    names = ranked([index for index in names if index not in reserves]) + ranked(reserves)
    firsts = ranked(_first_names(columns))
    surnames = ranked(places(columns, Column.SURNAME))
    each = len(surnames) // len(firsts) if firsts else 0
    family = {first: surnames[at * each : (at + 1) * each] for at, first in enumerate(firsts)}
    if not firsts and surnames:
        family = {min(surnames): sorted(surnames)[1:]}
    # A column that marks reserves with a cross is no second player.
    owners = names[:1] if len(names) - len(reserves) == 1 else names
    licences = _owned(ranked(places(columns, Column.LICENCE)), owners)
    tags = _owned(ranked(places(columns, Column.TAGS)), owners)
    return [
        Slot(columns[at], (at, *family.get(at, ())), next(iter(licences.get(at, ())), None), tuple(tags.get(at, ())))
        for at in names
    ]


def _first_names(columns: Sequence[Column]) -> list[int]:
    if Column.SURNAME not in columns:
        return []
    return places(columns, Column.FIRST_NAME) or places(columns, Column.PLAYER)


def _names(columns: Sequence[Column]) -> list[int]:
    """Returns the column in which each player's name starts."""
    names = places(columns, Column.PLAYER, Column.PLAYERS, Column.FIRST_NAME, Column.RESERVE)
    return names if _first_names(columns) else sorted(names + places(columns, Column.SURNAME)[:1])


def _owned(details: list[int], names: list[int]) -> dict[int, list[int]]:
    """Says whose each column of licences or tags is. One column for several players is nobody's."""
    if len(names) == 1:
        return {names[0]: details}
    return {name: [detail] for name, detail in zip(names, details, strict=False)} if len(details) > 1 else {}
