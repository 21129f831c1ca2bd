"""Finds the names in a cell or a line that may hold several."""

import re

from files.reading.cells import tidy
from files.reading.notes import Name, is_nobody, name_and_note
from tournaments import limits
from tournaments.names import name_key

OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
BETWEEN_NAMES = re.compile(r"(?:[\n;|]|(?<!\b[nN])/| [-–—+&] |(?<=\w\w)[-–—] | [-–—](?=\w))" + OUTSIDE_BRACKETS)
COMMA = re.compile("," + OUTSIDE_BRACKETS)
AND = re.compile(r" (?:y|e|and|i|oraz|Y) " + OUTSIDE_BRACKETS)
# All that may part two names, though it may also stand inside one.
ANY_JOINT = re.compile(r"(?:[,+&]| (?i:y|e|and|i|oraz|con|with|z) )" + OUTSIDE_BRACKETS)
HYPHEN = re.compile(r"(?<=\w\w)-(?=\w\w)")
# Enough to show that a team is too large.
MOST_PARTS = 2 * limits.PLAYERS_PER_TEAM


def key_as_read(name: str) -> str:
    """Returns a key that is equal for two names that differ only in case, spacing or the shape of an apostrophe."""
    return name_key(tidy(name))


def several(cell: str, *, commas: bool) -> list[str]:
    """Parts a cell where it surely goes from one name to the next."""
    parts = BETWEEN_NAMES.split(cell, maxsplit=MOST_PARTS)
    if commas and len(parts) == 1:
        parts = COMMA.split(cell, maxsplit=MOST_PARTS)
    parts = [part.strip(" ,") for part in parts if part.strip(" ,")]
    if parts and len(halves := AND.split(parts[-1])) == 2 and (" " in halves[0]) == (" " in halves[1]):
        # “Ana y Luis” are two, but “José Ortega y Gasset” is one.
        parts[-1:] = halves
    return parts


def as_many_as_may_be(cell: str) -> list[str]:
    """Parts a cell wherever it can be parted: “Fefa y Ana Gil”, “Gil, Ana” and “Kelvin con Manolo” are then two."""
    parts = [one for part in several(cell, commas=False) for one in ANY_JOINT.split(part, maxsplit=MOST_PARTS)]
    return [part.strip() for part in parts if part.strip()]


def names_in(parts: list[str], *, any_brackets: bool) -> list[Name]:
    """A part that is only a note belongs to the name before it, or else to the first."""
    names: list[Name] = []
    ahead = ""
    for part in parts:
        name = Name("") if is_nobody(part) else name_and_note(part, any_brackets=any_brackets)
        if name.text:
            names.append(name.with_note(ahead) if ahead else name)
            ahead = ""
        elif names:
            names[-1] = names[-1].with_note(name.note)
        else:
            ahead = name.note
    return names


def sure_names(text: str, *, commas: bool = False) -> list[Name]:
    return names_in(several(text, commas=commas or text.count(",") > 1), any_brackets=True)
