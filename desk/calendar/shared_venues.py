"""Orders the seeds of a round robin so that two teams with one venue are never at home in the same round."""

from collections import defaultdict

from scoring.calendar.clashes import venue_key
from tournaments.groups import groups_of
from tournaments.models import Tournament
from tournaments.pairing.round_robin import taking_turns_at_home
from tournaments.systems import system_of


def may_alternate(tournament: Tournament) -> bool:
    """Says whether some teams share a venue, and their seeds can still change."""
    is_open = system_of(tournament).is_scheduled and not tournament.round_set.exists()
    return is_open and any(_sharing(tournament, group) for group in groups_of(tournament))


def alternating_seeds(tournament: Tournament) -> tuple[list[int], dict[int, int]]:
    """Returns the order of all teams, and the group of each, which stays."""
    order: list[int] = []
    groups: dict[int, int] = {}
    for number, group in enumerate(groups_of(tournament), 1):
        order += taking_turns_at_home(group, _sharing(tournament, group))
        groups |= dict.fromkeys(group, number)
    return order, groups


def _sharing(tournament: Tournament, group: list[int]) -> list[tuple[int, int]]:
    """Pairs off the teams of each venue, first with one that plays on the same day."""
    teams = tournament.teams.in_bulk(group)
    venues: dict[str, dict[int | None, list[int]]] = defaultdict(lambda: defaultdict(list))
    for team in group:
        if venue := venue_key(teams[team].venue):
            venues[venue][teams[team].usual_day].append(team)
    pairs: list[tuple[int, int]] = []
    for days in venues.values():
        left_over = [sharing[-1] for sharing in days.values() if len(sharing) % 2]
        for sharing in (*days.values(), left_over):
            pairs += zip(sharing[::2], sharing[1::2], strict=False)
    return pairs
