"""Loads the rounds that have been published, as the plain values that pairing works on."""

from collections import defaultdict
from typing import Any

from tournaments.models import Match, Tournament
from tournaments.pairing import Knockout, Pairing

# A match's columns in the order of a `Pairing`'s fields.
PAIRING_COLUMNS = ("home_id", "away_id", "why", "home_partner_id", "away_partner_id")


def pairing_of(match: Match) -> Pairing:
    return Pairing(*(getattr(match, column) for column in PAIRING_COLUMNS))


def columns_of(pairing: Pairing) -> dict[str, Any]:
    return {column: getattr(pairing, column.removesuffix("_id")) for column in PAIRING_COLUMNS}


def knockout_of(tournament: Tournament) -> Knockout | None:
    """Returns the knockout or the playoff, once its first round is published."""
    first = tournament.round_set.published().filter(knockout=True).first()
    if first is None:
        return None
    ids = dict(tournament.teams.values_list("number", "pk"))
    return Knockout([ids[number] for number in first.seeds], tournament.legs, tournament.third_place)


def history_of(tournament: Tournament, *, knockout: bool = False) -> list[list[Pairing]]:
    """Lists the pairings of each published round of the first phase, or else of the knockout, in order."""
    rounds = defaultdict(list)
    matches = Match.objects.filter(round__in=tournament.round_set.published().filter(knockout=knockout))
    for number, *columns in matches.values_list("round__number", *PAIRING_COLUMNS):
        rounds[number].append(Pairing(*columns))
    return [rounds[number] for number in sorted(rounds)]
