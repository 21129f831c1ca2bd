"""Says how far behind a mirror is: on the sender's desk, and on the mirror's own pages."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from publishing.models import Mirror, Source
from tournaments.models import Tournament

# A hotspot drops out for a moment again and again, which is no reason to call the director.
WORTH_TELLING = timedelta(minutes=1)
# A sender that is running is heard every minute.
LONG_SILENCE = timedelta(minutes=5)


@dataclass(frozen=True)
class Lag:
    mirror: Mirror
    changes: int
    since: datetime | None

    @classmethod
    def of(cls, mirror: Mirror) -> "Lag":
        waiting = mirror.tournament.log.filter(pk__gt=mirror.log_mark)
        return cls(mirror, waiting.count(), waiting.values_list("at", flat=True).last())

    @property
    def seconds(self) -> int:
        return max(round((timezone.now() - self.since).total_seconds()), 0) if self.since else 0

    @property
    def up_to_date(self) -> bool:
        return not (self.changes or self.mirror.more or self.mirror.in_doubt)

    @property
    def warning(self) -> bool:
        return bool(self.mirror.fault) and not self.mirror.stopped

    @property
    def needs_attention(self) -> bool:
        return self.warning and self.seconds >= WORTH_TELLING.total_seconds()

    @property
    def summary(self) -> str:
        mirror = self.mirror
        why = [_("The mirror is stopped.")] if mirror.stopped else [mirror.get_fault_display(), mirror.detail]
        return " ".join(filter(None, [*why, self._how_far()]))

    def _how_far(self) -> str:
        mirror = self.mirror
        if mirror.arrived_at is None:
            return _("Nothing has reached it yet.")
        if self.since:
            message = ngettext(
                "%(count)s change has been waiting since %(when)s.",
                "%(count)s changes have been waiting since %(when)s.",
                self.changes,
            )
            return message % {"count": self.changes, "when": _when(self.since, mirror.tournament)}
        if not self.up_to_date:
            return _("The mirror is catching up.")
        if not mirror.tournament.public:
            return _("The tournament is private, so the mirror shows nothing.")
        return _("The mirror was up to date at %(when)s.") % {"when": _when(mirror.arrived_at, mirror.tournament)}


@dataclass(frozen=True)
class Hearing:
    heard_at: datetime | None
    warning: bool
    summary: str

    @classmethod
    def of(cls, tournament: Tournament) -> "Hearing":
        source = Source.objects.filter(tournament=tournament).defer("last_change").first()
        if not tournament.is_mirror:
            return cls(None, False, "")
        if source is None or (heard_at := source.heard_at) is None:
            return cls(None, True, _("This is a mirror. It has not heard from the tournament's desk yet."))
        summary = _("Last heard from the tournament's desk: %(when)s.") % {"when": _when(heard_at, tournament)}
        if source.more:
            return cls(heard_at, True, summary + " " + _("Some rounds have not arrived yet."))
        if not tournament.finished_at and timezone.now() - heard_at > LONG_SILENCE:
            return cls(heard_at, True, summary + " " + _("There may be newer results."))
        return cls(heard_at, False, summary)


def _when(moment: datetime, tournament: Tournament) -> str:
    local = moment.astimezone(tournament.zone)
    return date_format(local, "H:i" if local.date() == timezone.localdate(timezone=tournament.zone) else "H:i (j M)")
