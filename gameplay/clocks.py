"""The clock. A round's minutes are for one game, so each rotation of each sitting has a clock of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from gameplay.models import UNFINISHED_STATES, Clock, Game
from tournaments import limits
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Round, Tournament

STARTED = action("clock.started", gettext_lazy("Clock started"))
PAUSED = action("clock.paused", gettext_lazy("Clock paused"))
EXTENDED = action("clock.extended", gettext_lazy("Minutes added to the clock"))
RESET = action("clock.reset", gettext_lazy("Clock reset"))


def clock_of(game: Game) -> Clock | None:
    match = game.match
    return Clock.objects.filter(round=match.round_id, sitting=match.sitting, rotation=game.rotation).first()


def ends_at(game: Game) -> datetime | None:
    """Returns when the game's time is up, or None before its clock is started and during a pause."""
    clock = clock_of(game)
    return clock.ends_at if clock and not clock.paused_at else None


def running_clock(tournament: Tournament) -> Clock | None:
    """Returns the clock started last, while any of its games is unfinished. It may be paused, or have run out."""
    clock = Clock.objects.filter(round__tournament=tournament).select_related("round").last()
    if clock is None:
        return None
    games = Game.objects.filter(match__round=clock.round, match__sitting=clock.sitting, rotation=clock.rotation)
    return clock if games.filter(state__in=UNFINISHED_STATES).exists() else None


def start_clock(round: Round, by: Actor, *, sitting: int = 1, rotation: int = 1) -> None:
    """Starts the clock, or ends its pause. A clock that runs is left alone."""
    with _changing(round, sitting, rotation) as (round, clock):
        now = timezone.now()
        if clock is None:
            if not round.minutes:
                raise Conflict(_("This round has no time limit. Set one first."), code="no_time_limit")
            clock = Clock(round=round, sitting=sitting, rotation=rotation, started_at=now)
            clock.ends_at = now + timedelta(minutes=round.minutes)
        elif clock.paused_at:
            clock.ends_at, clock.paused_at = clock.ends_at + (now - clock.paused_at), None
        else:
            return
        clock.save()
        _log(round, clock, by, STARTED)


def pause_clock(round: Round, by: Actor, *, sitting: int = 1, rotation: int = 1) -> None:
    with _changing(round, sitting, rotation) as (round, found):
        clock = _started(found)
        if not clock.paused_at:
            clock.paused_at = timezone.now()
            clock.save()
            _log(round, clock, by, PAUSED)


def add_minutes(round: Round, minutes: int, by: Actor, *, sitting: int = 1, rotation: int = 1) -> None:
    """Adds minutes, or takes them off if negative. On a clock that has run out, they count from now."""
    with _changing(round, sitting, rotation) as (round, found):
        clock = _started(found)
        if not 0 < abs(minutes) <= limits.MINUTES:
            raise Refusal(_("Give between 1 and %(limit)s minutes.") % {"limit": limits.MINUTES}, field="minutes")
        clock.ends_at = max(clock.ends_at, clock.paused_at or timezone.now()) + timedelta(minutes=minutes)
        clock.save()
        _log(round, clock, by, EXTENDED, minutes=minutes)


def reset_clock(round: Round, by: Actor, *, sitting: int = 1, rotation: int = 1) -> None:
    """Puts the clock back to before it was started."""
    with _changing(round, sitting, rotation) as (round, clock):
        if clock:
            clock.delete()
            _log(round, clock, by, RESET)


def work_the_clock(round: Round, by: Actor, step: str, minutes: int | None = None, **which: int) -> None:
    """Calls the door that `step` names: start, pause, add or reset."""
    if step == "add":
        add_minutes(round, minutes or 0, by, **which)
    else:
        {"start": start_clock, "pause": pause_clock, "reset": reset_clock}[step](round, by, **which)


@contextmanager
def _changing(round: Round, sitting: int, rotation: int) -> Iterator[tuple[Round, Clock | None]]:
    with changing(round.tournament_id) as tournament:
        if not Game.objects.filter(match__round=round, match__sitting=sitting, rotation=rotation).exists():
            raise Conflict(_("The round has no such rotation."), code="no_such_rotation", field="rotation")
        round = tournament.round_set.get(pk=round.pk)
        yield round, round.clocks.filter(sitting=sitting, rotation=rotation).first()


def _started(clock: Clock | None) -> Clock:
    if clock is None:
        raise Conflict(_("The clock has not been started."), code="not_started")
    return clock


def _log(round: Round, clock: Clock, by: Actor, what: str, **more: Any) -> None:
    after = {"sitting": clock.sitting, "rotation": clock.rotation, **more}
    log(round.tournament, by, what, round_number=round.number, after=after)
