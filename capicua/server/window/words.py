"""Reads Django's catalogues without Django, since the window must also be able to say why Django did not load."""

from functools import cache
from gettext import NullTranslations, translation

from capicua.computer_language import computer_language
from capicua.translations import LOCALE, compile_translations


def gettext(message: str) -> str:
    return _catalogue(computer_language()).gettext(message)


@cache
def _catalogue(language: str) -> NullTranslations:
    compile_translations()
    return translation("django", LOCALE, [language], fallback=True)
