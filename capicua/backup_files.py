"""Checks a backup and says what it holds. It is only ever read, and SQLite opens only a copy on this computer."""

import shutil
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from capicua import __version__
from common.database_file import is_sound
from common.outages import Outage, outage_of
from common.refusals import Refusal
from desk.backups import STAMP, opened, scratch_file

SIGNATURE = b"SQLite format 3\0"
# Written out, since the backup may be older than the models. Format 1 has all these columns but the results in games.
RESULTS_IN_GAMES = "CREATE TABLE IF NOT EXISTS gameplay_matchresult (match_id, home_games, away_games, replaced_at)"
TOURNAMENTS = """
    SELECT name,
        (SELECT count(*) FROM tournaments_round WHERE tournament_id = t.id AND published_at IS NOT NULL),
        (SELECT count(*) FROM gameplay_game g
            JOIN tournaments_match m ON m.id = g.match_id
            JOIN tournaments_round r ON r.id = m.round_id
            WHERE r.tournament_id = t.id AND g.state IN ('pending', 'official')
            AND m.id NOT IN (SELECT match_id FROM gameplay_matchresult WHERE replaced_at IS NULL))
        + (SELECT coalesce(sum(s.home_games + s.away_games), 0) FROM gameplay_matchresult s
            JOIN tournaments_match m ON m.id = s.match_id
            JOIN tournaments_round r ON r.id = m.round_id
            WHERE r.tournament_id = t.id AND s.replaced_at IS NULL),
        (SELECT count(*) FROM gameplay_hand h
            JOIN gameplay_game g ON g.id = h.game_id
            JOIN tournaments_match m ON m.id = g.match_id
            JOIN tournaments_round r ON r.id = m.round_id
            WHERE r.tournament_id = t.id AND h.replaced_at IS NULL)
    FROM tournaments_tournament t ORDER BY id DESC
"""


@dataclass(frozen=True)
class TournamentSummary:
    name: str
    rounds: int
    # A tournament that is kept on paper has no hands.
    finished_games: int
    hands: int


@dataclass(frozen=True)
class BackupSummary:
    made_at: datetime
    tournaments: list[TournamentSummary]


def inspect_backup(backup: Path, called: str = "") -> BackupSummary:
    """Refuses what a restore would refuse. `called` is what its user knows the file as."""
    with scratch_file(settings.HOME) as staged:
        made_at = stage(backup, staged, called)
        with opened(staged) as copy:
            copy.execute(RESULTS_IN_GAMES)
            return BackupSummary(made_at, [TournamentSummary(*row) for row in copy.execute(TOURNAMENTS)])


def stage(backup: Path, staged: Path, called: str = "") -> datetime:
    """Makes `staged` a checked copy of the backup, and returns when that was made."""
    facts = {"path": called or backup}
    try:
        with backup.open("rb") as file:
            if file.read(len(SIGNATURE)) != SIGNATURE:
                raise _not_a_backup(facts)
        shutil.copyfile(backup, staged)
        # A data folder that was copied whole has its latest changes in a second file.
        if (log := backup.with_name(f"{backup.name}-wal")).exists():
            shutil.copyfile(log, f"{staged}-wal")
        with opened(staged) as copy:
            _check(copy, facts)
            made_at = _made_at(copy) or time_of(backup)
            copy.execute(f"DROP TABLE IF EXISTS {STAMP}")
        return made_at
    except (OSError, sqlite3.Error) as error:
        outage = outage_of(error)
        if outage == Outage.DISK_FULL or (
            isinstance(error, sqlite3.Error) and outage not in (None, Outage.DATABASE_DAMAGED)
        ):
            # The fault is this computer's, and nobody must throw a good backup away for it.
            raise not_restored(error) from error
        if isinstance(error, sqlite3.Error):
            raise _damaged(facts) from error
        raise Refusal(_("%(path)s cannot be read: %(cause)s.") % (facts | {"cause": error.strerror})) from error


def time_of(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)


def not_restored(error: Exception) -> Refusal:
    outage = outage_of(error)
    cause = outage.message if outage else _("The database cannot be used: %(cause)s") % {"cause": error}
    return Refusal(_("Nothing was restored.") + " " + cause, code="not_restored")


def _check(copy: sqlite3.Connection, facts: dict) -> None:
    if not is_sound(copy):
        raise _damaged(facts)
    tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if not {"django_migrations", "tournaments_tournament", "gameplay_game"} <= tables:
        raise _not_a_backup(facts)
    migrations = MigrationLoader(None).disk_migrations
    known = {*migrations, *(tuple(old) for migration in migrations.values() for old in migration.replaces)}
    if unknown := sorted(set(copy.execute("SELECT app, name FROM django_migrations")) - known):
        stamp = copy.execute(f"SELECT version FROM {STAMP}").fetchone() if STAMP in tables else None
        message = _("This backup was made by a newer Capicúa (%(theirs)s); this is %(ours)s. Upgrade first.")
        theirs = stamp[0] if stamp else ".".join(unknown[0])
        raise Refusal(message % {"theirs": theirs, "ours": __version__}, code="newer_version")


def _made_at(copy: sqlite3.Connection) -> datetime | None:
    """A database that was copied by hand has no stamp, and a copy's own date is often that of the copying."""
    for query in (
        f"SELECT made_at FROM {STAMP}",
        "SELECT at || '+00:00' FROM tournaments_logentry ORDER BY id DESC LIMIT 1",
    ):
        with suppress(sqlite3.OperationalError, TypeError, ValueError):
            return datetime.fromisoformat(copy.execute(query).fetchone()[0])
    return None


def _not_a_backup(facts: dict) -> Refusal:
    message = _("%(path)s is not a backup of Capicúa. A tournament’s archive is imported, and not restored.")
    return Refusal(message % facts, code="not_a_backup")


def _damaged(facts: dict) -> Refusal:
    return Refusal(_("The backup %(path)s is damaged, so nothing was restored.") % facts, code="damaged")
