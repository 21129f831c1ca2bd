"""The door for an archive: it becomes a new tournament, whole or not at all."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from common.refusals import Conflict, Refusal
from common.spool import new_spool
from desk.models import Unclaimed
from desk.setup.settings.applying import apply_settings
from desk.setup.settings.declared import SETTINGS
from desk.setup.tournaments import free_slug
from files.archive import parts
from files.archive.checks import check_and_recount
from files.archive.contents import Contents
from files.archive.values import faulty
from files.archive.waiting_rows import ROWS_AT_ONCE, WaitingRows, refusing_twins
from gameplay.models import Game
from tournaments import limits
from tournaments.accounts.owner import owner
from tournaments.models import Role, Table, Tournament, User


def import_archive(
    data: bytes | IO[bytes],
    *,
    slug: str = "",
    director: User | None = None,
    any_slug: bool = False,
    most_bytes: int | None = limits.UNZIPPED_ARCHIVE_BYTES,
) -> Tournament:
    """Takes JSON, plain or zipped. All is checked and counted before the first row is written.

    `slug` takes the place of the archive's own. With `any_slug`, one that is taken gets a number after it.
    With no `director`, a copy of a tournament that is here goes to its directors, and any other to the owner.
    """
    with checked_archive(data, slug=slug, any_slug=any_slug, most_bytes=most_bytes) as contents:
        return store_archive(contents, director)


@contextmanager
def checked_archive(
    data: bytes | IO[bytes], *, slug: str = "", any_slug: bool, most_bytes: int | None
) -> Iterator[Contents]:
    """Reads, checks and counts an archive, with no lock. It can be stored for as long as this is open."""
    with new_spool() as as_given, new_spool() as as_checked:
        file = io.BytesIO(data) if isinstance(data, bytes) else data
        contents = Contents(file, as_given, WaitingRows(as_checked), most_bytes)
        _check_settings(contents, slug, any_slug)
        check_and_recount(contents)
        yield contents


@transaction.atomic
def store_archive(contents: Contents, director: User | None) -> Tournament:
    tournament = contents.tournament
    originals = User.objects.filter(roles__tournament__uuid=tournament.uuid, roles__kind=Role.Kind.DIRECTOR)
    directors = [director] if director else list(originals.distinct())
    _store(contents)
    _hand_over(tournament, directors)
    return tournament


def _check_settings(contents: Contents, slug: str, any_slug: bool) -> None:
    tournament = contents.tournament
    settings = {name: getattr(tournament, name) for name in SETTINGS} | ({"slug": slug} if slug else {})
    try:
        apply_settings(tournament, settings)
    except Refusal as refusal:
        if slug and refusal.field == "slug":
            raise
        raise faulty(f"$.tournament.{refusal.field}", refusal.message) from refusal
    if Tournament.objects.filter(slug=tournament.slug).exists():
        if not any_slug:
            raise _slug_taken(tournament)
        tournament.slug = free_slug(tournament.slug)


def _slug_taken(tournament: Tournament) -> Conflict:
    message = _("Another tournament has the address “%(slug)s”. Give this one a new address.")
    return Conflict(message % {"slug": tournament.slug}, code="slug_taken", field="slug")


def _store(contents: Contents) -> None:
    tournament = contents.tournament
    try:
        tournament.save()
    except IntegrityError as error:
        raise _slug_taken(tournament) from error
    if created_at := contents.settings.get("created_at"):
        Tournament.objects.filter(pk=tournament.pk).update(created_at=created_at)
    # An archive that another program wrote may list no tables.
    unlisted = contents.tables - {t.number for t in contents.rows[parts.TABLE]}
    contents.rows[parts.TABLE] += [Table(tournament=tournament, number=number) for number in sorted(unlisted)]
    for part in parts.PARTS:
        if part is parts.GAME:
            contents.waiting.store()
            games = Game.objects.filter(match__round__tournament=tournament)
            for uuid, game in contents.linked_games.items():
                game.pk = games.values_list("pk", flat=True).get(uuid=uuid)
        with refusing_twins(part):
            part.model._default_manager.bulk_create(contents.rows[part], batch_size=ROWS_AT_ONCE)


def _hand_over(tournament: Tournament, directors: Sequence[User]) -> None:
    if not directors:
        found = owner()
        directors = [found] if found else []
        if not (found and found.has_usable_password()):
            Unclaimed.objects.create(tournament=tournament)
    Role.objects.bulk_create(Role(tournament=tournament, user=user, kind=Role.Kind.DIRECTOR) for user in directors)
