"""A dialect is a language with some words swapped. Django takes it for one more language, so every cache does too."""

import gettext
import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation
from django.utils.translation import trans_real

# What follows this in a language tag is for private use, so browsers and Django's date formats read only the language.
MARK = "-x-"
PLACEHOLDER = r"%\(\w+\)s"


class Dialect(gettext.NullTranslations):
    """Swaps words in a sentence before its placeholders are filled, so nothing that a user typed is touched."""

    def __init__(self, language: str, name: str, words: Mapping[str, str], is_exempt: Callable[[str], bool]) -> None:
        """A word in lower case also matches with a capital. `is_exempt` is asked about the English sentence."""
        super().__init__()
        self.language, self.code, self.is_exempt = language, f"{language}{MARK}{name}", is_exempt
        self.words = {_capital(old): _capital(new) for old, new in words.items()} | dict(words)
        longest_first = "|".join(map(re.escape, sorted(self.words, key=len, reverse=True)))
        self.pattern = re.compile(rf"{PLACEHOLDER}|\b(?:{longest_first})\b")
        self.reworded = lru_cache(maxsize=4096)(self._reworded)

    def register(self) -> None:
        # Django has no public way to add a language that has no catalogue on disk.
        trans_real._translations[self.code] = self  # type: ignore[attr-defined]

    def to_language(self) -> str:
        return self.code

    def gettext(self, message: str) -> str:
        return self.reworded(message, trans_real.translation(self.language).gettext(message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.reworded(msgid1, trans_real.translation(self.language).ngettext(msgid1, msgid2, n))

    def _reworded(self, english: str, translated: str) -> str:
        if self.is_exempt(english):
            return translated
        return self.pattern.sub(lambda found: self.words.get(found[0], found[0]), translated)


def plain_language() -> str:
    """Returns the language that is active, whatever its dialect."""
    return (translation.get_language() or "en").partition(MARK)[0]


def keep_to_the_request(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """This middleware ends a dialect with the request whose view took it up."""

    def answer(request: HttpRequest) -> HttpResponseBase:
        with translation.override(plain_language()):
            return get_response(request)

    return answer


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]
