"""Keeps what has been worked out, for as long as its owner lives."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import live

T = TypeVar("T")

# Visitors choose some of the keys, so there must be an end to them.
MOST_KEPT = 50_000


class Memo:
    def __init__(self, most: int = MOST_KEPT) -> None:
        self.most = most
        self.kept: dict[Hashable, tuple[Any, Any]] = {}

    def __call__(self, key: Hashable, work_out: Callable[[], T], made_from: Any = None) -> T:
        """Returns the value kept under `key`, and works it out again only if `made_from` differs from last time."""
        found: tuple[Any, T] | None = self.kept.get(key)
        if found is None or found[0] != made_from:
            live.yield_to_requests()
            found = made_from, work_out()
            if len(self.kept) >= self.most:
                self.kept.clear()
            self.kept[key] = found
        return found[1]
