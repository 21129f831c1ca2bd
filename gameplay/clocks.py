"""The clock. A round's minutes are for one game, so each rotation of each sitting has a clock of its own.

So has each rotation of a match that is put off.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, TypedDict, Unpack

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from gameplay.models import UNFINISHED_STATES, Clock, Game, MatchClock
from tournaments import limits
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Match, Round, Tournament

STARTED = action("clock.started", gettext_lazy("Clock started"))
PAUSED = action("clock.paused", gettext_lazy("Clock paused"))
EXTENDED = action("clock.extended", gettext_lazy("Minutes added to the clock"))
RESET = action("clock.reset", gettext_lazy("Clock reset"))


AnyClock = Clock | MatchClock


class Which(TypedDict, total=False):
    """Names one of a round's clocks. Given the id of a match, it is that match's own, whatever the sitting."""

    sitting: int
    rotation: int
    match: int | None


def clock_of(game: Game) -> AnyClock | None:
    match = game.match
    if match.has_own_clock:
        return match.clocks.filter(rotation=game.rotation).first()
    return Clock.objects.filter(round=match.round_id, sitting=match.sitting, rotation=game.rotation).first()


def clock_among(clocks: Iterable[AnyClock], game: Game) -> AnyClock | None:
    """Picks the game's clock from some that are loaded already."""
    return next((clock for clock in clocks if _times(clock, game)), None)


def _times(clock: AnyClock, game: Game) -> bool:
    match = game.match
    if clock.rotation != game.rotation:
        return False
    if isinstance(clock, MatchClock):
        return match.has_own_clock and clock.match_id == match.pk
    return not match.has_own_clock and (clock.round_id, clock.sitting) == (match.round_id, match.sitting)


def clocks_in(round: Round) -> list[AnyClock]:
    """Lists the round's clocks, and then its matches' own."""
    return [*round.clocks.all(), *MatchClock.objects.filter(match__round=round).select_related("match")]


def has_missed_its_clock(match: Match) -> bool:
    """Says whether a match that was put off or moved can no longer go by its round's clock."""
    of_sitting = Clock.objects.filter(round=match.round_id, sitting=match.sitting)
    return match.clocks.exists() or any(not clock.left for clock in of_sitting)


def ends_at(game: Game) -> datetime | None:
    """Returns when the game's time is up, or None before its clock is started and during a pause."""
    clock = clock_of(game)
    return clock.ends_at if clock and not clock.paused_at else None


def running_clock(tournament: Tournament) -> AnyClock | None:
    """Returns the clock started last, while any of its games is unfinished. It may be paused, or have run out.

    A match's own clock gives way to a round's that still has time, since more of the hall plays by that.
    """
    unfinished = Game.objects.filter(state__in=UNFINISHED_STATES)
    of_round = Clock.objects.filter(round__tournament=tournament).select_related("round").last()
    if of_round:
        games = unfinished.filter(match__round=of_round.round, match__sitting=of_round.sitting)
        if not games.filter(rotation=of_round.rotation, match__postponed=False, match__left_behind=False).exists():
            of_round = None
    if of_round and of_round.left:
        return of_round
    has_games = Exists(unfinished.filter(match=OuterRef("match"), rotation=OuterRef("rotation")))
    own = MatchClock.objects.filter(has_games, match__round__tournament=tournament).select_related("match__round")
    of_match = own.last()
    return of_match if of_match and (of_match.left or not of_round) else of_round


def start_clock(round: Round, by: Actor, **which: Unpack[Which]) -> None:
    """Starts the clock, or ends its pause. A clock that runs is left alone."""
    with _changing(round, **which) as clock:
        now = timezone.now()
        if clock.pk is None:
            if not clock.round.minutes:
                raise Conflict(_("This round has no time limit. Set one first."), code="no_time_limit")
            clock.started_at, clock.ends_at = now, now + timedelta(minutes=clock.round.minutes)
        elif clock.paused_at:
            clock.ends_at, clock.paused_at = clock.ends_at + (now - clock.paused_at), None
        else:
            return
        clock.save()
        _log(clock, by, STARTED)


def pause_clock(round: Round, by: Actor, **which: Unpack[Which]) -> None:
    with _changing(round, **which) as clock:
        _check_started(clock)
        if not clock.paused_at:
            clock.paused_at = timezone.now()
            clock.save()
            _log(clock, by, PAUSED)


def add_minutes(round: Round, minutes: int, by: Actor, **which: Unpack[Which]) -> None:
    """Adds minutes, or takes them off if negative. On a clock that has run out, they count from now."""
    with _changing(round, **which) as clock:
        _check_started(clock)
        if not 0 < abs(minutes) <= limits.MINUTES:
            raise Refusal(_("Give between 1 and %(limit)s minutes.") % {"limit": limits.MINUTES}, field="minutes")
        clock.ends_at = max(clock.ends_at, clock.paused_at or timezone.now()) + timedelta(minutes=minutes)
        clock.save()
        _log(clock, by, EXTENDED, minutes=minutes)


def reset_clock(round: Round, by: Actor, **which: Unpack[Which]) -> None:
    """Puts the clock back to before it was started."""
    with _changing(round, **which) as clock:
        if clock.pk:
            clock.delete()
            _log(clock, by, RESET)


def work_the_clock(round: Round, by: Actor, step: str, minutes: int | None = None, **which: Unpack[Which]) -> None:
    """Calls the door that `step` names: start, pause, add or reset."""
    if step == "add":
        add_minutes(round, minutes or 0, by, **which)
    else:
        {"start": start_clock, "pause": pause_clock, "reset": reset_clock}[step](round, by, **which)


@contextmanager
def _changing(round: Round, sitting: int = 1, rotation: int = 1, match: int | None = None) -> Iterator[AnyClock]:
    """Yields the clock under the lock. One that has not been started is not stored yet."""
    with changing(round.tournament_id) as tournament:
        which = {"match": match} if match else {"match__sitting": sitting}
        game = Game.objects.filter(match__round=round, rotation=rotation, **which).select_related("match").first()
        if game is None and match and not round.matches.filter(pk=match).exists():
            raise Conflict(_("This match is no longer in the tournament."), code="deleted", field="match")
        if game is None:
            raise Conflict(_("The round has no such rotation."), code="no_such_rotation", field="rotation")
        round = game.match.round = tournament.round_set.get(pk=round.pk)
        if not match:
            found = round.clocks.filter(sitting=sitting, rotation=rotation).first()
            yield found or Clock(round=round, sitting=sitting, rotation=rotation)
        elif game.match.has_own_clock:
            yield clock_of(game) or MatchClock(match=game.match, rotation=rotation)
        else:
            raise Conflict(_("Only a match that is put off has its own clock."), code="not_put_off", field="match")


def _check_started(clock: AnyClock) -> None:
    if clock.pk is None:
        raise Conflict(_("The clock has not been started."), code="not_started")


def _log(clock: AnyClock, by: Actor, what: str, **more: Any) -> None:
    after = {"sitting": clock.sitting, "rotation": clock.rotation, **more}
    team = clock.match.home.number if isinstance(clock, MatchClock) else None
    log(clock.round.tournament, by, what, round_number=clock.round.number, team_number=team, after=after)
