"""Which round is in play."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

# Rounds that start closer together than this are one day's play, and a hall that runs late has not moved on.
ONE_DAY_OF_PLAY = timedelta(hours=12)


class MatchToPlay(NamedTuple):
    """A match that is not put off, and has a game that is unplayed or under way."""

    round: int
    starts_at: datetime | None  # its own date, or else its round's


def round_date(own: datetime | None, of_matches: Collection[datetime | None]) -> datetime | None:
    """Dates a round that has no date by the last of its matches, provided that each of them has one."""
    dates = [date for date in of_matches if date]
    return own or (max(dates, default=None) if len(dates) == len(of_matches) else None)


def round_in_play(
    published: Mapping[int, datetime | None], to_play: Iterable[MatchToPlay], now: datetime, *, league: bool = False
) -> int | None:
    """Returns the first round with a match to play that is not overdue, or else the last one published.

    `published` gives each round's date, and `to_play` is in the order of rounds. A match is overdue once the date of
    a later round has come, on another day than its own. One with no date can be overdue only in a `league`.
    """
    come = [(number, date) for number, date in published.items() if date and date <= now]

    def is_overdue(match: MatchToPlay) -> bool:
        return any(
            abs(date - match.starts_at) >= ONE_DAY_OF_PLAY if match.starts_at else league
            for number, date in come
            if number > match.round
        )

    return next((match.round for match in to_play if not is_overdue(match)), max(published, default=None))
