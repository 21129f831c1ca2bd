"""Names as people type them: how they are tidied, when two are the same, and how they sort."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from common.refusals import Refusal
from tournaments import limits

BETWEEN_PARTNERS = re.compile(r" (?:y|e|i|and|[&+-]) |, ")
# The accented letters that have a place of their own in a language's alphabet, after the plain letter.
OWN_LETTERS = {"es": "ñ", "pl": "ąćęłńóśźż"}
# Letters that Unicode does not take apart, but that people look for under these.
PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
# How a licence is written after a name: "lic. 1234".
LICENCE = re.compile(r"\blic(?:en[cs]\w{1,2})?\b[.:#nº° ]*([\w-]*\d[\w-]*)", re.IGNORECASE)


def clean_text(text: str, *, field: str, longest: int = limits.NAME_LENGTH, keep_lines: bool = False) -> str:
    text = unicodedata.normalize("NFC", text)
    lines = [" ".join(line.split()) for line in (text.splitlines() if keep_lines else [text])]
    tidy = "\n".join(filter(None, lines))
    if any(unicodedata.category(sign) in ("Cc", "Cs") or sign in "\ufffe\uffff" for sign in "".join(lines)):
        raise Refusal(_("The text holds a character that cannot be shown."), field=field)
    if len(tidy) > longest:
        message = _("“%(start)s…” is too long: the limit is %(limit)s characters.")
        raise Refusal(message % {"start": tidy[:30], "limit": longest}, code="limit", field=field)
    return tidy


def clean_name(text: str, *, field: str = "name") -> str:
    name = clean_text(text, field=field)
    if any(unicodedata.category(character) not in ("Cf", "Zs") for character in name):
        return name
    raise Refusal(_("A name cannot be empty."), field=field)


def clean_reason(text: str) -> str:
    return clean_text(text, field="reason", longest=limits.REASON_LENGTH)


def pair_name(players: Iterable[object]) -> str:
    """What a pair is called that has no name of its own."""
    return " / ".join(map(str, players))


def is_named_after(entrant: object, players: Iterable[object]) -> bool:
    """Tells whether a team's or a side's name is just its players, so that to list them would say the same twice."""
    name, names = str(entrant), list(map(str, players))
    return name == pair_name(names) or BETWEEN_PARTNERS.split(name) == names


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def licence_key(licence: str) -> str:
    """Equal for one licence however it is typed. It is empty for "no", a dash or 0, which tell nobody apart."""
    # A spreadsheet drops a number's first zeros.
    signs = "".join(filter(str.isalnum, name_key(licence))).lstrip("0")
    return signs if any(map(str.isdigit, signs)) else ""


def without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name_key(name)).translate(PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def sort_key(name: str) -> tuple[str, str]:
    """Orders names by the alphabet of the reader's language, with "Team 2" before "Team 10"."""
    return _sort_key(name, OWN_LETTERS.get((get_language() or "")[:2], ""))


@lru_cache(maxsize=8192)
def _sort_key(name: str, own_letters: str) -> tuple[str, str]:
    # The mark sorts after every letter, so ñ comes after all that begins with n.
    marked = "".join(
        without_accents(letter) + chr(0xF000 + own_letters.index(letter)) if letter in own_letters else letter
        for letter in name_key(name)
    )
    words = re.sub(r"[^\w \uf000-\uf00f]", "", without_accents(marked).replace("-", " ")).strip()
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(12), words), name_key(name)
