"""Finds where an erased name still stands, and clears it out of SQLite's write-ahead log."""

import mmap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from desk.backups import backups_folder, can_back_up, database_file, opened
from desk.erasure.mentions import Mentions, words_of
from tournaments.access import managed_by
from tournaments.actors import Actor
from tournaments.models import Player, Tournament, User

# Every save waits while the log is emptied, and that waits for whoever is still reading it.
LONGEST_WAIT_MILLISECONDS = 2000


def clear_write_ahead_log() -> bool:
    """The log keeps each page as it was before the erasure. Returns False if a long reader was in the way."""
    if can_back_up() and not connection.in_atomic_block:
        with opened(database_file()) as database:
            database.execute(f"PRAGMA busy_timeout = {LONGEST_WAIT_MILLISECONDS}")
            return not database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    return True


def where_it_stands(tournament: Tournament, names: Sequence[str], by: Actor, *, erased: int) -> list[str]:
    """Returns a sentence for each place. It looks into no tournament that this director does not manage."""
    mentions = Mentions.of(map(words_of, names), ())
    user = User.objects.filter(pk=by.number or 0).first() if by.is_user else None
    own = managed_by(user) if user else Tournament.objects.all()
    places = [*_in_the_database(own, mentions, erased), *_in_accounts(tournament, mentions), *_in_files(names)]
    return list(dict.fromkeys(places))


def _holds(text: str, mentions: Mentions) -> bool:
    return mentions.replaced(text, "") != text


def _in_the_database(tournaments: QuerySet[Tournament], mentions: Mentions, erased: int) -> Iterator[str]:
    for tournament in tournaments:
        if _holds(f"{tournament.name} / {tournament.slug}", mentions):
            yield _("The name or the address of the tournament “%(tournament)s”.") % {"tournament": tournament}
    players = Player.objects.filter(team__tournament__in=tournaments).exclude(pk=erased)
    for name, team, event in players.values_list("name", "team__name", "team__tournament__name"):
        if words_of(name) in mentions.sought:
            yield _("A player of %(team)s, in “%(tournament)s”.") % {"team": team, "tournament": event}


def _in_accounts(tournament: Tournament, mentions: Mentions) -> Iterator[str]:
    for name in tournament.roles.values_list("user__username", flat=True):
        if _holds(name, mentions):
            yield _("The account “%(name)s”.") % {"name": name}


def _in_files(names: Sequence[str]) -> Iterator[str]:
    home = Path(settings.HOME)
    for path in sorted([*backups_folder().glob("*"), *home.glob("logs/*"), *home.glob("*.backup")]):
        # An empty file cannot be mapped, and holds nothing.
        with (
            suppress(OSError, ValueError),
            path.open("rb") as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
        ):
            if any(content.find(name.encode()) >= 0 for name in names):
                yield _("The file %(path)s.") % {"path": path.relative_to(home)}
