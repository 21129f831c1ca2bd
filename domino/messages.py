"""Sentences that stay translatable until somebody reads them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

_QUOTED_LENGTH = 40


def gettext_noop(template: str) -> str:
    """Marks a template for xgettext, and leaves it as it is."""
    return template


@dataclass(frozen=True, slots=True)
class Message:
    """A template with `%(name)s` placeholders, and what goes in them. `str()` gives it in English."""

    template: str
    params: Mapping[str, "str | int | Message"] = field(default_factory=dict, hash=False)

    def render(self, gettext: Callable[[str], str]) -> str:
        """The sentence in the language of `gettext`, messages among its parameters included."""
        return gettext(self.template) % {
            name: value.render(gettext) if isinstance(value, Message) else value for name, value in self.params.items()
        }

    def __str__(self) -> str:
        return self.render(gettext_noop)


def say(template: str, **params: str | int | Message) -> Message:
    return Message(template, params)


def quoted(value: object) -> str:
    """A stranger's value, short and printable enough to stand in a sentence."""
    if isinstance(value, list | tuple):
        return "[…]"
    if isinstance(value, Mapping):
        return "{…}"
    if isinstance(value, int) and value.bit_length() > 64:
        return "…"
    text = str(value)
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:_QUOTED_LENGTH])
    return shown if len(text) <= _QUOTED_LENGTH else shown + "…"
