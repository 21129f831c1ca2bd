"""Finds a person's name in free text, however it is accented, spaced or capitalised."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from tournaments.names import without_accents

Words = tuple[str, ...]

WORD = re.compile(r"[^\W_]+")
# Parts of many names that point to nobody.
PARTICLES = {"del", "las", "los", "das", "dos", "van", "von", "der", "san", "the"}
SHORTEST_TELLING_WORD = 3


def words_of(name: str) -> Words:
    return tuple(without_accents(word) for word in WORD.findall(name))


def parts_of(name: str) -> set[Words]:
    """The first names and surnames by which, alone, someone may be spoken of."""
    words = set(words_of(name)) - PARTICLES
    return {(word,) for word in words if len(word) >= SHORTEST_TELLING_WORD and word.isalpha()}


@dataclass(frozen=True)
class Mentions:
    sought: frozenset[Words]
    # Other names that hold a sought one, as "Ana Gil Soto" holds "Ana Gil". They are left whole.
    spared: frozenset[Words]

    @classmethod
    def of(cls, sought: Iterable[Words], others: Iterable[Words]) -> "Mentions":
        names = frozenset(filter(None, sought))
        words = {word for name in names for word in name}
        return cls(names, frozenset(other for other in others if words.intersection(other)) - names)

    def replaced(self, text: str, stand_in: str) -> str:
        found = list(WORD.finditer(text))
        words = tuple(without_accents(word[0]) for word in found)
        longest_first = sorted(self.sought | self.spared, key=len, reverse=True)
        spans: list[tuple[int, int]] = []
        place = 0
        while place < len(words):
            name = next((name for name in longest_first if words[place : place + len(name)] == name), ())
            if name in self.sought:
                start, end = found[place].start(), found[place + len(name) - 1].end()
                if spans and text[spans[-1][1] : start].isspace():
                    start = spans.pop()[0]
                spans.append((start, end))
            place += len(name) or 1
        for start, end in reversed(spans):
            text = text[:start] + stand_in + text[end:]
        return text
