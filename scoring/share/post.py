"""A post is plain values, already in the reader's language. Its text and its pictures are made from these alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from django.utils.translation import gettext as _

# More would be too long for one WhatsApp message, and too many pictures for a phone's memory.
MOST_LINES = 240


class Layout(StrEnum):
    TABLE = "table"
    PODIUM = "podium"
    MATCHES = "matches"
    SCORE = "score"


@dataclass(frozen=True)
class Heading:
    name: str
    short: str
    label: str
    leads: bool


@dataclass(frozen=True)
class Placing:
    place: int | None
    name: str
    note: str = ""
    figures: Sequence[str] = ()


@dataclass(frozen=True)
class Meeting:
    """It is a match or a game. A bye has no `away`, and what has not begun has no `score`."""

    home: str
    away: str
    score: tuple[int, int] | None = None
    winner: str = ""
    note: str = ""


@dataclass(frozen=True)
class Section:
    layout: Layout
    title: str
    lines: Sequence[Placing | Meeting]
    headings: Sequence[Heading] = ()


@dataclass(frozen=True)
class Post:
    event: str
    title: str
    subtitle: str
    # Of a public page that shows the same. It holds no id, since a mirror has ids of its own.
    path: str
    sections: Sequence[Section]
    notes: Sequence[str] = ()
    # What the text goes on to tell, and the pictures leave out.
    sequel: Sequence["Post"] = ()

    def shortened(self) -> "Post":
        """Drops the empty sections, and the lines past the limit."""
        sections, room = [], MOST_LINES
        for section in self.sections:
            if lines := section.lines[:room]:
                sections.append(replace(section, lines=lines))
                room -= len(lines)
        total = sum(len(section.lines) for section in self.sections)
        cut = _("Only the first %(shown)s of %(total)s are shown.") % {"shown": MOST_LINES, "total": total}
        return replace(self, sections=sections, notes=[*self.notes, cut] if total > MOST_LINES else self.notes)


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)
