"""Seeds that follow from earlier results: how they are proposed, and the door that stores them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from common.refusals import Conflict
from desk.rounds.seeding import check_seeds_are_open, seed_teams
from desk.setup.tournaments import change_settings
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.models import Team, Tournament
from tournaments.systems import system_of


@dataclass(frozen=True)
class Seed:
    team: Team
    # The place or the points that put it here. None if nothing is known of it.
    figure: Decimal | None
    # Those of its players of whom nothing is known.
    unknown: Sequence[str] = ()


Proposal = Callable[[Tournament], list[Seed]]


def in_order(seeds: Sequence[Seed], *, highest_first: bool) -> list[Seed]:
    """Those without a figure come last. They, and those that are level, stay in the order given."""
    sign = -1 if highest_first else 1
    return sorted(seeds, key=lambda seed: (seed.figure is None, sign * (seed.figure or 0)))


def take_seeds(
    tournament_id: int, propose: Proposal, by: Actor, *, seen: Sequence[int] | None = None, pair_by_seeds: bool = False
) -> None:
    """`seen` is the order that the director was shown. `pair_by_seeds` makes a Swiss use it in place of the lot."""
    with changing(tournament_id) as tournament:
        check_seeds_are_open(tournament)
        seeds = propose(tournament)
        if all(seed.figure is None for seed in seeds):
            raise Conflict(nothing_to_seed_by(), code="nobody_known")
        order = [seed.team.pk for seed in seeds]
        if seen is not None and list(seen) != order:
            raise Conflict(_("The order has changed since you saw it. Look at it again."), code="changed")
        if any(seed.team.seed != number for number, seed in enumerate(seeds, 1)):
            seed_teams(tournament_id, order, _typed_groups(tournament, seeds), by)
        if pair_by_seeds and system_of(tournament).ignores_seeds(tournament):
            change_settings(tournament_id, {"seeded_start": True}, by, ahead={})


def nothing_to_seed_by() -> str:
    return _("Nobody who is entered here has a result there, so there is nothing to seed by.")


def _typed_groups(tournament: Tournament, seeds: Sequence[Seed]) -> Mapping[int, int]:
    return {seed.team.pk: group for seed in seeds if (group := seed.team.group) and group <= tournament.groups}
