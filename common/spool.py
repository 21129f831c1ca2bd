"""Keeps long lists in a temporary file in place of the memory."""

import io
import pickle
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Any

IN_MEMORY_BYTES = 4 * 1024 * 1024

Spool = SpooledTemporaryFile[bytes]


def new_spool() -> Spool:
    """Returns a file that only this process can reach, so what it holds is safe to unpickle."""
    return SpooledTemporaryFile(IN_MEMORY_BYTES)


class SpooledList:
    """Any number of lists may share a spool, but only one of them may be growing."""

    def __init__(self, spool: Spool, items: Iterable[Any] = ()) -> None:
        self._spool, self._start, self._length = spool, spool.seek(0, io.SEEK_END), 0
        for item in items:
            self.append(item)

    def append(self, item: Any) -> None:
        """Call it only before anything is read from the spool."""
        self._spool.write(pickle.dumps(item))
        self._length += 1

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        at = self._start
        for _number in range(self._length):
            self._spool.seek(at)
            item, at = pickle.load(self._spool), self._spool.tell()
            yield item
