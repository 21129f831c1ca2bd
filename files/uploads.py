"""Keeps a file that was sent, and imports one of score sheets: at once if it is small, or else as a task."""

import time
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.db import connection
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from common.background import nudge
from common.refusals import FaultyRows, Refusal
from desk.models import Upload
from files.later_changes import log_mark
from files.reading import UnclearSheet, read_sheets
from files.reading.workbooks import SIGNATURES
from files.sheets.importing import Stage, WouldReplace, store_sheets
from tournaments.actors import Actor
from tournaments.changes import check_not_finished
from tournaments.models import Tournament

# About 2,000 rows, or a second's work. A workbook is packed.
SMALL_TEXT_BYTES = 120_000
SMALL_WORKBOOK_BYTES = 60_000
KEPT_FOR = timedelta(hours=1)
GIVEN_UP_AFTER = timedelta(minutes=3)
MOST_ATTEMPTS = 2
REPORT_EVERY_SECONDS = 0.5


def keep_upload(tournament: Tournament, kind: Upload.Kind, data: bytes, by: Actor, *, pasted: bool = False) -> Upload:
    language = translation.get_language() or ""
    return tournament.uploads.create(
        kind=kind, data=data, pasted=pasted, sent_by=str(by), language=language, log_mark=log_mark(tournament.pk)
    )


def uploads_of(tournament: Tournament, kind: Upload.Kind) -> QuerySet[Upload]:
    return tournament.uploads.filter(kind=kind).defer("data")


def start_import(upload: Upload, sheet: str = "", *, ask_first: bool = False) -> None:
    """`sheet` answers which of a workbook's sheets is meant."""
    data = bytes(upload.data)
    now = timezone.now()
    fresh = {"sheet": sheet, "outcome": None, "attempts": 0, "stage": Stage.READING, "touched_at": now}
    fresh["asks_first"] = ask_first
    if len(data) > (SMALL_WORKBOOK_BYTES if data.startswith(SIGNATURES) else SMALL_TEXT_BYTES):
        Upload.objects.filter(pk=upload.pk).update(**fresh, due_at=now)
        nudge()
    else:
        # Its only attempt: a sender who was told that it failed must not find it stored minutes later.
        Upload.objects.filter(pk=upload.pk).update(**fresh | {"attempts": MOST_ATTEMPTS}, due_at=now + GIVEN_UP_AFTER)
        _import(upload.pk)


def imports_due() -> QuerySet[Upload, int]:
    return Upload.objects.filter(due_at__lte=timezone.now()).order_by("due_at").values_list("pk", flat=True)


def run_import(upload_id: int) -> None:
    """Moving `due_at` on is the claim, which only one of two workers gets."""
    now = timezone.now()
    due = Upload.objects.filter(pk=upload_id, due_at__lte=now)
    if due.update(due_at=now + GIVEN_UP_AFTER, attempts=F("attempts") + 1):
        _import(upload_id)


def stale_uploads() -> QuerySet[Upload]:
    return Upload.objects.filter(due_at=None, touched_at__lt=timezone.now() - KEPT_FOR)


def _import(upload_id: int) -> None:
    running = Upload.objects.filter(pk=upload_id, outcome__isnull=True)
    if upload := running.first():
        with translation.override(upload.language):
            outcome = _outcome(upload)
        emptied = {} if outcome.keys() & {"sheets", "replaces"} else {"data": b""}
        running.update(outcome=outcome, due_at=None, touched_at=timezone.now(), **emptied)


def _outcome(upload: Upload) -> dict[str, Any]:
    if upload.attempts > MOST_ATTEMPTS:
        return {"faults": [_("The import was interrupted twice. Send the file again, or in smaller parts.")]}
    try:
        check_not_finished(upload.tournament)
        sheets = read_sheets(bytes(upload.data), sheet=upload.sheet or None)
        by, reporter = Actor.parse(upload.sent_by), _Reporter(upload.pk)
        stored = store_sheets(
            upload.tournament_id, sheets, by, reporter, mark=upload.log_mark, ask_first=upload.asks_first
        )
    except WouldReplace as question:
        return {"replaces": question.replaced, "faults": [question.message]}
    except UnclearSheet as question:
        return {"sheets": question.sheets, "faults": [question.message]}
    except Refusal as refusal:
        return {"faults": refusal.faults if isinstance(refusal, FaultyRows) else [refusal.message]}
    return {"stored": asdict(stored)}


class _Reporter:
    """Nobody can see what a transaction writes, so the last that is told is that the storing begins."""

    def __init__(self, upload_id: int) -> None:
        self.upload = Upload.objects.filter(pk=upload_id)
        self.told_at = time.monotonic()

    def __call__(self, stage: Stage, done: int, total: int) -> None:
        if connection.in_atomic_block or (done < total and time.monotonic() - self.told_at < REPORT_EVERY_SECONDS):
            return
        stage = stage if done < total else Stage.STORING
        self.upload.update(stage=stage, rows_done=done, rows=total, due_at=timezone.now() + GIVEN_UP_AFTER)
        self.told_at = time.monotonic()
