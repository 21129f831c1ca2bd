"""That the installation has gone back to a backup, until each tournament's director has read what that means.

It is noted in a file, so that a restored database is the backup and nothing more.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from django.conf import settings

from gameplay.reports import is_league_match
from tournaments.models import MATCH_TEAMS, Match, Tournament


def _note() -> Path:
    """The backup's time, and then the tournaments in which it has been read."""
    return Path(settings.HOME) / "restored"


def note_restore(backup_made_at: datetime) -> None:
    # The restore itself has succeeded, and must not be reported as failed.
    with suppress(OSError):
        _note().write_text(backup_made_at.isoformat() + "\n", encoding="ascii")


def unread_restore(tournament: Tournament) -> datetime | None:
    """When the backup was made, if this tournament was being played then."""
    try:
        time, *read_in = _note().read_text(encoding="ascii").split()
        made_at = datetime.fromisoformat(time)
    except (OSError, ValueError):
        return None
    if str(tournament.uuid) in read_in or tournament.finished_at or tournament.demo:
        return None
    return made_at if tournament.log.filter(at__lte=made_at).exists() else None


def mark_restore_read(tournament: Tournament) -> None:
    if unread_restore(tournament):
        with _note().open("a", encoding="ascii") as note:
            note.write(f"{tournament.uuid}\n")


def has_captains_reports(tournament: Tournament) -> bool:
    """Tells whether captains may have sent results, which their phones do not keep."""
    matches = Match.objects.filter(round__in=tournament.round_set.published()).select_related("round", *MATCH_TEAMS)
    return tournament.is_league or any(is_league_match(tournament, match) for match in matches)
