"""How many rounds a tournament has, and what its earlier rounds were."""

from collections import defaultdict

from tournaments.choices import System
from tournaments.models import Match, Tournament
from tournaments.pairing import Pairing, round_robin_length


def cycles_of(tournament: Tournament) -> int:
    return 2 if tournament.system == System.DOUBLE_ROUND_ROBIN else 1


def groups_of(tournament: Tournament) -> list[list[int]]:
    """The ids of each group's teams, in the order of entry."""
    groups = defaultdict(list)
    for team, group in tournament.teams.values_list("pk", "group"):
        groups[group or 1].append(team)
    return [groups[group] for group in sorted(groups)]


def planned_rounds(tournament: Tournament) -> int:
    if not tournament.is_round_robin:
        return tournament.rounds or 0
    whole = round_robin_length(groups_of(tournament), cycles=cycles_of(tournament))
    return min(whole, tournament.rounds or whole)


def history_of(tournament: Tournament) -> list[list[Pairing]]:
    """The pairings of each published round, in order."""
    rounds = defaultdict(list)
    matches = Match.objects.filter(round__tournament=tournament).exclude(round__published_at=None)
    for number, home, away, why in matches.values_list("round__number", "home", "away", "why"):
        rounds[number].append(Pairing(home, away, why))
    return [rounds[number] for number in sorted(rounds)]
