"""The teams of a list typed in a chat: a line for the team, then a line for each player or pair."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from django.utils.translation import gettext as _

from desk.files.reading.cells import Row, folded, words
from desk.files.reading.faults import excerpt
from desk.files.reading.names import several, without_reserve_note
from desk.files.reading.roster_headings import heading_of
from desk.files.reading.teams import Draft, Drafts, Listed, RosterPlayer
from desk.files.reading.vocabulary import TITLE_WORDS

SENDER = re.compile(r"\[[\d/.,: -]{8,24}(?:[apAP][. mM]{1,5})?\] [^:]{1,60}: ?|[\d/.]{6,10},? [\d:]{4,8}[^:]{3,70}: ?")
NUMBER = re.compile(r"(\d{1,4})(?:\ufe0f?\u20e3|[ºª]?\.?[.):-](?!\d)|[ºª]| [-–]) ?")
BARE_NUMBER = re.compile(r"(\d{1,2}) (?=\D)")
BULLET = re.compile(r"[-–—•·▪●◦►➡✅👤🔹🔸]\ufe0f? ?|[*+>] ")
EMPHASIS = re.compile(r"\W{0,4}?[*_]{1,2}([^*_]+)[*_]{1,2}\W{0,4}|#{1,4} (.+)")
LABELS = frozenset({"player", "players", "reserve", "captain", "club"})


class Kind(Enum):
    PLAIN = auto()
    NUMBERED = auto()
    BULLETED = auto()
    LABELLED = auto()
    TEAM = auto()
    ASIDE = auto()


ITEMS = (Kind.NUMBERED, Kind.BULLETED, Kind.LABELLED)


@dataclass(frozen=True, slots=True)
class Line:
    row: int
    kind: Kind
    text: str
    after_gap: bool
    number: int | None = None
    label: str = ""
    players: str = ""


def read_list(rows: Sequence[Row], drafts: Drafts) -> bool:
    """False, with nothing read, where no line is told apart as a team's name."""
    lines = _with_teams_marked(_lines(rows))
    if not any(line.kind is Kind.TEAM for line in lines):
        return _read_pairs([line for line in lines if line.kind is not Kind.ASIDE], drafts)
    team: Draft | None = None
    reserves = False
    for line in lines:
        if line.kind is Kind.TEAM:
            team, reserves = drafts.team(line.text, line.row, once=True), False
            _add(drafts, team, line, several(line.players, commas=True), reserve=False)
        elif line.kind is Kind.ASIDE or (team is None and line.kind is Kind.PLAIN):
            continue
        elif team is None or line.kind is Kind.PLAIN or (line.number == 1 and team.listed and not reserves):
            cause = _("It is not clear whether “%(line)s” is a team or a player, or of which team.")
            drafts.blame(line.row, cause % {"line": excerpt(line.text)})
        elif line.label == "club":
            team.club = line.text
        else:
            reserves = line.label == "reserve" if line.label else reserves
            _add(drafts, team, line, several(line.text, commas=line.label in ("players", "reserve")), reserve=reserves)
    return True


def without_numbers(rows: Sequence[Row]) -> list[Row]:
    """A list of teams without the numbers or bullets, if every line has one."""
    lines = _lines(rows)
    listed = all(line.kind in (Kind.NUMBERED, Kind.BULLETED) for line in lines)
    return [Row(line.row, [line.text]) for line in lines] if listed else list(rows)


def _lines(rows: Sequence[Row]) -> list[Line]:
    lines: list[Line] = []
    for row in rows:
        text = " ".join(" ".join(row.cells).split())
        sender = SENDER.match(text)
        after_gap = not lines or row.number > lines[-1].row + 1 or bool(sender)
        if text := text[sender.end() :] if sender else text:
            lines.append(Line(row.number, Kind.PLAIN, text, after_gap))
    return [_line(line) for line in _with_bare_numbers(lines)]


def _with_bare_numbers(lines: list[Line]) -> Iterator[Line]:
    """“5 Estrellas” is a name, unless the line above has a 4 or the line below a 6."""
    numbers = {at: int(bare[1]) for at, line in enumerate(lines) if (bare := BARE_NUMBER.match(line.text))}
    for at, line in enumerate(lines):
        counted = at in numbers and (numbers.get(at - 1) == numbers[at] - 1 or numbers.get(at + 1) == numbers[at] + 1)
        yield replace(line, text=line.text.replace(" ", ". ", 1)) if counted else line


