"""Reads single values out of JSON that anybody may have written."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, TypeVar

from domino.errors import malformed
from domino.messages import gettext_noop, quoted, say

MOST_POINTS = 100_000

Word = TypeVar("Word", bound=StrEnum)


def _whole(value: object) -> int | None:
    # JSON has one kind of number, and some writers spell 2 as 2.0.
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def number_among(value: object, field: str, numbers: Sequence[int]) -> int:
    number = _whole(value)
    if number is None or number not in numbers:
        raise not_among(value, field, numbers)
    return number


def whole_number(value: object, field: str, least: int, most: int) -> int:
    number = _whole(value)
    if number is None or not least <= number <= most:
        template = gettext_noop("“%(field)s” must be a whole number from %(least)s to %(most)s.")
        raise malformed(field, say(template, field=field, least=least, most=most))
    return number


def seat_number(value: object, field: str) -> int:
    return whole_number(value, field, 0, 3)


def yes_or_no(value: object, field: str) -> bool:
    if not isinstance(value, bool):
        raise malformed(field, say(gettext_noop("“%(field)s” must be true or false."), field=field))
    return value


def one_of(value: object, field: str, words: type[Word]) -> Word:
    for word in words:
        if word == value:
            return word
    raise not_among(value, field, list(words))


def not_among(value: object, field: str, choices: Sequence[object]) -> Exception:
    listed = ", ".join(map(str, choices))
    if value is None:
        template = gettext_noop("“%(field)s” is missing. Choose from: %(choices)s.")
        return malformed(field, say(template, field=field, choices=listed))
    template = gettext_noop("“%(field)s” cannot be “%(value)s”. Choose from: %(choices)s.")
    return malformed(field, say(template, field=field, value=quoted(value), choices=listed))


def a_list(value: object, field: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise malformed(field, say(gettext_noop("“%(field)s” must be a list."), field=field))
    return value


def an_object(value: object, field: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise malformed(field, say(gettext_noop("“%(field)s” must be a JSON object."), field=field))
    return value


def pip_counts(value: object) -> tuple[int, ...]:
    counts = a_list(value, "pips")
    if len(counts) not in (2, 4):
        raise malformed("pips", say(gettext_noop("Give the pips as two numbers, home and away, or as four, by seat.")))
    return tuple(whole_number(count, "pips", 0, MOST_POINTS) for count in counts)
