from common.lookups import LARGEST_ID
from tournaments.models.accounts import ApiToken, Invitation, Role, User
from tournaments.models.announcements import Announcement
from tournaments.models.log import LogEntry
from tournaments.models.logos import Logo
from tournaments.models.rounds import Match, Round, Table
from tournaments.models.sides import GAME_TEAMS, MATCH_TEAMS, MatchSide, any_of
from tournaments.models.suspensions import Suspension
from tournaments.models.teams import Adjustment, Player, Team
from tournaments.models.tournament import Tournament
from tournaments.models.versions import Version

__all__ = [
    "GAME_TEAMS",
    "LARGEST_ID",
    "MATCH_TEAMS",
    "Adjustment",
    "Announcement",
    "ApiToken",
    "Invitation",
    "LogEntry",
    "Logo",
    "Match",
    "MatchSide",
    "Player",
    "Role",
    "Round",
    "Suspension",
    "Table",
    "Team",
    "Tournament",
    "User",
    "Version",
    "any_of",
]
