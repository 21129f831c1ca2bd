"""Writes a team's dated matches as an iCalendar feed. Times are in UTC, which every calendar shows in its own zone."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from django.db.models import Max
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, vDuration

from scoring.match_cards import card_on
from scoring.scoreboard import Scoreboard
from tournaments.models import Match, Team

ASK_AGAIN_AFTER = timedelta(hours=6)
# A sequence has 31 bits, so its seconds cannot count from 1970.
EPOCH = datetime(2020, 1, 1, tzinfo=UTC)


def feed_of(board: Scoreboard, team: Team, address_of: Callable[[str], str]) -> bytes:
    """`address_of` makes a whole address of a page's path."""
    tournament, feed = board.tournament, Calendar()
    feed.add("prodid", "-//Capicua//Fixtures//EN")
    feed.add("version", "2.0")
    for name in "name", "x-wr-calname":
        feed.add(name, f"{team.name} · {tournament.name}")
    feed.add("refresh-interval", vDuration(ASK_AGAIN_AFTER), parameters={"VALUE": "DURATION"})
    changed_at = tournament.log.aggregate(last=Max("at"))["last"] or tournament.created_at
    # A calendar may ignore a lower sequence than it has seen, and a restore takes the revision back, but not the time.
    sequence = tournament.revision + max((changed_at - EPOCH) // timedelta(seconds=1), 0)
    for match in board.programme.matches_of_team.get(team.pk, []):
        if not match.is_bye and (when := match.when):
            event = _event(board, match, team, when)
            event.add("dtstamp", changed_at)
            event.add("sequence", sequence)
            event.add("url", address_of(match.get_absolute_url()))
            feed.add_component(event)
    return bytes(feed.to_ical())


def _event(board: Scoreboard, match: Match, team: Team, when: datetime) -> Event:
    tournament, event, card = board.tournament, Event(), card_on(board, match)
    # Ids change when a round is taken back or an archive is opened. These numbers do not, nor with a new date.
    event.add("uid", f"{tournament.uuid}-{match.round.number}-{'-'.join(str(each.number) for each in match.teams)}")
    event.add("dtstart", when.astimezone(UTC))
    if minutes := match.round.minutes:
        event.add("duration", timedelta(minutes=minutes * tournament.rotation_count))
    event.add("summary", str(match))
    if where := match.where or tournament.venue:
        event.add("location", where)
    notes = [tournament.name, str(match.round)]
    if match.host:
        notes.append(_("At home") if match.host == team else _("Playing away"))
    if match.postponed:
        notes.append(_("Put off"))
    event.add("description", " · ".join(notes))
    event.add("status", "CANCELLED" if card.is_forfeited else "CONFIRMED")
    return event
