"""A team that moves to another bar, or another day, has still played its earlier matches where and when it did."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from scoring.match_cards import match_cards
from tournaments.models import Match, Team
from tournaments.team_entries import TeamEntry


def home_of(team: Team) -> dict[str, Any]:
    """Gives the team's venue, day and time as the log holds them."""
    at = team.usual_time and team.usual_time.isoformat("minutes")
    return {"venue": team.venue, "usual_day": team.usual_day, "usual_time": at}


@contextmanager
def played_matches_staying(team: Team, entry: TeamEntry) -> Iterator[None]:
    """Gives each played home match, as its own, the date or the venue that the change within takes from it."""
    may_move = (entry.venue, entry.usual_day, entry.usual_time) != (None, None, None)
    cards = match_cards(team.tournament, team.home_matches.all()) if may_move else []
    played = [card.match for card in cards if card.begun and not card.is_forfeited]
    before = {match: (match.when, match.where) for match in played}
    yield
    for match, (when, where) in before.items():
        match.home = team
        if match.when != when:
            match.starts_at = when
        if match.where != where:
            match.venue = where
    Match.objects.bulk_update(played, ["starts_at", "venue"])
