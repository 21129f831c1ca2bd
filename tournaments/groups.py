"""Says which teams are in which group."""

from tournaments.models import Tournament
from tournaments.pairing import snake_groups


def groups_of(tournament: Tournament) -> list[list[int]]:
    """Lists the ids of each group's teams, by seed. Teams that have no group yet stand where they would be dealt."""
    stored = dict(tournament.teams.by_seed().values_list("pk", "group"))
    chosen = {team: group - 1 for team, group in stored.items() if group and group <= tournament.groups}
    return [list(group) for group in snake_groups(list(stored), tournament.groups, chosen)]
