"""Turns the rules engine's errors into refusals."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext

from common.refusals import Refusal
from domino import DominoError


@contextmanager
def engine_refusals(field: str | None = None) -> Iterator[None]:
    """Passes on what the rules engine refuses, in the reader's language."""
    try:
        yield
    except DominoError as error:
        raise Refusal(error.message.render(gettext), code=error.code, field=field or error.field) from error
