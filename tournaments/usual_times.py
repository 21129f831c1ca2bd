"""Moves a round's date to the day and the time at which a team usually plays at home."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo


def usual_moment(of_round: datetime, day: int | None, at: time | None, zone: tzinfo) -> datetime:
    """`day` is 1 for Monday and 7 for Sunday, and lies in the round's own week as the clocks of `zone` have it."""
    local = of_round.astimezone(zone)
    shift = timedelta(days=day - local.isoweekday() if day else 0)
    return moment_on(local.date() + shift, local.time() if at is None else at, zone)


def moment_on(day: date, at: time, zone: tzinfo) -> datetime:
    """Of a time that comes twice as the clocks go back, it takes the first. One that they skip moves on with them."""
    return datetime.combine(day, at, zone).astimezone(UTC)