def _line(line: Line) -> Line:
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


def _with_teams_marked(lines: list[Line]) -> list[Line]:
    """Settles the lines that have no mark of their own, by those around them."""
    lines = _without_titles(lines)
    lines = [_settled(line, below) for line, below in pairwise(lines)] + lines[-1:]
    if any(line.kind in (Kind.NUMBERED, Kind.BULLETED) or line.players for line in lines):
        return [replace(line, kind=Kind.ASIDE) if _is_chatter(line) else line for line in lines]
    if not any(line.kind is Kind.TEAM for line in lines):
        lines = _by_paragraphs(lines)
    start = next((at for at, line in enumerate(lines) if line.kind is Kind.TEAM), len(lines))
    return lines[:start] + [
        replace(line, kind=Kind.ASIDE if _is_chatter(line) else Kind.BULLETED) if line.kind is Kind.PLAIN else line
        for line in lines[start:]
    ]


def _without_titles(lines: list[Line]) -> list[Line]:
    for at, line in enumerate(lines[:-1]):
        below = lines[at + 1]
        apart = below.after_gap or below.kind is Kind.TEAM or heading_of(line.text).meaning in ("team", "pair")
        if line.kind in ITEMS or line.players or not apart or TITLE_WORDS.isdisjoint(words(line.text[:200])):
            return lines[at:]
    return lines[-1:]


def _settled(line: Line, below: Line) -> Line:
    if line.players and _is_team_label(line.text) and below.kind in ITEMS and below.label != "reserve":
        # The players follow, so the comma in “Equipo 3: La Caja, Cádiz” is part of the name.
        return replace(line, text=line.players, players="")
    return replace(line, kind=Kind.TEAM) if _heads(line, below) else line


def _heads(line: Line, below: Line) -> bool:
    if line.kind is Kind.PLAIN:
        starts = below.kind in ITEMS and below.label != "reserve"
        return starts and (line.after_gap or (below.number in (None, 1) and below.kind is not Kind.LABELLED))
    numbers_a_team = below.kind is Kind.BULLETED or (below.kind is Kind.PLAIN and line.after_gap)
    return line.kind is Kind.NUMBERED and numbers_a_team and not below.after_gap


def _is_chatter(line: Line) -> bool:
    sentence = line.text.endswith(("!", "?", "…")) or (line.text.endswith(".") and line.text.count(" ") > 3)
    greeting = folded(line.text[:200]) in ("", "gracias", "saludos", "thanks", "thank you", "dzieki", "pozdrawiam")
    return line.kind is Kind.PLAIN and line.after_gap and (sentence or greeting)


def _by_paragraphs(lines: list[Line]) -> list[Line]:
    """Each paragraph's first line is its team, if they are all of about one length."""
    spoken = [line for line in lines if not _is_chatter(line)]
    starts = [at for at, line in enumerate(spoken) if line.after_gap]
    sizes = [end - start for start, end in zip(starts, [*starts[1:], len(spoken)], strict=False)]
    if len(sizes) < 2 or min(sizes) < 3 or min(sizes) * 2 <= max(sizes):
        return lines
    return [replace(line, kind=Kind.TEAM) if line.after_gap and line.kind is Kind.PLAIN else line for line in spoken]


def _read_pairs(lines: list[Line], drafts: Drafts) -> bool:
    """A pairs event: two players on every line, who give the team its name."""
    pairs = [several(line.text, commas=False) for line in lines]
    if not pairs or any(len(pair) != 2 for pair in pairs):
        return False
    for line, pair in zip(lines, pairs, strict=True):
        _add(drafts, drafts.team(" / ".join(pair), line.row, once=True), line, pair, reserve=False)
    return True


def _add(drafts: Drafts, team: Draft, line: Line, names: list[str], *, reserve: bool) -> None:
    for written in names:
        name, noted = without_reserve_note(written)
        if line.label == "captain":
            cause = _("It is not clear whether the captain plays. List “%(name)s” as a player, or delete the line.")
            drafts.blame(line.row, cause % {"name": excerpt(name)})
        drafts.add(team, Listed(RosterPlayer(name, line.row, reserve=reserve or noted)))
