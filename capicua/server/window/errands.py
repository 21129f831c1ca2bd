"""What the window needs Django for. Each errand closes the database after it, or Windows could not replace the file."""

import gc
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from zoneinfo import ZoneInfo

from capicua.computer_language import computer_language
from capicua.server.window.words import gettext as _
from common.refusals import Refusal


@dataclass(frozen=True)
class Rescue:
    """Says how the database was lost, and gives the latest backup that is whole, with its title and its tournaments."""

    sentence: str
    backup: Path | None = None
    title: str = ""
    tournaments: tuple[tuple[str, int, int], ...] = ()


@contextmanager
def _with_django() -> Iterator[None]:
    """Django is imported only here, so the window is on the screen before it loads, and outlives its failure."""
    import django
    from django.apps import apps
    from django.db import Error, connections
    from django.utils import translation

    from common.outages import outage_of

    if not apps.ready:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "capicua.settings")
        django.setup()
    with translation.override(computer_language()):
        try:
            yield
        except (Error, OSError) as error:
            _drop_half_open_connections(error)
            if outage := outage_of(error):
                raise Refusal(outage.message, code=outage.value) from error
            raise
        finally:
            connections.close_all()


def _drop_half_open_connections(error: BaseException | None) -> None:
    """Django loses a connection that fails while it is being set up, and the traceback then keeps its file open."""
    while error:
        traceback.clear_frames(error.__traceback__)
        error = error.__cause__ or error.__context__
    gc.collect()


def load_the_site() -> None:
    """Takes as long as a server's start, so the window does it during that, and the first page need not wait."""
    with _with_django():
        from django.urls import reverse

        reverse("home")


def desk_address(port: int) -> str:
    with _with_django():
        from capicua.server.first_page import first_page

        return first_page(port)


def account_names() -> list[str]:
    """Lists the accounts, with the owner's and the directors' first."""
    with _with_django():
        from capicua.database import migrate_if_needed
        from tournaments.models import User

        migrate_if_needed()
        users = User.objects.order_by("-stays_keeper", "-is_director", "username")
        if names := list(users.values_list("username", flat=True)):
            return names
    raise Refusal(_("There is no account yet. Open the desk to create the first."), code="no_account")


def set_new_password(name: str, password: str, again: str) -> None:
    if password != again:
        raise Refusal(_("The two passwords differ."), code="passwords_differ")
    with _with_django():
        from tournaments.accounts.credentials import set_password, user_named

        if not (user := user_named(name)):
            raise Refusal(_("The account “%(name)s” is no longer there.") % {"name": name}, code="no_account")
        set_password(user, password)


def describe(backup: Path) -> tuple[str, list[tuple[str, int, int]]]:
    """Says when a backup was made, and gives each of its tournaments' name, rounds and hands."""
    with _with_django():
        from django.utils.dateformat import format as written

        from capicua.backup_files import inspect_backup
        from desk.setup.settings.applying import local_zone

        summary = inspect_backup(backup)
        made_at = summary.made_at.astimezone(ZoneInfo(local_zone()))
        title = _("Backup of %(day)s, %(time)s") % {"day": written(made_at, "j M Y"), "time": written(made_at, "H:i")}
        return title, [(each.name, each.rounds, each.hands) for each in summary.tournaments]


def put_back(backup: Path) -> None:
    with _with_django():
        from capicua.restoring import restore

        restore(backup)


def rescue() -> Rescue | None:
    """Returns nothing unless the database is lost."""
    with _with_django():
        from capicua.lost_database import LostDatabase, backups_on_offer, refuse_if_lost

        try:
            refuse_if_lost(thorough=True)
        except LostDatabase as lost:
            sentence, backups = lost.message, backups_on_offer()
        else:
            return None
    for backup in backups:
        try:
            title, tournaments = describe(backup)
        except Refusal as refusal:
            # On a full disk no backup can be looked into, and they must not seem to be gone.
            if refusal.code in ("not_restored", "disk_full", "disk_failed"):
                return Rescue(f"{sentence} {refusal.message}")
        else:
            return Rescue(sentence, backup, title, tuple(tournaments))
    return Rescue(sentence + " " + _("No backup that can be restored was found on this computer."))


def begin_anew() -> None:
    with _with_django():
        from capicua.restoring import start_afresh

        start_afresh()
