"""Reads from the log what was changed after a file came, since an import must leave that alone.

The log's ids give the order. The clock does not, as a laptop's may be set back.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from uuid import UUID

from desk.rounds.publishing import TAKEN_BACK
from desk.teams import entering, players
from gameplay import confirmation, hands, match_results, penalties
from gameplay.seat_corrections import SEATS_CORRECTED
from gameplay.seating import DECIDING_GAME_ADDED
from tournaments.models import LogEntry
from tournaments.names import name_key

NOT_ON_THE_SHEET = ("online.", "alert.", SEATS_CORRECTED, DECIDING_GAME_ADDED)
ADDITIONS = (hands.RECORDED, penalties.GIVEN, confirmation.CONFIRMED, confirmation.DISPUTED)
RESULT_ACTIONS = (match_results.ENTERED, match_results.CORRECTED, match_results.REMOVED, match_results.DISPUTED)
TEAM_ACTIONS = (entering.ADDED, entering.CHANGED, entering.REMOVED, players.SUBSTITUTED, players.CHANGED)
# The part of a team that each key of a log entry is about.
HOME_PARTS = ("venue", "usual_day", "usual_time")
TEAM_PARTS = {part: part for part in ("name", "club", "tags", *HOME_PARTS)} | dict.fromkeys(
    ("player", "players", "players_edited"), "players"
)


def log_mark(tournament_id: int) -> int:
    """Returns the id of the log's last entry, which stands for the tournament as it is now."""
    return LogEntry.objects.filter(tournament=tournament_id).values_list("pk", flat=True).first() or 0


@dataclass
class LaterChanges:
    # A file may go on with a sheet that was only added to. It may not touch one that was rewritten.
    changed_games: set[UUID] = field(default_factory=set)
    rewritten_games: set[UUID] = field(default_factory=set)
    rounds_taken_back: set[int | None] = field(default_factory=set)
    # The matches whose result in games was changed or disputed, each by its round and its home team's number.
    changed_results: set[tuple[int | None, int | None]] = field(default_factory=set)
    team_parts: dict[int | None, set[str]] = field(default_factory=lambda: defaultdict(set))
    # The keys of the names that teams had before they were renamed or removed.
    names_given_up: set[str] = field(default_factory=set)


def changes_after(tournament_id: int, mark: int) -> LaterChanges:
    later, entries = LaterChanges(), LogEntry.objects.filter(tournament=tournament_id, pk__gt=mark).order_by()
    for game, action in entries.values_list("game_uuid", "action").distinct():
        if game and not action.startswith(NOT_ON_THE_SHEET):
            later.changed_games.add(game)
            if action not in ADDITIONS:
                later.rewritten_games.add(game)
    later.rounds_taken_back.update(entries.filter(action=TAKEN_BACK).values_list("round_number", flat=True))
    later.changed_results.update(entries.filter(action__in=RESULT_ACTIONS).values_list("round_number", "team_number"))
    for entry in entries.filter(action__in=TEAM_ACTIONS):
        later.team_parts[entry.team_number].update(TEAM_PARTS[key] for key in entry.after or () if key in TEAM_PARTS)
        if name := (entry.before or {}).get("name"):
            later.names_given_up.add(name_key(name))
    return later
