"""Names as people type them: how they are tidied, and when two are the same."""

import unicodedata

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.refusals import Refusal


def clean_text(text: str, *, field: str, longest: int = limits.NAME_LENGTH) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", text).split())
    if any(unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff" for character in tidy):
        raise Refusal(_("The text holds a character that cannot be shown."), field=field)
    if len(tidy) > longest:
        message = _("“%(start)s…” is too long: the limit is %(limit)s characters.")
        raise Refusal(message % {"start": tidy[:30], "limit": longest}, code="limit", field=field)
    return tidy


def clean_name(text: str, *, field: str = "name") -> str:
    if name := clean_text(text, field=field):
        return name
    raise Refusal(_("A name cannot be empty."), field=field)


def clean_reason(text: str) -> str:
    return clean_text(text, field="reason", longest=limits.REASON_LENGTH)


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def without_accents(name: str) -> str:
    # Unicode holds ł to be a letter of its own, but people search for it as l.
    letters = unicodedata.normalize("NFKD", name_key(name).replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
