"""The feed is read here as text, by the rules of RFC 5545, and not by the library that wrote it."""

from datetime import timedelta

from django.db.models import F

from tests.desk.calendar.seasons import FRIDAYS, at_home, league, match_of
from tests.desk.events import call, ids
from tournaments.models import Tournament


def events(client, team, query=""):
    answer = client.get(f"/t/cup/teams/{team}/calendar.ics{query}")
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    assert max(map(len, answer.content.split(b"\r\n"))) <= 75
    assert "\r\nREFRESH-INTERVAL;VALUE=DURATION:PT6H\r\n" in answer.text
    blocks = answer.text.replace("\r\n ", "").split("\r\nBEGIN:VEVENT\r\n")[1:]
    return [dict(line.split(":", 1) for line in block.split("\r\n") if line) for block in blocks]


def test_a_teams_feed_follows_changes(api, client):
    cup = league()
    team = ids(cup)[1]
    at_home(api, cup, 1, name="Peña; Sol, END:VEVENT " + "ñ" * 40, venue="Bar Sol, calle Mayor")
    assert events(client, team) == []
    call(api, "put", "calendar/", FRIDAYS)
    first, second, third = events(client, team, "?lang=es")
    assert [each["DTSTART"] for each in (first, third)] == ["20270319T193000Z", "20270402T183000Z"]
    assert first["SUMMARY"] == r"Peña\; Sol\, END:VEVENT " + "ñ" * 40 + " – T4"
    assert (first["LOCATION"], "LOCATION" in third) == (r"Bar Sol\, calle Mayor", False)
    assert first["DESCRIPTION"] == "Cup · Jornada 1 · En casa"
    assert third["DESCRIPTION"] == "Cup · Jornada 3 · Fuera de casa"

    call(api, "patch", f"matches/{match_of(1, 1).pk}/", {"postponed": True})
    assert [each["UID"] for each in events(client, team)] == [second["UID"], third["UID"]]
    call(api, "patch", f"matches/{match_of(1, 1).pk}/", {"starts_at": "2027-05-01T18:00", "venue": "Casino"})
    call(api, "post", f"teams/{ids(cup)[3]}/withdraw/", {})
    moved, _second, cancelled = events(client, team)
    assert (moved["UID"], moved["DTSTART"], moved["LOCATION"]) == (first["UID"], "20270501T160000Z", "Casino")
    assert int(moved["SEQUENCE"]) > int(first["SEQUENCE"])
    assert (moved["STATUS"], cancelled["STATUS"]) == ("CONFIRMED", "CANCELLED")


def test_a_change_after_a_restore_outranks_what_a_calendar_has_seen(api, client):
    cup = league()
    call(api, "put", "calendar/", FRIDAYS)
    cup.log.update(at=F("at") - timedelta(minutes=10))
    # The calendar has seen 50 revisions that the backup lacks.
    Tournament.objects.update(revision=F("revision") + 50)
    seen = int(events(client, ids(cup)[1])[0]["SEQUENCE"])
    Tournament.objects.update(revision=F("revision") - 50)
    call(api, "patch", f"matches/{match_of(1, 1).pk}/", {"starts_at": "2027-05-01T18:00"})
    assert seen < int(events(client, ids(cup)[1])[0]["SEQUENCE"]) < 2**31
