"""The door for a season's archive: it becomes a new season with new tournaments, whole or not at all."""

import io
import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.long_work import step_aside
from common.refusals import Refusal
from desk.setup.tournaments import free_slug
from files.archive.contents import Contents, check_version
from files.archive.loading import checked_archive, store_archive
from files.archive.skimming import is_readable_json, not_an_archive
from files.archive.values import faulty, shown
from seasons.archive.document import DOCUMENT, FORMAT, SeasonDocument, event_file
from seasons.archive.register_rows import store_register
from seasons.desk.lifecycle import store_season
from seasons.locking import log_season, season_action
from seasons.models import Season, SeasonLogEntry
from tournaments import limits
from tournaments.access import as_director
from tournaments.models import Tournament, User

IMPORTED = season_action("season.imported", gettext_lazy("Season imported"))

DOCUMENT_BYTES = 32 * limits.MEGABYTE


def import_season(data: bytes | IO[bytes], director: User) -> Season:
    """An address that is taken gets a number after it. Every event is checked and counted before the first write."""
    step_aside(_("Reading the archive…"))
    with ExitStack() as opened:
        with _refusing_damage():
            zipped = opened.enter_context(ZipFile(io.BytesIO(data) if isinstance(data, bytes) else data))
            limits.check_file_size(sum(each.file_size for each in zipped.infolist()), limits.UNZIPPED_ARCHIVE_BYTES)
            document = _document_in(zipped)
            events = [_event_in(zipped, number, opened) for number in range(1, len(document["events"]) + 1)]
        with transaction.atomic():
            return _store(document, events, director)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, RecursionError) as error:
        raise _not_a_season() from error


def _not_a_season() -> Refusal:
    return not_an_archive(_("This file is not an archive of a Capicúa season, or it is damaged."))


def _file_in(zipped: ZipFile, name: str) -> IO[bytes]:
    if name not in zipped.namelist() or not is_readable_json(member := zipped.getinfo(name)):
        raise _not_a_season()
    limits.check_file_size(member.file_size, DOCUMENT_BYTES if name == DOCUMENT else limits.UNZIPPED_ARCHIVE_BYTES)
    return zipped.open(member)


def _document_in(zipped: ZipFile) -> dict[str, Any]:
    with _file_in(zipped, DOCUMENT) as file:
        given = json.load(file, parse_constant=int)
    if not isinstance(given, dict) or given.get("format") != FORMAT:
        raise _not_a_season()
    check_version(given)
    document = SeasonDocument(data=given)
    if not document.is_valid():
        raise faulty(*next(_faults(document.errors, "$")))
    return dict(document.validated_data)


def _faults(errors: Any, path: str) -> Iterator[tuple[str, str]]:
    for key, inner in errors.items() if isinstance(errors, Mapping) else enumerate(errors):
        if isinstance(inner, str):
            yield path, inner
        elif isinstance(key, int):
            yield from _faults(inner, f"{path}[{key}]")
        else:
            yield from _faults(inner, path if key == "non_field_errors" else f"{path}.{shown(key)[1:-1]}")


def _event_in(zipped: ZipFile, number: int, opened: ExitStack) -> Contents:
    with _file_in(zipped, name := event_file(number)) as file:
        try:
            return opened.enter_context(checked_archive(file, any_slug=True, most_bytes=None))
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal.message}", code=refusal.code, field="file") from refusal


def _store(document: dict[str, Any], events: list[Contents], director: User) -> Season:
    season, settings = Season(), document["season"]
    if Season.objects.filter(slug=settings["slug"]).exists():
        settings["slug"] = free_slug(settings["slug"], Season)
    try:
        store_season(season, settings)
    except Refusal as refusal:
        raise faulty(f"$.season.{refusal.field}", refusal.message) from refusal
    season.directors.add(director)
    for contents, event in zip(events, document["events"], strict=True):
        # An earlier event of this archive may have just been given this one's address.
        if Tournament.objects.filter(slug=contents.tournament.slug).exists():
            contents.tournament.slug = free_slug(contents.tournament.slug)
        season.events.create(tournament=store_archive(contents, director), weight=event["weight"])
    store_register(season, document, [contents.tournament for contents in events])
    SeasonLogEntry.objects.bulk_create(SeasonLogEntry(season=season, **entry) for entry in document["log"])
    log_season(season, as_director(director), IMPORTED)
    return season
