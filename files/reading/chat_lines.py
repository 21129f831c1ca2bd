"""What each line of a chat is: a team, a player, a label or mere talk."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from files.reading.cells import Row, folded, words
from files.reading.names import as_pair, several
from files.reading.roster_headings import heading_of
from files.reading.vocabulary import TITLE_WORDS

SENDER = re.compile(r"\[[\d/.,: -]{8,24}(?:[apAP][. mM]{1,5})?\] [^:]{1,60}: ?|[\d/.]{6,10},? [\d:]{4,8}[^:]{3,70}: ?")
NUMBER = re.compile(r"(\d{1,4})(?:\ufe0f?\u20e3|[ºª]?\.?[.):-](?!\d)|[ºª]| [-–]) ?")
BARE_NUMBER = re.compile(r"(\d{1,2}) (?=\D)")
BULLET = re.compile(r"[-–—•·▪●◦►➡✅👤🔹🔸]\ufe0f? ?|[*+>] ")
EMPHASIS = re.compile(r"\W{0,4}?[*_]{1,2}([^*_]+)[*_]{1,2}\W{0,4}|#{1,4} (.+)")
# Put after the names of those who have confirmed or paid.
TICKS = " ✅✔☑✓👍👌\ufe0f"
LABELS = frozenset({"player", "players", "reserve", "captain", "club"})


class Kind(Enum):
    PLAIN = auto()
    NUMBERED = auto()
    BULLETED = auto()
    LABELLED = auto()
    TEAM = auto()
    ASIDE = auto()


MARKED = (Kind.NUMBERED, Kind.BULLETED)
ITEMS = (*MARKED, Kind.LABELLED)


@dataclass(frozen=True, slots=True)
class ChatLine:
    row: int
    kind: Kind
    text: str
    after_gap: bool
    number: int | None = None
    label: str = ""
    players: str = ""


def runs(lines: list[ChatLine], starts_one: Callable[[ChatLine], bool]) -> Iterator[list[ChatLine]]:
    starts = [at for at, line in enumerate(lines) if at == 0 or starts_one(line)]
    return (lines[start:end] for start, end in pairwise([*starts, len(lines)]))


def lines_of(rows: Sequence[Row]) -> list[ChatLine]:
    lines: list[ChatLine] = []
    for row in rows:
        text = " ".join(" ".join(row.cells).split()).rstrip(TICKS)
        sender = SENDER.match(text)
        after_gap = not lines or row.number > lines[-1].row + 1 or bool(sender)
        if text := text[sender.end() :] if sender else text:
            lines.append(ChatLine(row.number, Kind.PLAIN, text, after_gap))
    return [_line(line) for line in _with_bare_numbers(lines)]


def _with_bare_numbers(lines: list[ChatLine]) -> Iterator[ChatLine]:
    """“5 Estrellas” is a name, unless the line above has a 4 or the line below a 6."""
    numbers = {at: int(bare[1]) for at, line in enumerate(lines) if (bare := BARE_NUMBER.match(line.text))}
    for at, line in enumerate(lines):
        counted = at in numbers and (numbers.get(at - 1) == numbers[at] - 1 or numbers.get(at + 1) == numbers[at] + 1)
        yield replace(line, text=line.text.replace(" ", ". ", 1)) if counted else line


def _line(line: ChatLine) -> ChatLine:
    if number := NUMBER.match(line.text):
        line = replace(line, kind=Kind.NUMBERED, text=line.text[number.end() :], number=int(number[1]))
    elif bullet := BULLET.match(line.text):
        line = replace(line, kind=Kind.BULLETED, text=line.text[bullet.end() :])
    if emphasis := EMPHASIS.fullmatch(line.text):
        text = (emphasis[1] or emphasis[2]).strip()
        line = replace(line, kind=Kind.TEAM, text=text[number.end() :] if (number := NUMBER.match(text)) else text)
    before, colon, after = (part.strip(" *_") for part in line.text.partition(":"))
    label = heading_of(before)
    if label.meaning in LABELS and (colon or (not label.numbers and label.meaning in ("players", "reserve"))):
        return replace(line, kind=Kind.LABELLED, text=after, label=label.meaning, number=None)
    listed = len(several(after, commas=True)) > 1
    if after and _is_team_label(before) and not listed:
        return replace(line, kind=Kind.TEAM, text=after)
    if colon and before and (listed or not after):
        return replace(line, kind=Kind.TEAM, text=before, players=after)
    return line if line.text else replace(line, kind=Kind.ASIDE)


def _is_team_label(text: str) -> bool:
    return heading_of(text.rstrip("0123456789 ")).meaning == "team"


def with_teams_marked(lines: list[ChatLine]) -> list[ChatLine]:
    """Settles the lines that have no mark of their own, by those around them."""
    lines = _without_titles(lines)
    lines = [_settled(line, below) for line, below in pairwise(lines)] + lines[-1:]
    lines = [line for paragraph in _paragraphs(lines) for line in _with_talk_aside(paragraph)]
    if any(line.kind in MARKED or line.players for line in lines):
        # Each captain writes in a way of their own, so a team without bullets may stand among those with them.
        teams = runs(lines, lambda line: line.after_gap or line.kind is Kind.TEAM)
        return [line for run in teams for line in _with_bare_players(run)]
    if not any(line.kind is Kind.TEAM for line in lines):
        lines = _by_paragraphs(lines)
    start = next((at for at, line in enumerate(lines) if line.kind is Kind.TEAM), len(lines))
    return lines[:start] + _as_players(lines[start:])


def _paragraphs(lines: list[ChatLine]) -> Iterator[list[ChatLine]]:
    return runs(lines, lambda line: line.after_gap)


def _as_players(lines: list[ChatLine]) -> list[ChatLine]:
    return [replace(line, kind=Kind.BULLETED) if line.kind is Kind.PLAIN else line for line in lines]


def _with_bare_players(run: list[ChatLine]) -> list[ChatLine]:
    head, *below = run
    bare = head.kind is Kind.TEAM and not head.players and not any(line.kind in MARKED for line in below)
    return _as_players(run) if bare else run


def _without_titles(lines: list[ChatLine]) -> list[ChatLine]:
    for at, line in enumerate(lines[:-1]):
        below = lines[at + 1]
        apart = below.after_gap or below.kind is Kind.TEAM or heading_of(line.text).meaning in ("team", "pair")
        if line.kind in ITEMS or line.players or not apart or TITLE_WORDS.isdisjoint(words(line.text[:200])):
            return lines[at:]
    return lines[-1:]


def _settled(line: ChatLine, below: ChatLine) -> ChatLine:
    if line.players and _is_team_label(line.text) and below.kind in ITEMS and below.label != "reserve":
        # The players follow, so the comma in “Equipo 3: La Caja, Cádiz” is part of the name.
        return replace(line, text=line.players, players="")
    return replace(line, kind=Kind.TEAM) if _heads(line, below) else line


def _heads(line: ChatLine, below: ChatLine) -> bool:
    if line.kind is Kind.PLAIN:
        starts = below.kind in ITEMS and below.label != "reserve"
        return starts and (line.after_gap or (below.number in (None, 1) and below.kind is not Kind.LABELLED))
    numbers_a_team = below.kind is Kind.BULLETED or (below.kind is Kind.PLAIN and line.after_gap)
    return line.kind is Kind.NUMBERED and numbers_a_team and not below.after_gap


def _is_chatter(line: ChatLine) -> bool:
    sentence = line.text.endswith(("!", "?", "…")) or (line.text.endswith(".") and line.text.count(" ") > 3)
    greeting = folded(line.text[:200]) in ("", "gracias", "saludos", "thanks", "thank you", "dzieki", "pozdrawiam")
    return line.kind is Kind.PLAIN and line.after_gap and (sentence or greeting)


def _with_talk_aside(paragraph: list[ChatLine]) -> list[ChatLine]:
    first, *rest = paragraph
    if all(line.kind is Kind.PLAIN and is_prose(line.text) for line in paragraph):
        return [replace(line, kind=Kind.ASIDE) for line in paragraph]
    return [replace(first, kind=Kind.ASIDE), *rest] if _is_chatter(first) else paragraph


def is_prose(text: str) -> bool:
    """“Traigan hielo”: a name has a second capital or none, and is short."""
    first, *others = [word for word in text.split() if word[0].isalpha()] or [""]
    if len(as_pair(text)) == 2 and len(others) < 7:
        return False
    common = sum(word.islower() and len(word) > 3 for word in others)
    return common > 2 or (common > 0 and not first.islower() and all(word.islower() for word in others))


def _by_paragraphs(lines: list[ChatLine]) -> list[ChatLine]:
    """Each paragraph's first line is its team, if they are all of about one length."""
    sizes = [len(paragraph) for paragraph in _paragraphs([line for line in lines if line.kind is not Kind.ASIDE])]
    if len(sizes) < 2 or min(sizes) < 3 or min(sizes) * 2 <= max(sizes):
        return lines
    return [replace(line, kind=Kind.TEAM) if line.after_gap and line.kind is Kind.PLAIN else line for line in lines]
