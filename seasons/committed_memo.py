"""Keeps what a season works out, unless it was read inside a transaction."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from django.db import connection

from common.memo import Memo

T = TypeVar("T")


class CommittedMemo(Memo):
    def __call__(self, key: Hashable, work_out: Callable[[], T], made_from: Any = None) -> T:
        # What a transaction has read may yet be rolled back, and its revision be used again.
        return work_out() if connection.in_atomic_block else super().__call__(key, work_out, made_from)
