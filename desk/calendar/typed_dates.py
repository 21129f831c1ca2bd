"""Reads a typed list of dates: `26/3, 2 de abril, 20/12/2027 - 7/1/2028`. The day comes first."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.dates import MONTHS, MONTHS_ALT
from django.utils.translation import gettext as _

from common.refusals import Refusal
from tournaments.names import without_accents

FIELD = "skipped"
ISO = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)")
IN_FIGURES = re.compile(r"(?P<day>\d\d?)[/.-](?P<month>\d\d?)(?:[/.-](?P<year>\d{4}|\d\d))?\.?")
IN_WORDS = re.compile(r"(?P<day>\d\d?) ?(?:de )?(?P<month>[a-z]{3,})\.?(?: (?:de )?(?P<year>\d{4}))?\.?")
BETWEEN_ITEMS = re.compile(r"[,;\n]| (?:y|and|i) ")
BETWEEN_ENDS = re.compile(r" (?:-|a|al|to|do) | ?[–—] ?|(?<=/\d)-|(?<=/\d\d)-|(?<=/\d{4})-")
FROM = re.compile(r"^(?:del?|from|od) ")


def read_spans(text: str, since: date) -> Iterator[tuple[date, date]]:
    """Yields the first and the last day of each item. A date with no year is the first such from `since` on."""
    for item in filter(None, map(str.strip, BETWEEN_ITEMS.split(text))):
        start, *rest = BETWEEN_ENDS.split(FROM.sub("", " ".join(without_accents(item).split())), maxsplit=1)
        first = _read_date(start, since)
        last = _read_date(rest[0], first) if first and rest else first
        if not (first and last and first <= last):
            message = _("“%(text)s” cannot be read as a date. Type the day and then the month, as in 26/3.")
            raise Refusal(message % {"text": item[:40]}, code="unreadable_date", field=FIELD)
        yield first, last


def as_typed(day: date) -> str:
    return f"{day.day}/{day.month}/{day.year}"


def _read_date(text: str, since: date) -> date | None:
    found = ISO.fullmatch(text) or IN_FIGURES.fullmatch(text) or IN_WORDS.fullmatch(text)
    if not found:
        return None
    day, month = int(found["day"]), _month(found["month"])
    if found["year"]:
        year = int(found["year"]) + 2000 * (len(found["year"]) == 2)
    else:
        year = since.year + ((month, day) < (since.month, since.day))
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _month(text: str) -> int:
    """Returns 0 for a word that begins the name of no month."""
    if text.isdecimal():
        return int(text)
    return next((number for name, number in _month_names().items() if name.startswith(text)), 0)


@cache
def _month_names() -> dict[str, int]:
    names: dict[str, int] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names |= {without_accents(str(name)): number for number, name in (*MONTHS.items(), *MONTHS_ALT.items())}
    return names
