"""Says whether work on a whole tournament is long."""

from gameplay.models import Game
from tournaments.models import Team

# Up to these, the work takes less time than starting a process for it.
FEW_TEAMS = 200
FEW_GAMES = 500


def has_many_teams(tournament_id: int) -> bool:
    return Team.objects.filter(tournament=tournament_id).count() > FEW_TEAMS


def is_large(tournament_id: int) -> bool:
    games = Game.objects.filter(match__round__tournament=tournament_id).order_by()
    return games[FEW_GAMES:].exists() or has_many_teams(tournament_id)
