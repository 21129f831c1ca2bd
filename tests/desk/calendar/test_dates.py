"""Dates on plain values. The weekdays and the changes of the clocks are those of a wall calendar."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from common.refusals import Refusal
from desk.calendar.cadence import Cadence
from desk.calendar.typed_dates import read_spans
from tournaments.pairing.round_robin import _schedule, taking_turns_at_home
from tournaments.usual_times import usual_moment

FIRST = date(2027, 1, 15)


@pytest.mark.parametrize(
    ("zone", "of_round", "day", "at", "expected"),
    [
        # Friday 20:30 in winter time, and the Sunday after it in summer time.
        ("Europe/Madrid", "2027-03-26T19:30", 7, None, "2027-03-28T18:30"),
        ("Europe/Madrid", "2027-03-26T19:30", 4, time(21), "2027-03-25T20:00"),
        # Still Sunday there, though Monday in UTC.
        ("America/Santo_Domingo", "2027-01-18T01:00", 6, None, "2027-01-17T01:00"),
        ("Europe/Madrid", "2027-01-15T19:30", None, time(0), "2027-01-14T23:00"),
        # 02:30 never comes on the first of these nights, and comes twice on the second.
        ("Europe/Madrid", "2027-03-26T19:30", 7, time(2, 30), "2027-03-28T01:30"),
        ("Europe/Madrid", "2027-10-29T18:30", 7, time(2, 30), "2027-10-31T00:30"),
    ],
)
def test_a_team_plays_on_its_own_day_of_the_rounds_week(zone, of_round, day, at, expected):
    moment = usual_moment(datetime.fromisoformat(of_round + "Z"), day, at, ZoneInfo(zone))
    assert moment == datetime.fromisoformat(expected).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("26/3, 2-4-2027; 9.4.27", [("2027-03-26",) * 2, ("2027-04-02",) * 2, ("2027-04-09",) * 2]),
        ("26 de marzo y 2 ABR.", [("2027-03-26",) * 2, ("2027-04-02",) * 2]),
        ("26 marca, 1 października 2027, 2027-04-02", [("2027-03-26",) * 2, ("2027-10-01",) * 2, ("2027-04-02",) * 2]),
        ("20/12 - 7/1", [("2027-12-20", "2028-01-07")]),
        ("20/12-7/1", [("2027-12-20", "2028-01-07")]),
        ("del 22 de marzo al 4 de abril", [("2027-03-22", "2027-04-04")]),
    ],
)
def test_exceptions_are_read_as_people_type_them(text, spans):
    assert [tuple(map(str, span)) for span in read_spans(text, FIRST)] == spans


@pytest.mark.parametrize("text", ["3/26", "30/2", "Semana Santa", "2 y 9 de abril", "9/4/2027 - 2/4/2027"])
def test_an_exception_that_is_no_date_is_refused(text):
    with pytest.raises(Refusal) as refused:
        list(read_spans(text, FIRST))
    assert refused.value.code == "unreadable_date"


def test_a_skipped_fortnight_keeps_the_beat_and_is_found_again():
    cadence = Cadence(FIRST, time(20), 2, frozenset({date(2027, 2, 12)}))
    days = [FIRST, date(2027, 1, 29), date(2027, 2, 26)]
    assert cadence.days(3) == days
    assert Cadence.behind(days, time(20)) == cadence
    assert Cadence.behind([FIRST, date(2027, 1, 23)], time(20)) is None


@pytest.mark.parametrize("teams", range(2, 14))
def test_teams_that_take_turns_are_never_at_home_together(teams):
    for count in range(teams // 2 + 1):
        pairs = [(2 * pair, 2 * pair + 1) for pair in range(count)]
        order = taking_turns_at_home(range(teams), pairs)
        assert sorted(order) == list(range(teams))
        for round in _schedule(order, 2, exchanged=True):
            hosts = {pairing.home for pairing in round if pairing.away is not None}
            assert not any(hosts.issuperset(pair) for pair in pairs)
