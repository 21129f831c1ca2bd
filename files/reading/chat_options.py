"""Lists what each line of a chat could mean, and how far its own look speaks against each meaning.

A cost of 0 is just what such a line looks like. One of `SURPRISING` or more is worth a person's look.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from files.reading import list_words
from files.reading.cells import folded
from files.reading.chat_lines import ChatLine, Talk
from files.reading.names import HYPHEN, as_many_as_may_be, names_in
from files.reading.notes import Name, is_a_club, is_known_note, name_and_note
from files.reading.roster_lines import UNUSED, Meaning, Mend
from files.reading.vocabulary import TEAM_WORDS

SURPRISING = 3


class Option(NamedTuple):
    meaning: Meaning
    cost: float
    # A team's or a club's name.
    title: Name = Name("")
    names: tuple[Name, ...] = ()
    # An individual's own club.
    club: str = ""
    is_typed: bool = False


class Options:
    """`size` is the number of players that an entry should have, if that is known."""

    def __init__(self, lines: list[ChatLine], size: int | None) -> None:
        self._lines, self._size = lines, size
        self._times = (
            Counter(folded(name.text) for line in lines for name in line.most_names)
            if any(line.label == "captain" for line in lines)
            else Counter()
        )
        # Where each line is an entry, most of them are marked in one way.
        entries = [line for line in lines if not line.talk and (size == 1 or len(line.most_names) == size == 2)]
        usual = Counter(line.marks for line in entries).most_common(1)
        self._usual_marks = next((marks for marks, times in usual if any(marks) and 2 * times > len(entries)), None)
        self._headings = sum(
            len(a.most_names) == 1 and len(b.most_names) == 2 and not (a.talk or b.after_gap)
            for a, b in pairwise(lines)
        )
        self._paragraphs = sum(line.after_gap and not line.talk for line in lines)

    def of(self, at: int, mend: Mend | None) -> list[Option]:
        line = self._lines[at]
        if mend and mend.cells and mend.meaning not in UNUSED:
            return [_as_typed(mend, self._size)]
        options = [*self._as_heading(at), *self._as_players(at), Option(Meaning.NOTE, self._cost_as_note(at))]
        if mend and mend.meaning is not Meaning.LEFT_OUT:
            return [self._as_told(at, mend.meaning, options)]
        if mend or line.out:
            # A team that is left out takes its players with it.
            headings = [one for one in options if one.meaning is Meaning.TEAM and one.cost <= 1 and not one.names]
            if headings and (self._size != 2 or line.stands_out):
                return [headings[0]._replace(cost=0), Option(Meaning.LEFT_OUT, SURPRISING)]
            return [Option(Meaning.LEFT_OUT, 0)]
        return options

    def _as_told(self, at: int, meaning: Meaning, options: list[Option]) -> Option:
        line = self._lines[at]
        if fitting := [option for option in options if option.meaning is meaning]:
            return min(fitting, key=lambda option: option.cost)
        if meaning in (Meaning.TEAM, Meaning.CLUB):
            return Option(
                meaning, 0, Name(line.title or line.text or line.said), tuple(line.names if line.title else ())
            )
        names = [Name(name.text) for name in (line.most_names if meaning is Meaning.ENTRY else line.names)]
        title = Name(line.title if meaning is Meaning.ENTRY else "")
        return Option(meaning, 0, title, tuple(names) or (Name(line.text or line.source),))

    def _is_odd_one_out(self, line: ChatLine) -> bool:
        return self._usual_marks is not None and line.marks != self._usual_marks and not line.label

    def _cost_as_note(self, at: int) -> float:
        line, names = self._lines[at], self._lines[at].most_names
        is_an_item = line.is_marked and not self._is_odd_one_out(line)
        if line.label == "captain" and names:
            # A captain who is listed again below is not a second player.
            return -SURPRISING if self._times[folded(names[0].text)] > 1 else 1
        if line.talk is Talk.SURELY:
            return 0 if not (names and is_an_item) else 4 if line.number is not None else 2
        if line.label:
            return 9 if line.text else 0.5
        if line.title:
            return 9 if len(names) > 1 else 1 if line.talk else SURPRISING
        is_apart = line.after_gap or line.stands_out or self._lines[at - 1].talk
        return (1.5 if line.talk else SURPRISING if is_apart else 4) + (4 if is_an_item else 0)

    def _as_heading(self, at: int) -> Iterator[Option]:
        line = self._lines[at]
        meaning = Meaning.CLUB if self._size == 1 else Meaning.TEAM
        title = name_and_note(line.title or line.text, any_brackets=True)
        if line.label == "club" and line.text:
            yield Option(Meaning.CLUB, 0, Name(line.text))
        elif line.label == "pair" and not line.text:
            yield Option(meaning, 0 if self._size == 2 else 9)
        elif line.title:
            for cost, names in self._partings(at):
                yield Option(
                    meaning,
                    cost + 2 * line.talk + (0 if len(names) > 1 else 1.5 if self._size == 1 else 3.5),
                    title,
                    names,
                )
        elif line.label in ("team", "pair") and line.text:
            if line.label == "team" or (self._size == 2 and len(line.most_names) == 1):
                yield Option(meaning, 0, title if title.text else Name(line.text))
        elif not line.label and any(map(str.isalnum, line.text)):
            cost = self._cost_as_heading(at)
            yield Option(meaning, cost, title if title.text else Name(line.text))
            if self._size == 2 and not line.talk and (is_a_club(line.text) or self._headings > 1) and cost <= 1:
                yield Option(Meaning.CLUB, cost + (1 if is_a_club(line.text) else 2.5), Name(line.text))

    def _cost_as_heading(self, at: int) -> float:
        line, below = self._lines[at], self._lines[min(at + 1, len(self._lines) - 1)]
        first_word = list_words.first_word(line.text)
        named_so = first_word in (list_words.CLUB.all if self._size == 1 else TEAM_WORDS)
        over_items = below.marks != line.marks and (below.is_marked or line.is_marked) and below.number in (None, 1)
        over_items |= below.label in ("players", "captain", "club", "player")
        over_items |= line.is_marked and below.number == 1 and below is not line
        shouts = line.text.isupper() and not below.text.isupper()
        if line.stands_out:
            cost = 0.0
        elif line.number is not None and line.number + 1 == below.number:
            cost = 9
        elif line.is_marked:
            cost = 1 if over_items and not below.after_gap and (line.after_gap or below.is_marked or named_so) else 5
        elif over_items or shouts or (named_so and (line.after_gap or self._size == 1)):
            cost = 0.5 if self._size != 1 or named_so or shouts else 1
        elif self._size == 1:
            cost = 1.5 if line.after_gap and self._paragraphs > 1 else 5
        else:
            cost = 1 if line.after_gap else 2 if named_so else 5 if self._size == 2 and self._headings < 2 else 3.5
        if len(line.most_names if self._size == 2 else line.names) > 1 and not line.stands_out:
            cost += 1.5 if over_items or self._size != 2 else 3
        if line.talk is Talk.SURELY:
            cost += 1.5 if (self._size or 4) > 2 else 2.5
        # Of two headings in a row, the lower is the team's.
        return cost + (2 if below.stands_out and below is not line and not below.talk else 0)

    def _as_players(self, at: int) -> Iterator[Option]:
        line = self._lines[at]
        if line.title or line.label in ("team", "club"):
            return
        look = (0, 1, 3)[line.talk] if line.is_marked or line.label else (1, 2, 7)[line.talk]
        look += 2 * self._is_odd_one_out(line) + (line.label == "captain")
        if self._size == 1 and is_a_club(line.text) and list_words.first_word(line.text) != "pena":
            look += 2
        for cost, names in self._partings(at):
            cost += look + (0 if not line.stands_out else 1 if len(names) == 2 == self._size else 4)
            if line.is_reserve or all(name.is_reserve for name in names):
                yield Option(Meaning.RESERVE if self._size != 1 else Meaning.PLAYER, cost, names=names)
                continue
            yield Option(Meaning.PLAYER, cost, names=names)
            if self._size == 2:
                is_crowded = sum(not name.is_reserve for name in names) > 2
                yield Option(Meaning.ENTRY, cost + (SURPRISING if is_crowded else 0), names=names)
            elif self._size != 1:
                yield Option(Meaning.ENTRY, cost + (SURPRISING if len(names) == self._size else 5), names=names)

    def _partings(self, at: int) -> Iterator[tuple[float, tuple[Name, ...]]]:
        """Yields the ways in which the line's names can be told apart, each with its cost."""
        line = self._lines[at]
        sure, eager = line.names, line.most_names
        if not (sure and eager):
            return
        if len(sure) == len(eager):
            yield 0, tuple(sure)
        else:
            has_commas, neighbours = "," in line.text, self._lines[max(at - 1, 0) : at + 2]
            if len(sure) > 1:
                likely = has_commas
            else:
                likely = self._size == 1 or (self._size == 2 and not has_commas)
                likely |= any(len(neighbour.names) == 2 for neighbour in neighbours)
            likely |= all(" " in name.text for name in eager)
            yield (2.5 if likely else 0), tuple(sure)
            yield (0 if likely else 0.5 if self._size else 2), tuple(eager)
        *names, last = eager
        if names and names[0].text[0].isupper() and last.text.islower() and not is_known_note(last.text):
            # “Ana Gil - trae la mesa”
            yield (-0.5 if self._size != 2 or len(names) > 1 else 2), (*names[:-1], names[-1].with_note(last.text))
        elif not names and self._size == 2 and len(halves := HYPHEN.split(last.text)) == 2:
            yield 1.5, tuple(names_in(halves, any_brackets=True))


def _as_typed(mend: Mend, size: int | None) -> Option:
    """Takes a director's text as it stands. A slash parts players, a colon ends a title, and a dash starts a club."""
    title, text, club = "", " / ".join(mend.cells.values()), ""
    if mend.meaning in (Meaning.TEAM, Meaning.CLUB) or (mend.meaning is Meaning.ENTRY and ":" in text):
        title, _colon, text = text.partition(":")
    elif size == 1:
        text, _dash, club = text.partition(" - ")
    parts = (
        as_many_as_may_be(text)
        if mend.meaning is Meaning.ENTRY and "/" not in text
        else text.split(" / " if " / " in text else "/")
    )
    names = [name_and_note(part.strip(), any_brackets=False) for part in parts]
    if not any(name.text for name in names) and not title.strip():
        return Option(Meaning.LEFT_OUT, 0)
    return Option(
        mend.meaning, 0, Name(title.strip()), tuple(name for name in names if name.text), club.strip(), is_typed=True
    )
