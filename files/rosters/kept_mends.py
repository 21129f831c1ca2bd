"""Keeps what a director changes in a roster's preview, until the roster is stored."""

from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from desk.models import Upload
from files.reading import Meaning, Mend, Mends, Reading


def mends_of(upload: Upload, sheet: str) -> dict[int, Mend]:
    """Each sheet of a workbook has its own, since they name rows by number."""
    kept = (upload.outcome or {}).get(sheet, {})
    return {
        int(row): Mend(Meaning(meaning), {int(column): text for column, text in cells.items()})
        for row, (meaning, cells) in kept.items()
    }


def keep_mends(upload: Upload, sheet: str, mends: Mends) -> None:
    """Adds to those that are kept, which another page may have changed meanwhile."""
    with transaction.atomic():
        if stored := Upload.objects.select_for_update().defer("data").filter(pk=upload.pk).first():
            before = mends_of(stored, sheet)
            after = before | {
                row: Mend(mend.meaning, {**before.get(row, mend).cells, **mend.cells}) for row, mend in mends.items()
            }
            if after != before:
                kept = {row: (mend.meaning, mend.cells) for row, mend in after.items()}
                _save(stored, (stored.outcome or {}) | {sheet: kept})


def forget_mends(upload: Upload) -> None:
    if upload.outcome:
        _save(upload, None)


def _save(upload: Upload, outcome: object) -> None:
    Upload.objects.filter(pk=upload.pk).update(outcome=outcome, touched_at=timezone.now())


def fingerprint(reading: Reading) -> str:
    """Stands for the entries that a preview showed, so that no others are stored by its button."""
    return sha256(repr(reading.teams).encode()).hexdigest()[:16]
