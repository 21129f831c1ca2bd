"""Finds what stands beside the names in a line of a chat: a label such as “Suplente:”, or the name of their team."""

import re

from files.reading import list_words
from files.reading.chat.lines import ChatLine
from files.reading.chat.talk import WHEN_OR_WHERE
from files.reading.names import OUTSIDE_BRACKETS, as_many_as_may_be, names_in
from files.reading.notes import is_known_note, is_nobody, name_and_note
from files.reading.roster_headings import WORDS, heading_of

PLAYERS_IN_BRACKETS = re.compile(r"([^()]+) \(([^()]+)\)\W*")
DASH = re.compile(r" [-–—|=] " + OUTSIDE_BRACKETS)
NUMBERED_LABEL = re.compile(r"([^\W\d]+ (?:#|[nN][º°.o]\.? ?)?\d{1,4})[.)-]* (?=[^\W\d])")
LISTED_RESERVE = re.compile(r"[.,;]? \(?(suplentes?|reservas?|reserves?|rezerw\w+): ?([^()]+)\)?$", re.IGNORECASE)
LABELS = frozenset({"team", "pair", "player", "players", "reserve", "captain", "club"})
FIRST_IN_LABELS = {*WORDS, *list_words.RESERVE.all, *list_words.CAPTAIN.all, "p"}


def take_label(line: ChatLine) -> None:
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


def take_reserves(line: ChatLine) -> None:
    if reserve := LISTED_RESERVE.search(line.text):
        reserves = (f"{name} ({reserve[1]})" for name in as_many_as_may_be(reserve[2]) if not is_nobody(name))
        line.reserves = names_in(list(reserves), any_brackets=True)
        line.text = line.text[: reserve.start()]


def take_title(line: ChatLine, *, has_clubs: bool) -> None:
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
