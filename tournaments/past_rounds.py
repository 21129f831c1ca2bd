"""Loads the rounds that have been published, as the plain values that pairing works on."""

from collections import defaultdict

from tournaments.models import Match, Tournament
from tournaments.pairing import Knockout, Pairing


def knockout_of(tournament: Tournament) -> Knockout | None:
    """The knockout or the playoff, once its first round is published."""
    first = tournament.round_set.published().filter(knockout=True).first()
    if first is None:
        return None
    ids = dict(tournament.teams.values_list("number", "pk"))
    return Knockout([ids[number] for number in first.seeds], tournament.legs, tournament.third_place)


def history_of(tournament: Tournament, *, knockout: bool = False) -> list[list[Pairing]]:
    """The pairings of each published round of the first phase, or else of the knockout, in order."""
    rounds = defaultdict(list)
    matches = Match.objects.filter(round__in=tournament.round_set.published().filter(knockout=knockout))
    for number, home, away, why in matches.values_list("round__number", "home", "away", "why"):
        rounds[number].append(Pairing(home, away, why))
    return [rounds[number] for number in sorted(rounds)]
