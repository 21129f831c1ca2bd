"""Filters for what is printed."""

from collections.abc import Iterable
from unicodedata import east_asian_width

from django import template
from django.utils.html import format_html

register = template.Library()

# The class for a text that is wider than so many small letters.
SIZES = ((900, "endless"), (260, "widest"), (180, "longest"), (90, "longer"), (40, "long"))


@register.filter
def fitted(name: object) -> str:
    """Paper cannot scroll, so a long name is set smaller and never cut."""
    width = sum(_width(letter) for letter in str(name))
    size = next((size for least, size in SIZES if width > least), None)
    return format_html('<span class="{}">{}</span>', size, name) if size else format_html("{}", name)


def _width(letter: str) -> float:
    if letter in "MWmw" or east_asian_width(letter) in "WF":
        return 1.8
    return 1.4 if letter.isupper() else 1


@register.filter
def in_lots_of(things: Iterable[object], size: int) -> list[list[object]]:
    listed = list(things)
    return [listed[start : start + size] for start in range(0, len(listed), size)]
