"""What a live page can watch. A tournament's topic is its id; a narrower one is text such as `table:12`."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping

import live
from tournaments.models import Tournament

Revisions = Callable[[list[int]], Mapping[int, Hashable]]

_KINDS: dict[str, Revisions] = {}


def revisions_of(kind: str) -> Callable[[Revisions], Revisions]:
    """Declares topics `kind:ID`. The function gives each id a value that differs after every change.

    It is asked four times a second about all that are being watched, so it must be one cheap query.
    """

    def register(function: Revisions) -> Revisions:
        _KINDS[kind] = function
        return function

    return register


@revisions_of("")
def _tournaments(ids: list[int]) -> dict[int, int]:
    return dict(Tournament.objects.filter(pk__in=ids).values_list("pk", "revision"))


def revisions(topics: Collection[live.Topic]) -> dict[live.Topic, Hashable]:
    by_kind: dict[str, dict[int, live.Topic]] = defaultdict(dict)
    for topic in topics:
        kind, _colon, number = str(topic).rpartition(":")
        by_kind[kind][int(number)] = topic
    return {
        watched[number]: revision
        for kind, watched in by_kind.items()
        for number, revision in _KINDS[kind](list(watched)).items()
    }
