"""Holds the parts of one line of a chat, as the steps of the reader find them."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from files.reading.notes import Name
from files.reading.roster_lines import Meaning


class Talk(IntEnum):
    NO = 0
    MAYBE = 1
    SURELY = 2


@dataclass(slots=True)
class ChatLine:
    row: int
    source: str
    # The source without its sender, and then without its marks, its label and its title.
    said: str
    text: str
    after_gap: bool
    starts_message: bool
    number: int | None = None
    bulleted: bool = False
    # It is in bold, or ends in a colon.
    stands_out: bool = False
    # What the word before a colon says that the rest is: one of `LABELS`.
    label: str = ""
    # The name that stands before the line's players.
    title: str = ""
    # What is said about the whole line.
    note: str = ""
    # Its names where they are surely parted, and wherever they may be.
    names: list[Name] = field(default_factory=list)
    most_names: list[Name] = field(default_factory=list)
    # Those that follow “Suplente:” at its end.
    reserves: list[Name] = field(default_factory=list)
    talk: Talk = Talk.NO
    is_reserve: bool = False
    # Why it is left out, and why a person should look at it.
    out: str = ""
    doubt: str = ""
    is_struck: bool = False

    @property
    def is_marked(self) -> bool:
        return self.bulleted or self.number is not None

    @property
    def marks(self) -> tuple[bool, bool]:
        return self.bulleted, self.number is not None


class Option(NamedTuple):
    """Holds one thing that a line could mean, and how far its look speaks against that."""

    meaning: Meaning
    cost: float
    # A team's or a club's name.
    title: Name = Name("")
    names: tuple[Name, ...] = ()
    # An individual's own club.
    club: str = ""
    is_typed: bool = False
