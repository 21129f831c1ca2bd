"""Who goes on from the first phase, and with which seed."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from common.refusals import Refusal
from tournaments.pairing.groups import Groups
from tournaments.pairing.history import check_field
from tournaments.pairing.ties import seed_lines

# Below the runners-up, few teams can be kept from their group until the final, so the search must stop somewhere.
SWAPS_TRIED = 32


def playoff_seeds(ranked: Sequence[int], size: int, groups: Groups = ()) -> tuple[int, ...]:
    """The `size` teams that go on, as a knockout's seeds. `ranked` is every team that may, best first.

    With groups (each in its own rank order) all the winners come first, then all the runners-up, and so on;
    `ranked` orders teams of the same place. They are then crossed, so that teams of one group meet again late.
    """
    if not 2 <= size <= len(ranked):
        message = _("A playoff needs at least 2 teams and no more than the %(teams)d that can play.")
        raise Refusal(message % {"teams": len(ranked)}, code="bad_playoff", field="playoff")
    check_field(ranked)
    if len(groups) < 2:
        return tuple(ranked[:size])
    present = set(ranked)
    place = {team: place for group in groups for place, team in enumerate(filter(present.__contains__, group))}
    draw = _Draw(sorted(ranked, key=place.__getitem__)[:size], groups)
    draw.cross([place[team] for team in draw.seeds])
    draw.part_first_opponents()
    return tuple(draw.seeds)


class _Draw:
    """Seeds count from 0. No swap gives or takes a bye."""

    def __init__(self, seeds: list[int], groups: Groups) -> None:
        self.seeds = seeds
        self.stages = (len(seeds) - 1).bit_length()
        self.byes = 2**self.stages - len(seeds)
        self.line = {seed: line for line, seed in enumerate(seed_lines(self.stages))}
        self.group = {team: index for index, group in enumerate(groups) for team in group}
        self.seeds_of_group: defaultdict[int, set[int]] = defaultdict(set)
        for seed, team in enumerate(seeds):
            self.seeds_of_group[self.group[team]].add(seed)

    def cross(self, places: Sequence[int]) -> None:
        """Swaps teams of the same place, winners aside, for as long as that puts off a meeting within a group."""
        peers = defaultdict(list)
        for seed, place in enumerate(places):
            if place:
                peers[place, seed < self.byes].append(seed)
        swapped = True
        while swapped:
            swapped = False
            for seeds in peers.values():
                for seed in seeds:
                    if self._closeness(seed):
                        nearest = _nearest_first(seeds, seed)[: None if places[seed] == 1 else SWAPS_TRIED]
                        swapped |= any(self._swap_if_better(seed, other) for other in nearest)

    def part_first_opponents(self) -> None:
        """A first match within one group is worth avoiding even by a swap with a team of another place."""
        playing = range(self.byes, len(self.seeds))
        for seed in reversed(playing[len(playing) // 2 :]):
            for other in _nearest_first(playing[len(playing) // 2 :], seed):
                if not self._meets_own_group(seed):
                    break
                self._swap(seed, other)
                if self._meets_own_group(seed) or self._meets_own_group(other):
                    self._swap(seed, other)

    def _meets_own_group(self, seed: int) -> bool:
        return self.group[self.seeds[seed]] == self.group[self.seeds[2**self.stages - 1 - seed]]

    def _closeness(self, seed: int) -> int:
        """How soon this team could meet its group: nothing for the final, and each stage outweighs all later ones."""
        mates = self.seeds_of_group[self.group[self.seeds[seed]]] - {seed}
        stages_early = (self.stages - (self.line[seed] ^ self.line[mate]).bit_length() for mate in mates)
        return sum(1 << self.stages * early for early in stages_early if early)

    def _swap_if_better(self, one: int, other: int) -> bool:
        before = self._closeness(one) + self._closeness(other)
        self._swap(one, other)
        better = self._closeness(one) + self._closeness(other) < before
        if not better:
            self._swap(one, other)
        return better

    def _swap(self, one: int, other: int) -> None:
        for seed in (one, other):
            self.seeds_of_group[self.group[self.seeds[seed]]] ^= {one, other}
        self.seeds[one], self.seeds[other] = self.seeds[other], self.seeds[one]


def _nearest_first(seeds: Sequence[int], seed: int) -> list[int]:
    return sorted((other for other in seeds if other != seed), key=lambda other: abs(other - seed))
