"""Sharing teams out among the groups of a round robin."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from common.refusals import Conflict

Groups = Sequence[Sequence[int]]


def snake_groups(seeds: Sequence[int], groups: int, chosen: Mapping[int, int]) -> tuple[tuple[int, ...], ...]:
    """Deals the teams, best first, there and back again (A B C C B A), so that the groups are of like strength.

    Teams whose group is `chosen` (counted from 0) stay in it, and the others fill up the smallest.
    """
    sizes = Counter(chosen.values())
    dealt: list[list[int]] = [[] for _group in range(groups)]
    for team in seeds:
        if (index := chosen.get(team)) is None:
            index = min(range(groups), key=lambda group: (sizes[group], -group if sizes[group] % 2 else group))
            sizes[index] += 1
        dealt[index].append(team)
    return tuple(tuple(group) for group in dealt)


def group_for_late_team(groups: Groups) -> int:
    """The index of the smallest group with a bye. A team put last in it takes the bye's place in the schedule."""
    odd = [index for index, group in enumerate(groups) if len(group) % 2]
    if not odd:
        message = _("A late team can join a round robin only in the place of a bye, and this one has none.")
        raise Conflict(message, code="no_bye_to_fill")
    return min(odd, key=lambda index: len(groups[index]))
