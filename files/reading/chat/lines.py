"""Holds the parts of one line of a chat, as the steps of the reader find them."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from files.reading.notes import Name
from files.reading.roster_lines import Meaning


class Talk(IntEnum):
    """Says whether a line is conversation, and so no part of the list."""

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
    # It begins a paragraph or a message.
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
    # “Gil, Ana y Luis Paz” is parted only where that is sure for `names`, and wherever it can be for the other.
    names: list[Name] = field(default_factory=list)
    possible_names: list[Name] = field(default_factory=list)
    # Those that follow “Suplente:” at its end.
    reserves: list[Name] = field(default_factory=list)
    talk: Talk = Talk.NO
    is_reserve: bool = False
    why_left_out: str = ""
    # Why a person should look at it.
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
    # A director typed it, so it is taken as it stands.
    is_typed: bool = False
