"""The sender's background work. It holds no lock while it reads or waits, and notes only what has arrived."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from publishing.mirror.packing import Parcel, pack
from publishing.mirror.pieces import Digests, held_by_mirror, note_pieces
from publishing.mirror.wire import Failure, Line
from publishing.models import Fault, Mirror
from tournaments import limits

# From one try to the next. Hands that come close together share a push.
IN_PLAY_SECONDS = 1.5
AFTER_A_FAULT_SECONDS = {Fault.UNREACHABLE: 5, Fault.BUSY: 20}
# With nothing to send, a push says that the sender is still there, and finds out if either end has been restored.
IDLE_SECONDS = 60
FINISHED_SECONDS = 3600
# A restore ends in a new process, which must not trust that a finished tournament is as it was sent.
STARTED_AT = timezone.now()


def mirrors_due() -> list[int]:
    now = timezone.now()
    running = Mirror.objects.filter(stopped=False).order_by(F("tried_at").asc(nulls_first=True))
    rows = running.values_list(
        "pk",
        "tried_at",
        "fault",
        "more",
        "in_doubt",
        "revision",
        "tournament__revision",
        "tournament__finished_at",
        named=True,
    )
    return [row.pk for row in rows if not _is_resting(row, now)]


def _is_resting(row: Any, now: datetime) -> bool:
    # A time in the future means that the computer's clock has been set back.
    return bool(row.tried_at and 0 <= (now - row.tried_at).total_seconds() < _pause(row))


def _pause(row: Any) -> float:
    if row.fault:
        return AFTER_A_FAULT_SECONDS.get(row.fault, IDLE_SECONDS)
    if row.more or row.in_doubt:
        return 0
    if row.revision != row.tournament__revision:
        return IN_PLAY_SECONDS
    return FINISHED_SECONDS if row.tournament__finished_at and row.tried_at >= STARTED_AT else IDLE_SECONDS


def line_to(mirror: Mirror) -> Line:
    return Line(mirror.url, mirror.key, mirror.language)


def push(mirror_id: int, packer: Callable[[Mirror], Parcel] = pack) -> None:
    """Makes one try. `packer` may do the reading in another process."""
    if (mirror := Mirror.objects.filter(pk=mirror_id, stopped=False).first()) is None:
        return
    try:
        # The last push may have arrived though its answer did not. Asking is also the cheap way to try the line.
        if (mirror.fault or not mirror.stamp) and not _learn_what_is_held(mirror):
            return
        try:
            _send(mirror, packer(mirror))
        except Failure as failure:
            if failure.their_code != "out_of_step":
                raise
            if _learn_what_is_held(mirror):
                _send(mirror, packer(mirror))
    except Failure as failure:
        in_doubt = mirror.in_doubt or failure.fault == Fault.REFUSED
        _note(mirror, {}, tried_at=timezone.now(), fault=failure.fault, detail=failure.detail, in_doubt=in_doubt)


def _send(mirror: Mirror, parcel: Parcel) -> None:
    if len(parcel.body) > limits.PUSH_BYTES or parcel.unzipped_size > limits.UNZIPPED_PUSH_BYTES:
        raise Failure(Fault.TOO_LARGE)
    stamp, now = line_to(mirror).push(parcel.body), timezone.now()
    reached = {"stamp": stamp, "revision": parcel.revision, "log_mark": parcel.log_mark, "more": parcel.more}
    _note(mirror, parcel.digests, **reached, tried_at=now, arrived_at=now, in_doubt=False, fault="", detail="")


def _learn_what_is_held(mirror: Mirror) -> bool:
    held = line_to(mirror).ask_what_is_held(mirror.stamp)
    if held["stamp"] == mirror.stamp:
        return True
    believed = held_by_mirror(mirror.tournament_id)
    digests = (dict.fromkeys(believed, "") if held["whole"] else {}) | held["pieces"]
    news = {name: digest for name, digest in digests.items() if believed.get(name, "") != digest}
    return _note(mirror, news, stamp=held["stamp"], in_doubt=True)


@transaction.atomic
def _note(mirror: Mirror, digests: Digests, **values: Any) -> bool:
    """Returns False, and notes nothing, if the mirror has been removed or set up anew meanwhile."""
    if not Mirror.objects.filter(pk=mirror.pk, key=mirror.key, stamp=mirror.stamp).update(**values):
        return False
    note_pieces(mirror.tournament_id, digests)
    vars(mirror).update(values)
    return True
