"""The door that enters what another tournament offers: all that was chosen, or nothing."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext as _

from common.refusals import Conflict
from desk.carry_over.offers import Offer, offers_of
from desk.teams.entering import add_team
from desk.teams.many_entries import one_by_one, step_aside_to_enter
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.models import Team, Tournament


@dataclass(frozen=True)
class Taken:
    added: list[Team]
    left: list[Offer]


def take_entries(tournament_id: int, source: Tournament, by: Actor, keys: Collection[str] | None = None) -> Taken:
    """Without `keys` it takes every offer that has no caveat. What is here already is never changed."""
    step_aside_to_enter(source.teams.count() if keys is None else len(keys))
    with changing(tournament_id) as tournament:
        offers = offers_of(source, tournament)
        if keys is not None:
            chosen = set(keys)
            offers = [offer for offer in offers if offer.key in chosen]
            if len(offers) < len(chosen):
                message = _("The entries of “%(tournament)s” have changed since you saw them. Choose again.")
                raise Conflict(message % {"tournament": source}, code="changed")
        taken = Taken([], [])
        for offer in one_by_one(offers):
            if offer.caveat is None or (keys is not None and offer.is_possible):
                taken.added.append(add_team(tournament_id, offer.team_entry(tournament), by))
            else:
                taken.left.append(offer)
        return taken
