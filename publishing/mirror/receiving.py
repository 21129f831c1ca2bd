"""The doors at the mirror's end: make a mirror, take a push, say what is held, and remove it."""

import secrets
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.long_work import step_aside
from common.refusals import Conflict, Refusal
from desk.erasure.erasing import REGISTERS_OF_A_MIRROR
from desk.setup.finishing import delete_with_rounds
from desk.setup.settings.applying import apply_settings, settings_of
from desk.setup.settings.declared import SETTINGS
from desk.setup.tournaments import create_tournament
from desk.write_ahead_log import clear_write_ahead_log
from files.archive.values import faulty
from gameplay.event_size import is_large
from publishing.mirror import allowed
from publishing.mirror.pieces import Values, held_by_mirror
from publishing.mirror.replacing import Replacement
from publishing.mirror.unpacking import Push, opened, unpacked
from publishing.mirror.verifying import verify
from publishing.models import Source
from scoring.scoreboard import MOST_CHANGES_FOLLOWED
from tournaments.access import as_director, manages
from tournaments.accounts.credentials import digest_of
from tournaments.actors import PROGRAM
from tournaments.changes import action, changing, log
from tournaments.models import Tournament, User

RECEIVED = action("mirror.received", gettext_lazy("Changes received from the tournament's desk"))
# A few hundred games are packed in this. More than that is long work.
SMALL_PUSH_BYTES = 20_000


def source_with(key: str) -> Source | None:
    """A key ends with its director's right to make tournaments."""
    return Source.objects.filter(
        key_digest=digest_of(key), director__is_director=True, director__is_active=True
    ).first()


@transaction.atomic
def make_mirror(director: User, token: str, uuid: UUID, slug: str, name: str, sender: str) -> str:
    """Returns the key. A mirror of the same tournament is taken over, and stays private until its first push."""
    tournament = Tournament.objects.filter(slug=slug).first()
    if tournament is None:
        tournament = create_tournament({"slug": slug, "name": name, "public": False}, as_director(director))
        Tournament.objects.filter(pk=tournament.pk).update(uuid=uuid, is_mirror=True)
    elif not (tournament.is_mirror and tournament.uuid == uuid and manages(director, tournament)):
        raise _slug_taken(slug)
    # Asked twice, it gives the same key, so a sender is never left with one that its own second click has ended.
    key = salted_hmac("mirror's key", f"{tournament.pk} {sender} {token}", algorithm="sha256").hexdigest()
    known = {"director": director, "key_digest": digest_of(key)}
    Source.objects.update_or_create(tournament=tournament, defaults=known, create_defaults=known | {"stamp": _stamp()})
    return key


def what_is_held(source: Source, since: str) -> Values:
    """If a push comes in while the list is read, the stamp is no longer the mirror's, and the sender asks again."""
    if since and since in (source.stamp, source.former_stamp):
        return {"stamp": source.stamp, "whole": False, "pieces": {} if since == source.stamp else source.last_change}
    return {"stamp": source.stamp, "whole": True, "pieces": held_by_mirror(source.tournament_id)}


def take_push(source: Source, body: bytes) -> str:
    """Stores all of it or nothing, and returns the new stamp."""
    if len(body) > SMALL_PUSH_BYTES:
        step_aside(_("Checking the archive…"))
    push = unpacked(opened(body))
    if not push.digests:
        return _move_on(source, push)
    only_games = not push.drop and all(row.kind is allowed.GAME for row in push.put.values())
    if not only_games and is_large(source.tournament_id):
        step_aside(_("Checking the archive…"))
    may_erase = any(row.kind is allowed.PLAYER for row in push.put.values())
    try:
        with changing(source.tournament_id, even_if_finished=True, even_if_mirror=True) as tournament:
            stamp = _move_on(source, push)
            _store(tournament, push, only_games=only_games)
            for forget in REGISTERS_OF_A_MIRROR if may_erase else ():
                forget(tournament)
    except IntegrityError as error:
        raise faulty("$", _("Something is given twice, or is dropped while it is still needed.")) from error
    if may_erase:
        clear_write_ahead_log()
    return stamp


def delete_mirror(tournament_id: int) -> None:
    if is_large(tournament_id):
        step_aside(_("Deleting the tournament…"))
    with changing(tournament_id, even_if_finished=True, even_if_mirror=True) as tournament:
        delete_with_rounds(tournament)


def _move_on(source: Source, push: Push) -> str:
    """Of two pushes that follow the same stamp, the database lets one in."""
    stamp, in_step = _stamp(), Source.objects.filter(pk=source.pk, key_digest=source.key_digest, stamp=source.stamp)
    news = {"former_stamp": source.stamp, "last_change": push.digests, "heard_at": timezone.now(), "more": push.more}
    if push.after != source.stamp or not in_step.update(stamp=stamp, **news):
        raise Conflict(_("This push does not follow the last one that arrived."), code="out_of_step")
    return stamp


def _store(tournament: Tournament, push: Push, *, only_games: bool) -> None:
    before = settings_of(tournament)
    _take_settings(tournament, push)
    changed = [SETTINGS[name] for name, value in settings_of(tournament).items() if value != before[name]]
    touched = Replacement(tournament, push).carry_out()
    verify(tournament, None if any(each.rescores or each.fixed for each in changed) else touched, only_games=only_games)

    # The mirror's own log tells its scoreboard what to read again, and leads from an old address to the new one.
    if only_games and len(push.put) < MOST_CHANGES_FOLLOWED:
        for row in push.put.values():
            log(tournament, PROGRAM, RECEIVED, game_uuid=row.values["uuid"])
    elif tournament.slug != before["slug"]:
        log(tournament, PROGRAM, RECEIVED, before={"slug": before["slug"]}, after={"slug": tournament.slug})
    else:
        log(tournament, PROGRAM, RECEIVED)


def _take_settings(tournament: Tournament, push: Push) -> None:
    own = allowed.TOURNAMENT.name(tournament.uuid)
    if others := [name for name, row in push.put.items() if row.kind is allowed.TOURNAMENT and name != own]:
        raise faulty(others[0], _("This is the mirror of another tournament."))
    if own in push.drop:
        tournament.public = False
        tournament.save(update_fields=["public"])
    elif own in push.put:
        values: dict[str, Any] = push.put[own].values
        vars(tournament).update(values, public=True)
        try:
            apply_settings(tournament, settings_of(tournament))
        except Refusal as refusal:
            raise faulty(f"tournament.{refusal.field}", refusal.message) from refusal
        if Tournament.objects.filter(slug=tournament.slug).exclude(pk=tournament.pk).exists():
            raise _slug_taken(tournament.slug)
        tournament.save()


def _slug_taken(slug: str) -> Conflict:
    message = _("Another tournament there has the address “%(slug)s”. Change this one's address in its settings.")
    return Conflict(message % {"slug": slug}, code="slug_taken", field="slug")


def _stamp() -> str:
    return secrets.token_hex(16)
