"""Takes the marks off a line of a chat: its number or bullet, its bold, its strike-through and its emoji."""

import re

from files.reading.chat.lines import ChatLine
from files.reading.names import sure_names
from files.reading.notes import CROSSED, EMOJI

NUMBER = re.compile(
    r"(?:#|[nN][º°] ?)?\(?(\d{1,4})(?:(?:\ufe0f?\u20e3\d?)+|\.?[ºª°]?\.?[.):,-]+(?!\d)|[ºª°]| [-–.)]) ?"
)
BARE_NUMBER = re.compile(r"#?(\d{1,4}) (?=\D)")
# The team's number in “2.1 Ana Gil”.
OUTLINE = re.compile(r"^\d{1,3}\.(?=\d\d?[.)]? \D)")
BULLET = re.compile(rf"(?:[-–—•·{EMOJI}] ?)+|[*+>] |[a-h]\) ")
EMPHASIS = re.compile(r"[*_]{1,2}([^*_]+)[*_]{1,2}(\W{0,4}| ?[(–-].*)|#{1,4} (.+)")
STRUCK = re.compile(r"~+([^~]+)~+")
PICTURES = re.compile(rf" ?[{EMOJI}][ {EMOJI}]*")


def mark_bare_numbers(lines: list[ChatLine]) -> None:
    """“5 Estrellas” is a name, unless the line above has a 4 or the line below a 6."""
    for line in lines:
        line.text = OUTLINE.sub("", line.text)
    starts = (BARE_NUMBER.match(line.text) or NUMBER.match(line.text) for line in lines)
    numbers = {at: int(start[1]) for at, start in enumerate(starts) if start}
    for at, number in numbers.items():
        counted = numbers.get(at - 1) == number - 1 or numbers.get(at + 1) == number + 1
        if counted and not NUMBER.match(lines[at].text):
            lines[at].text = lines[at].text.replace(" ", ". ", 1)


def take_marks(line: ChatLine) -> None:
    text = line.text.replace("🔟", "10.")
    if struck := STRUCK.findall(text):
        rest = " ".join(STRUCK.sub("", text).split())
        line.is_struck = not any(any(map(str.isalpha, name.text)) for name in sure_names(_without_pictures(rest)))
        text = text.replace("~", "") if line.is_struck else rest
        line.note = "" if line.is_struck else " ".join(f"~{one}~" for one in struck)
    line.note += "".join(CROSSED.findall(text))
    # A number may stand inside the bold, or before it.
    for _pass in range(2):
        if bullet := BULLET.match(text):
            line.bulleted, text = True, text[bullet.end() :]
        if line.number is None and (number := NUMBER.match(text)):
            line.number, text = int(number[1]), text[number.end() :]
        if emphasis := EMPHASIS.fullmatch(text):
            text = (emphasis[3] or emphasis[1] + emphasis[2]).strip()
            line.stands_out = bool(NUMBER.sub("", emphasis[3] or emphasis[1]))
    line.text = _without_pictures(text.replace("*", ""))


def _without_pictures(text: str) -> str:
    """An emoji between two words parts them."""
    parts = [part for part in PICTURES.split(text) if part]
    return re.sub(r" ; (?=(?:y|e|con|and|i) |[-–(/,:])|(?<=[:,/-]) ; ", " ", " ; ".join(parts)).strip()
