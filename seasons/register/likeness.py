"""When two names are the same, and when two names only look alike."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from tournaments.names import without_accents

# Letters that sound alike in Spanish, so that whoever takes a name down by ear may write either.
SOUNDS = (("ll", "y"), ("y", "i"), ("z", "s"), ("ce", "se"), ("ci", "si"), ("v", "b"), ("ge", "je"), ("gi", "ji"))
SHORTEST_WITH_A_SLIP = 6
MOST_WORDS = 8
LONGEST_COMPARED = 60


@lru_cache(maxsize=65536)
def plain(name: str) -> str:
    """Equal for names that differ only in accents, case or spacing."""
    return without_accents(name)


def look_alike(one: str, other: str) -> bool:
    return plain(one) == plain(other) or any(alike_pairs([plain(one), plain(other)]))


def alike_pairs(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Finds plain names that differ by a slip, by sound, by the order of their words, or by words left out.

    Each name is filed under what it could be a form of, so thousands are compared without trying every pair.
    """
    by_slip, by_words, by_shortening = defaultdict(list), defaultdict(list), defaultdict(list)
    for name in dict.fromkeys(names):
        words = _sounds(name)
        # "Player 12" and "Player 13" are not misspellings of each other.
        figures = tuple(re.findall(r"\d+", name))
        for slip in _with_a_slip("".join(words)):
            by_slip[figures, slip].append(name)
        by_words[tuple(sorted(words))].append(name)
        for shorter in _shortened(words):
            by_shortening[shorter].append(name)
    pairs = [pair for filed in (*by_slip.values(), *by_words.values()) for pair in combinations(filed, 2)]
    pairs += [(a, b) for words, short in by_words.items() for a in short for b in by_shortening.get(words, ())]
    return iter(dict.fromkeys((min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]))


def _sounds(name: str) -> list[str]:
    name = name[:LONGEST_COMPARED]
    for written, heard in SOUNDS:
        name = name.replace(written, heard)
    return re.findall(r"[^\W_]+", re.sub(r"(?<!c)h", "", name))[:MOST_WORDS]


def _with_a_slip(letters: str) -> set[str]:
    """Two names share one of these if a letter was added, dropped, changed, or swapped with the next."""
    if len(letters) < SHORTEST_WITH_A_SLIP:
        return {letters}
    return {letters, *(letters[:place] + letters[place + 1 :] for place in range(len(letters)))}


def _shortened(words: list[str]) -> set[tuple[str, ...]]:
    """The name without one or two of its words, and each of those with an initial for its first word."""
    sizes = range(max(2, len(words) - 2), len(words) + 1)
    kept = [some for size in sizes for some in combinations(words, size)]
    return {tuple(sorted(form)) for some in kept for form in (some, (some[0][0], *some[1:]))}
