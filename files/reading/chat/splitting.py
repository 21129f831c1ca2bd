"""Takes each line of a chat apart: its sender, its marks, its label, its title and its names."""

import re
from collections.abc import Sequence
from itertools import pairwise

from files.reading import doubt_words
from files.reading.cells import Row
from files.reading.chat.labels import take_label, take_reserves, take_title
from files.reading.chat.lines import ChatLine, Talk
from files.reading.chat.marks import BULLET, EMPHASIS, NUMBER, mark_bare_numbers, take_marks
from files.reading.chat.talk import talk_in
from files.reading.names import ANY_JOINT, as_many_as_may_be, names_in, sure_names
from files.reading.notes import LONGEST_READ

SENDER = re.compile(
    r"\[[\d/.,: -]{8,24}(?:[apAP][. mM]{1,5}[\d/., ]{0,12})?\] [^:]{1,60}: ?"
    r"|[\d/.]{6,10},? [\d:]{4,8}[^:]{0,9} - [^:]{1,60}: ?"
)
FULL_STOP = re.compile(r"(?<=[^\W\d]{3})\.$")
TITLED = re.compile(r"[^\W\d](?::| [-–—]) \w| \([^)]*$")


def text_of(row: Row) -> str:
    """Puts together again a line that was parted at its commas or tabs."""
    return " ".join(", ".join(filter(None, row.cells)).split())


def is_written_as_a_chat(rows: Sequence[Row]) -> bool:
    """Tells a chat with many commas from a table, by marks that tables do not have."""
    firsts = [next(filter(None, row.cells)) for row in rows]
    alone = [first for first, row in zip(firsts, rows, strict=True) if first == text_of(row)]
    items = sum(bool((mark := NUMBER.match(first) or BULLET.match(first)) and first[mark.end() :]) for first in firsts)
    headings = sum(text.endswith(":") or bool(EMPHASIS.fullmatch(text)) for text in alone)
    titles = sum(bool(TITLED.search(first)) and len(row.cells) > 2 for first, row in zip(firsts, rows, strict=True))
    return headings > 1 or 2 * max(items, titles) > len(rows) or any(SENDER.match(text_of(row)) for row in rows)


def lines_of(rows: Sequence[Row], size: int | None = None) -> list[ChatLine]:
    # Some lists have an empty line after every line.
    spacing = min((below.number - row.number for row, below in pairwise(rows)), default=1) if len(rows) > 3 else 1
    lines: list[ChatLine] = []
    for row in rows:
        source = text_of(row)
        sender = SENDER.match(source)
        after_gap = not lines or row.number > lines[-1].row + spacing or bool(sender) or not lines[-1].text
        said = source[sender.end() if sender else 0 :]
        lines.append(
            ChatLine(row.number, source, said, said if len(said) <= LONGEST_READ else "", after_gap, bool(sender))
        )
        if len(said) > LONGEST_READ:
            lines[-1].doubt = doubt_words.taken_for_a_note(said)
    mark_bare_numbers(lines)
    for line in lines:
        take_marks(line)
        take_reserves(line)
        take_label(line)
        take_title(line, has_clubs=size == 1)
        _take_names(line)
        line.talk = talk_in(line)
    unsure = [line for line in lines if line.talk is Talk.MAYBE]
    if len(unsure) > 1 and len(unsure) > sum(line.talk is Talk.NO for line in lines):
        # That is how this list writes its names: “Ana gil”.
        for line in unsure:
            line.talk = Talk.NO
    return lines


def _take_names(line: ChatLine) -> None:
    is_a_list = bool(line.title) or line.label in ("players", "reserve", "pair")
    text = FULL_STOP.sub("", line.text)
    line.names = sure_names(text, commas=is_a_list) + line.reserves
    may_part_further = bool(ANY_JOINT.search(text))
    line.possible_names = (
        names_in(as_many_as_may_be(text), any_brackets=True) + line.reserves if may_part_further else line.names
    )
