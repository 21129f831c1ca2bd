"""The door for an archive: it becomes a new tournament, whole or not at all."""

from collections.abc import Sequence

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from common.refusals import Conflict, Refusal
from common.sendings import writing_elsewhere
from common.side_process import SideProcess
from desk.models import Unclaimed
from desk.setup.settings.applying import apply_settings
from desk.setup.settings.declared import SETTINGS
from desk.setup.tournaments import free_slug
from files.archive import parts
from files.archive.checks import check_and_recount
from files.archive.contents import Contents
from files.archive.values import faulty
from gameplay.recount import call_off_unneeded_games
from tournaments import limits
from tournaments.accounts.owner import owner
from tournaments.models import Role, Table, Tournament, User

ROWS_AT_ONCE = 2_000
READ_IN_PLACE = 2 * limits.MEGABYTE

_side_process = SideProcess()


def import_archive(data: bytes, *, slug: str = "", director: User | None = None, any_slug: bool = False) -> Tournament:
    """`slug` takes the place of the archive's own. All is checked and counted before the first row is written.

    With `any_slug`, one that is taken gets a number after it.
    With no `director`, a copy of a tournament that is here goes to its directors, and any other to the owner.
    """
    contents = Contents(data)
    _check_settings(contents, slug, any_slug)
    check_and_recount(contents)
    tournament = contents.tournament
    with transaction.atomic():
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
    unlisted = {game.table for game in contents.rows[parts.GAME]} - {t.number for t in contents.rows[parts.TABLE]}
    contents.rows[parts.TABLE] += [Table(tournament=tournament, number=number) for number in sorted(unlisted)]
    for part in parts.PARTS:
        try:
            part.model._default_manager.bulk_create(contents.rows[part], batch_size=ROWS_AT_ONCE)
        except IntegrityError as error:
            raise faulty(str(part.model._meta.model_name), _("This is given twice.")) from error
    for match in contents.rows[parts.MATCH] if tournament.stop_when_decided else ():
        call_off_unneeded_games(match, tournament)


def _hand_over(tournament: Tournament, directors: Sequence[User]) -> None:
    if not directors:
        found = owner()
        directors = [found] if found else []
        if not (found and found.has_usable_password()):
            Unclaimed.objects.create(tournament=tournament)
    Role.objects.bulk_create(Role(tournament=tournament, user=user, kind=Role.Kind.DIRECTOR) for user in directors)


def import_archive_aside(data: bytes, *, director: User, slug: str = "", any_slug: bool = False) -> Tournament:
    """Imports a large archive in another process, where it cannot slow the hall's saves."""
    if len(data) <= READ_IN_PLACE:
        return import_archive(data, slug=slug, director=director, any_slug=any_slug)
    with writing_elsewhere():
        return _side_process.run(import_archive, data, slug=slug, director=director, any_slug=any_slug)
