"""Entering hundreds of teams at once is long work."""

from collections.abc import Collection, Iterator
from typing import TypeVar

from django.utils.translation import gettext_lazy

from common.long_work import step_aside, with_progress
from gameplay import event_size

STEP = gettext_lazy("Storing the entries…")

Entry = TypeVar("Entry")


def step_aside_to_enter(entries: int) -> None:
    """Call it before the lock."""
    if entries > event_size.FEW_TEAMS:
        step_aside(STEP)


def one_by_one(entries: Collection[Entry]) -> Iterator[Entry]:
    """Yields the entries, and shows how many have been stored."""
    return with_progress(entries, len(entries), STEP)
