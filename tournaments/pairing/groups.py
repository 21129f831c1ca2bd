"""Sharing teams out among the groups of a round robin."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.pairing.history import check_field
from tournaments.refusals import Conflict, Refusal

Groups = Sequence[Sequence[int]]


def snake_groups(seeds: Sequence[int], groups: int) -> tuple[tuple[int, ...], ...]:
    """Deals the teams, best first, there and back again (A B C C B A), so that the groups are of like strength."""
    check_field(seeds)
    if groups < 1:
        raise Refusal(_("There must be at least one group."), code="too_few_groups", field="groups")
    if len(seeds) < 2 * groups:
        message = ngettext(
            "Each group needs two teams, so there can be at most %(most)d group.",
            "Each group needs two teams, so there can be at most %(most)d groups.",
            len(seeds) // 2,
        )
        raise Refusal(message % {"most": len(seeds) // 2}, code="too_many_groups", field="groups")
    return fill_groups(seeds, groups, {})


def fill_groups(seeds: Sequence[int], groups: int, chosen: Mapping[int, int]) -> tuple[tuple[int, ...], ...]:
    """As `snake_groups`, around the teams whose group (from 0) is `chosen`. It refuses nothing."""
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
