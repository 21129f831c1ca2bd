"""Takes each line of a chat apart: its sender, its number or bullet, its label, its title and its names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise

from files.reading import doubt_words, list_words
from files.reading.cells import Row
from files.reading.names import ANY_JOINT, OUTSIDE_BRACKETS, as_many_as_may_be, names_in, several
from files.reading.notes import CROSSED, EMOJI, FIGURES, LONGEST_READ, Name, is_known_note, is_nobody, name_and_note
from files.reading.roster_headings import WORDS, heading_of

SENDER = re.compile(
    r"\[[\d/.,: -]{8,24}(?:[apAP][. mM]{1,5}[\d/., ]{0,12})?\] [^:]{1,60}: ?"
    r"|[\d/.]{6,10},? [\d:]{4,8}[^:]{0,9} - [^:]{1,60}: ?"
)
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
PLAYERS_IN_BRACKETS = re.compile(r"([^()]+) \(([^()]+)\)\W*")
DASH = re.compile(r" [-–—|=] " + OUTSIDE_BRACKETS)
FULL_STOP = re.compile(r"(?<=[^\W\d]{3})\.$")
TITLED = re.compile(r"[^\W\d](?::| [-–—]) \w| \([^)]*$")
WHEN_OR_WHERE = re.compile(r"\d[:/]\d|\d ?(?:[ap]\.? ?m|h)\b|://|^<")
# The pictures that stand before an event's place, day, fee or prize.
NOTICE = re.compile("[📍📌📅📆🗓⏰⌚🕐-🕧💰💵💲💶🏆🥇📞📲📢⚠]")
NUMBERED_LABEL = re.compile(r"([^\W\d]+ (?:#|[nN][º°.o]\.? ?)?\d{1,4})[.)-]* (?=[^\W\d])")
LISTED_RESERVE = re.compile(r"[.,;]? \(?(suplentes?|reservas?|reserves?|rezerw\w+): ?([^()]+)\)?$", re.IGNORECASE)
LABELS = frozenset({"team", "pair", "player", "players", "reserve", "captain", "club"})
FIRST_IN_LABELS = {*WORDS, *list_words.RESERVE.all, *list_words.CAPTAIN.all, "p"}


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
    _mark_bare_numbers(lines)
    for line in lines:
        _take_marks(line)
        _take_reserves(line)
        _take_label(line)
        _take_title(line, has_clubs=size == 1)
        _take_names(line)
        line.talk = _talk_in(line)
    unsure = [line for line in lines if line.talk is Talk.MAYBE]
    if len(unsure) > 1 and len(unsure) > sum(line.talk is Talk.NO for line in lines):
        # That is how this list writes its names: “Ana gil”.
        for line in unsure:
            line.talk = Talk.NO
    return lines


def _mark_bare_numbers(lines: list[ChatLine]) -> None:
    """“5 Estrellas” is a name, unless the line above has a 4 or the line below a 6."""
    for line in lines:
        line.text = OUTLINE.sub("", line.text)
    starts = (BARE_NUMBER.match(line.text) or NUMBER.match(line.text) for line in lines)
    numbers = {at: int(start[1]) for at, start in enumerate(starts) if start}
    for at, number in numbers.items():
        counted = numbers.get(at - 1) == number - 1 or numbers.get(at + 1) == number + 1
        if counted and not NUMBER.match(lines[at].text):
            lines[at].text = lines[at].text.replace(" ", ". ", 1)


def _take_marks(line: ChatLine) -> None:
    text = line.text.replace("🔟", "10.")
    if struck := STRUCK.findall(text):
        rest = " ".join(STRUCK.sub("", text).split())
        line.is_struck = not any(any(map(str.isalpha, name.text)) for name in _sure_names(_without_pictures(rest)))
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


def _take_label(line: ChatLine) -> None:
    """Finds “Suplente” in “Suplente: Pío”, and “Pareja 2” in “Pareja 2 - Ana y Luis”."""
    before, sign, after = _at_the_label(line.text)
    if not sign and list_words.first_word(before) not in FIRST_IN_LABELS:
        return
    word = name_and_note(before, any_brackets=True).text or before
    label, is_numbered = heading_of(word.rstrip("0123456789 #")).meaning, word[-1:].isdigit()
    if label == "name" and sign:
        label = "team" if line.after_gap else "player"
    elif not label and before in list_words.RESERVE:
        label = "reserve"
    elif not label and is_numbered and word[:-1] == "P":
        label = "pair"
    elif not label and before in list_words.CAPTAIN:
        label = "captain"
    if label in LABELS and after:
        line.label, line.text = label, after
    elif label == "team" and is_numbered:
        line.stands_out, line.text = True, before
    elif label in ("pair", "players", "reserve") or (label in LABELS and sign):
        line.label, line.text = "players" if label == "pair" and not is_numbered else label, ""
    elif sign and not after:
        line.stands_out, line.text = True, before
    line.is_reserve = line.label == "reserve"


def _at_the_label(text: str) -> tuple[str, str, str]:
    """Returns what may be a label, the sign that ends it, and the rest."""
    first, _space, rest = text.partition(" ")
    if ":" in text:
        before, sign, after = text.partition(":")
    elif (numbered := NUMBERED_LABEL.match(text)) and heading_of(numbered[1]).numbers:
        before, sign, after = numbered[1], ":", text[numbered.end() :]
    elif rest[:1].isupper() and (first in list_words.RESERVE or first in list_words.CAPTAIN):
        before, sign, after = first, ":", rest
    else:
        before, sign, after = text.replace(" – ", " - ").partition(" - ")
    return before.strip(" _"), sign, after.strip(" _")


def _take_reserves(line: ChatLine) -> None:
    if reserve := LISTED_RESERVE.search(line.text):
        reserves = (f"{name} ({reserve[1]})" for name in as_many_as_may_be(reserve[2]) if not is_nobody(name))
        line.reserves = names_in(list(reserves), any_brackets=True)
        line.text = line.text[: reserve.start()]


def _take_title(line: ChatLine, *, has_clubs: bool) -> None:
    """Finds “Sol” in “Sol: Ana y Luis”, “Sol (Ana y Luis)” and “Sol - Ana y Luis”, unless those hold a club."""
    if line.label not in ("", "team", "pair") or WHEN_OR_WHERE.search(line.text):
        return
    before, colon, after = (part.strip(" _") for part in line.text.partition(":"))
    if colon and name_and_note(before, any_brackets=False).text == before:
        line.title, line.text = before, after
        return
    brackets = PLAYERS_IN_BRACKETS.fullmatch(line.text)
    halves = list(brackets.groups()) if brackets else DASH.split(line.text, maxsplit=1)
    if len(halves) == 2 and not has_clubs and not DASH.search(halves[1]):
        first, second = (names_in(as_many_as_may_be(half), any_brackets=True) for half in halves)
        if len(first) == 1 and len(second) > 1 and all(name.text[0].isupper() for name in second):
            line.title, line.text = halves
        elif len(first) > 1 and not is_known_note(halves[1]) and len(second) == 1 and "," not in halves[0]:
            line.text, line.note = halves[0], f"{line.note}; {halves[1]}".lstrip("; ")


def _sure_names(text: str, *, commas: bool = False) -> list[Name]:
    return names_in(several(text, commas=commas or text.count(",") > 1), any_brackets=True)


def _take_names(line: ChatLine) -> None:
    is_a_list = bool(line.title) or line.label in ("players", "reserve", "pair")
    text = FULL_STOP.sub("", line.text)
    line.names = _sure_names(text, commas=is_a_list) + line.reserves
    may_part_further = bool(ANY_JOINT.search(text))
    line.most_names = (
        names_in(as_many_as_may_be(text), any_brackets=True) + line.reserves if may_part_further else line.names
    )


def _talk_in(line: ChatLine) -> Talk:
    names = [name.text for name in line.most_names]
    said, heading = " ".join(names), heading_of(line.text)
    if not any(map(str.isalpha, said)):
        return Talk.NO if line.label == "pair" else Talk.SURELY
    if line.label:
        return Talk.NO
    if line.title and (list_words.TALK.are_in(line.title) or list_words.TITLE.are_in(line.title)):
        return Talk.MAYBE if len(names) > 2 else Talk.SURELY
    if (heading.meaning and not (heading.numbers or line.title)) or WHEN_OR_WHERE.search(said):
        return Talk.SURELY
    if list_words.TITLE.are_in(said) or (NOTICE.match(line.said) and not (line.stands_out or line.title)):
        return Talk.SURELY
    has_a_price = len(names) == 1 and FIGURES.search(line.text) and " " not in said
    prose = max(Talk.MAYBE if has_a_price else Talk.NO, *map(_prose_in, names))
    if list_words.TALK.are_in(said) or list_words.CHANGE.are_in(said):
        # “Juan Vale” is written like a name, and “Hola Juan” starts like talk.
        return Talk.MAYBE if said.istitle() and not list_words.TALK.are_in(said.split()[0]) else Talk.SURELY
    return Talk(min(prose + line.text.endswith(("!", "?", "…")), Talk.SURELY))


def _prose_in(name: str) -> Talk:
    """“Traigan hielo”: a name has a second capital or none, and is short."""
    first, *others = [word for word in name.split() if word[0].isalpha()] or [""]
    common = sum(word.islower() and word not in list_words.PARTICLES for word in others)
    if common > 3 or len(others) > 6 or (common > 2 and not first.islower()):
        return Talk.SURELY
    return Talk.MAYBE if common > (2 if first.islower() else 0) or any(map(str.isdigit, name)) else Talk.NO
