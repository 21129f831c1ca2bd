"""Pairs a round and stores its matches, with a digest of what it was paired from."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import connection
from django.utils.translation import gettext as _

from common.long_work import step_aside
from common.refusals import Conflict, Refusal
from desk.rounds.next_round import next_round_of
from desk.rounds.table_plan import pins_of, seat, store_matches
from gameplay.event_size import has_many_teams
from tournaments.changes import check_not_finished
from tournaments.models import Round, Tournament
from tournaments.pairing import Pairing
from tournaments.systems import NextRound


@dataclass(frozen=True)
class PairedAhead:
    revision: int
    basis: NextRound
    digest: str
    pairings: Sequence[Pairing]


def seeds_of(round: Round) -> list[int]:
    """Returns the round's seeds as team ids."""
    ids = dict(round.tournament.teams.values_list("number", "pk")) if round.seeds else {}
    return [ids[number] for number in round.seeds]


def is_outdated(draft: Round, basis: NextRound | None = None) -> bool:
    """Tells whether something has changed that bears on the draft. Refuses as `next_round_of` does."""
    return draft.basis != _digest(draft.tournament, basis or next_round_of(draft.tournament, draft.number))


def _digest(tournament: Tournament, basis: NextRound) -> str:
    hall = tournament.tables, tournament.entrant.pairs_per_side, pins_of(tournament)
    return hashlib.sha256(repr((basis, hall)).encode()).hexdigest()


def step_aside_to_pair(tournament_id: int) -> None:
    """Moves a request that will pair or publish a large round to another process. Call it before the lock."""
    if not connection.in_atomic_block and has_many_teams(tournament_id):
        step_aside(_("Preparing the round…"))


def pair_ahead(tournament_id: int, number: int, *, unless_drafted: bool) -> PairedAhead | None:
    """Pairs a large field before the lock is taken. The digest tells the door whether the pairing still holds."""
    if connection.in_atomic_block or not has_many_teams(tournament_id):
        return None
    tournament = Tournament.objects.get(pk=tournament_id)
    check_not_finished(tournament)
    if unless_drafted and tournament.round_set.filter(number=number).exists():
        return None
    try:
        basis = next_round_of(tournament, number)
    except Refusal:
        # The door refuses it too, unless another request has just published the round.
        return None
    return None if basis.knockout else PairedAhead(tournament.revision, basis, _digest(tournament, basis), basis.pair())


def pair_and_seat(
    tournament: Tournament,
    number: int,
    by_hand: Sequence[Pairing] | None,
    ahead: PairedAhead | None,
    seeds: Sequence[int],
    extra: NextRound | None = None,
) -> Round:
    # Taking the lock raised the revision by one. If nothing else did, the standings need not be read again.
    unchanged = ahead.basis if ahead and tournament.revision == ahead.revision + 1 else None
    basis = extra or unchanged or next_round_of(tournament, number)
    digest = _digest(tournament, basis)
    if ahead and digest != ahead.digest:
        raise Conflict(_("Teams or results changed while the round was being paired. Try again."), code="changed")
    if seeds:
        basis = next_round_of(tournament, number, seeds)
    pairings = basis.accept(by_hand) if by_hand is not None else ahead.pairings if ahead else basis.pair()
    numbers = dict(tournament.teams.values_list("pk", "number"))
    facts = {
        "knockout": basis.knockout is not None,
        "seeds": [numbers[team] for team in basis.knockout.seeds] if basis.knockout and not basis.history else [],
        "basis": digest,
    }
    round, _new = tournament.round_set.update_or_create(number=number, defaults=facts)
    store_matches(round, seat(tournament, pairings, keep_sides=by_hand is not None))
    return round
