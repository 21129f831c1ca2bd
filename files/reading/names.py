"""Names as people write them: several in a cell, or with a note that the player is a reserve."""

import re

from files.reading.cells import folded, tidy
from files.reading.vocabulary import RESERVES
from tournaments import limits
from tournaments.names import name_key

BETWEEN_NAMES = re.compile(r"[\n;/|]| [-–—+&] ")
AND = re.compile(r" (?:y|e|and|i|oraz) ")
PARTNERED = re.compile(r" (?:y|e|and|i|oraz|con|with|z) ")
NOTE = re.compile(r" ?[(\[]([^()\[\]]{1,20})[)\]]$| [-–—] (\w{4,20})$")
# Enough to show that a team is too large.
MOST_PARTS = 2 * limits.PLAYERS_PER_TEAM


def key_as_read(name: str) -> str:
    """Equal for two names that differ only in case, spacing or the shape of an apostrophe."""
    return name_key(tidy(name))


def several(cell: str, *, commas: bool) -> list[str]:
    """The names in a cell that may hold more than one."""
    parts = BETWEEN_NAMES.split(cell, maxsplit=MOST_PARTS)
    if commas and len(parts) == 1:
        parts = cell.split(",", MOST_PARTS)
    parts = [part.strip(" ,") for part in parts if part.strip(" ,")]
    if parts and len(halves := AND.split(parts[-1])) == 2 and (" " in halves[0]) == (" " in halves[1]):
        # “Ana y Luis” are two, but “José Ortega y Gasset” is one.
        parts[-1:] = halves
    return parts


def as_pair(cell: str) -> list[str]:
    """As `several`, where a pair is expected: “Fefa y Ana Gil” and “Kelvin con Manolo” are then two."""
    names = several(cell, commas=False)
    return halves if len(names) == 1 and len(halves := PARTNERED.split(names[0])) == 2 else names


def without_reserve_note(name: str) -> tuple[str, bool]:
    note = NOTE.search(name)
    if note and note.start() and folded(note[1] or note[2]) in RESERVES:
        return name[: note.start()], True
    return name, False
