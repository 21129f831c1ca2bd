"""Writes names so that they are read back. One that a reader would take for something else is quoted: ‹-›, ‹Bye›."""

from collections import Counter
from collections.abc import Mapping

from files.reading.cells import as_text, is_quoted, quoted, straightened, tidy, words
from files.reading.names import key_as_read
from files.reading.notes import is_nobody, name_and_note
from files.reading.own_words import own_cell_words
from files.reading.rows import DECORATION
from files.reading.sheet_rows import BYES
from files.reading.vocabulary import PLACEHOLDERS, TOTALS, is_error


def as_written(name: str) -> str:
    return quoted(name) if name and _would_be_misread(name) else name


def teams_as_written(names: Mapping[int, str], title: str) -> dict[int, str]:
    """Also quotes a name that only its apostrophe tells from another, or that is the `title` above the table."""
    alike = Counter(map(key_as_read, [*names.values(), title]))
    return {team: quoted(name) if alike[key_as_read(name)] > 1 else as_written(name) for team, name in names.items()}


def _would_be_misread(name: str) -> bool:
    is_changed = {tidy(name), tidy(as_text(name))} != {straightened(name)}
    holds_a_note = is_nobody(name) or name_and_note(name, any_brackets=False).text != name
    is_no_name = name in PLACEHOLDERS or DECORATION.fullmatch(name) or is_error(name) or is_quoted(name)
    is_a_word = name.casefold() in BYES or name.casefold() in own_cell_words() or TOTALS.intersection(words(name)[:1])
    return bool(is_changed or holds_a_note or is_no_name or is_a_word)
