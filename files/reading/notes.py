"""Tells a name from the note beside it: that the player is a reserve, has paid, or is not coming."""

import re
from typing import NamedTuple

from files.reading import list_words
from files.reading.cells import folded, is_quoted
from files.reading.vocabulary import RESERVES
from tournaments.names import LICENCE

EMOJI = "\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\ufe0f\u200d\u20e3©"
CROSSED = re.compile("[❌✖❎🚫⛔]")
TICKS = " ✅✔☑✓👍👌\ufe0f"
BRACKETS = re.compile(r" ?[(\[]([^()\[\]]{0,200})[)\]]")
# A telephone, a document's number, a price or an address.
FIGURES = re.compile(
    r"(?<![^\s(,:])(?:\+?\(?(?:[A-Z]-?)?\d(?:[ .()-]{0,2}\d){6}|(?:RD|US)?[$€£] ?\d|\S{1,60}@\w"
    r"|\d[\d.,]{0,9} ?(?:[$€£]|(?:zł|[bB]s|euros?|pesos)\b))"
)
MAY_START_FIGURES = re.compile(r"[\d@❌✖❎🚫⛔]")
ONLY_LETTERS = re.compile(r"(?:[^\W\d]| (?=\w))*+")
NO_PART_OF_A_NAME = re.compile(r"[^\w .,'’\"“”«»()-]|[\d_]")
# Nobody writes a name and a note as long as this, and searching a far longer text would be slow.
LONGEST_READ = 2_000
LONGEST_NOTE_THAT_IS_A_SURNAME = 5
JOINING = " ,;:-–—=|/*_"


class Name(NamedTuple):
    text: str
    note: str = ""

    @property
    def is_reserve(self) -> bool:
        return bool(self.note) and (
            not RESERVES.isdisjoint(map(folded, self.notes)) or list_words.RESERVE.are_in(self.note)
        )

    @property
    def is_gone(self) -> bool:
        return bool(self.note) and says_gone(self.note)

    @property
    def licence(self) -> str:
        return found[1] if self.note and (found := LICENCE.search(self.note)) else ""

    @property
    def notes(self) -> list[str]:
        return list(filter(None, self.note.split("; ")))

    def with_note(self, note: str) -> "Name":
        return Name(self.text, "; ".join(filter(None, (self.note, note))))


def says_gone(note: str) -> bool:
    return bool(CROSSED.search(note)) or list_words.GONE.are_in(note) or list_words.WAITING.are_in(note)


def is_known_note(note: str) -> bool:
    said = folded(note)
    return not said or said in RESERVES or said == "c" or bool(FIGURES.search(note)) or _start_of_note(note) is not None


def is_plain_note(note: str) -> bool:
    """Tells whether a note is of a known kind, leaves no doubt that the player comes, and hides no other name."""
    names = [
        word for word in note.split()[1:] if word.istitle() and word.isalpha() and word not in list_words.NOTE_STARTS
    ]
    return (
        is_known_note(note) and not names and not (list_words.UNSURE.are_in(note) or list_words.OFFICIAL.are_in(note))
    )


def is_a_club(text: str) -> bool:
    return list_words.first_word(text) in list_words.CLUB.all


def name_and_note(written: str, *, any_brackets: bool) -> Name:
    """Without `any_brackets`, brackets stay in the name unless they hold a note of a known kind."""
    if len(written) > LONGEST_READ or is_quoted(written):
        return Name(written)
    if ONLY_LETTERS.fullmatch(written) and not any(map(list_words.NOTE_STARTS.may_start, written.split())):
        return Name(written)
    notes = []

    def taken_out(brackets: re.Match[str]) -> str:
        is_last = not written[brackets.end() :].lstrip()[:1].isupper()
        if is_known_note(brackets[1]) or (any_brackets and is_last and brackets[1] not in list_words.KIN):
            notes.append(brackets[1])
            return ""
        return brackets[0]

    text = BRACKETS.sub(taken_out, written) if "(" in written or "[" in written else written
    if (start := _start_of_note(text)) is not None:
        notes.append(text[start:])
        text = text[:start]
    return (
        Name(text.strip(JOINING + TICKS), "; ".join(note.strip(JOINING) for note in notes))
        if notes
        else Name(text.rstrip(TICKS))
    )


def _start_of_note(text: str) -> int | None:
    patterns = (FIGURES, CROSSED) if MAY_START_FIGURES.search(text) else ()
    starts = [found.start() for pattern in patterns if (found := pattern.search(text))]
    tokens = text.split(" ", 20)
    for at, token in enumerate(tokens):
        if list_words.NOTE_STARTS.may_start(token) and any(
            " ".join(tokens[at : at + n]).partition(":")[0] in list_words.NOTE_STARTS for n in (1, 2)
        ):
            if at and folded(tokens[at - 1]) in ("el", "la"):
                # “El Capitán” is somebody's nickname.
                continue
            if at and _may_be_a_surname(tokens[at - 1 :]):
                continue
            while at and tokens[at - 1] in list_words.NOTE_LEADS:
                at -= 1
            starts.append(sum(len(before) + 1 for before in tokens[:at]))
            break
    return min(starts, default=None)


def _may_be_a_surname(tokens: list[str]) -> bool:
    """Judges the second token. “Pagán” and “Duda” spell notes, but nothing sets them off from the name before."""
    before, word, *rest = tokens
    is_set_off = not before[-1:].isalpha() or before in list_words.NOTE_LEADS
    return not is_set_off and _looks_like_a_surname(word) and all(one.istitle() and one.isalpha() for one in rest[:1])


def _looks_like_a_surname(word: str) -> bool:
    return word.isalpha() and word.istitle() and len(word) <= LONGEST_NOTE_THAT_IS_A_SURNAME


def is_nobody(text: str) -> bool:
    """Tells whether this only fills a place that has no player, as “N/A” and “???” do."""
    return len(text) < 16 and (not text.strip("-–—_?¿.… ") or (text[0] != "#" and text in list_words.NOBODY))


def is_odd_name(name: str) -> bool:
    """Tells whether a player's name seems to hold something else too."""
    tokens = name.split()
    if len(tokens) > 6 or NO_PART_OF_A_NAME.search(name):
        return True
    if any(word in list_words.NOTE_STARTS and _looks_like_a_surname(word) for word in tokens[1:]):
        return True
    return name[:1].isupper() and any(
        word[0].islower() and word.islower() and word not in list_words.PARTICLES and word not in list_words.KIN
        for word in tokens[2:]
    )
