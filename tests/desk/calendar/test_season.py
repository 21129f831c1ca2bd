"""Four teams meet as Berger's table has it: 1-4 2-3, then 4-3 1-2, then 2-4 3-1."""

import csv
import io

import pytest

from files.archive import write_archive
from files.writing.downloads import write_file
from tests import builders
from tests.desk.calendar.seasons import FRIDAYS, at_home, league, match_of
from tests.desk.events import DESK, call, ids, score
from tests.files.events import import_sheets
from tests.forms.reading import forms_on
from tournaments.models import Round


def starts():
    return [f"{round.starts_at:%m-%d %H:%M}" for round in Round.objects.all()]


def dating_form(desk):
    return next(form for form in forms_on(desk.get(DESK + "calendar/")) if "first" in form.values)


def test_one_form_publishes_and_dates_the_season_across_summer_time(desk, clock):
    league()
    dating_form(desk).send(desk, "", **FRIDAYS, skipped="2 de abril")
    assert starts() == ["03-19 19:30", "03-26 19:30", "04-09 18:30"]
    assert Round.objects.published().count() == 3

    clock("2027-03-20T12:00")
    form = dating_form(desk)
    shown = [form.values[name] for name in ("from_round", "first", "time")]
    assert shown == [["2"], ["2027-03-26"], ["20:30"]]
    form.send(desk, "", every="1", skipped="1/4 - 11/4")
    assert starts() == ["03-19 19:30", "03-26 19:30", "04-16 18:30"]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"skipped": ["2027-03-25"]}, 400, "no_round_that_day"),
        ({"skipped": ["2027-03-12"]}, 400, "no_round_that_day"),
        ({"from_round": 4}, 409, "no_such_round"),
        ({"first": "2999-12-31"}, 400, "invalid"),
        ({"time": "20:30+01:00"}, 400, "invalid"),
    ],
)
def test_a_refused_calendar_publishes_nothing(api, body, status, code):
    league()
    assert call(api, "put", "calendar/", FRIDAYS | body, status)["code"] == code
    assert not Round.objects.exists()


def test_later_rounds_cannot_be_dated_before_earlier_ones(api):
    league()
    call(api, "put", "calendar/", FRIDAYS)
    assert call(api, "put", "calendar/", FRIDAYS | {"from_round": 3}, 400)["code"] == "out_of_order"


def test_a_match_takes_what_it_lacks_from_its_round_and_its_home_team(api, client):
    cup = league()
    team = at_home(api, cup, 1, venue="=Bar Sol", usual_day=7, usual_time="11:00")
    assert (team["venue"], team["usual_day"], team["usual_time"]) == ("=Bar Sol", 7, "11:00")
    call(api, "put", "calendar/", FRIDAYS)
    call(api, "patch", f"matches/{match_of(1, 2).pk}/", {"starts_at": "2027-03-20T17:00", "venue": "Casino"})
    score(cup, 1, 2, (200, 90))
    rows = list(csv.reader(io.StringIO(write_file(cup.pk, "calendar.csv").decode("utf-8-sig"))))
    assert [row[:10] for row in rows[1:5]] == [
        ["1", "2027-03-20", "17:00", "T2", "T3", "Casino", "1", "0", "200", "90"],
        ["1", "2027-03-21", "11:00", "T1", "T4", "'=Bar Sol", "", "", "", ""],
        ["2", "2027-03-26", "20:30", "T4", "T3", "", "", "", "", ""],
        ["2", "2027-03-28", "11:00", "T1", "T2", "'=Bar Sol", "", "", "", ""],
    ]
    match = call(api, "get", f"matches/{match_of(2, 1).pk}/")
    assert [match[key] for key in ("starts_at", "venue", "where")] == [None, "", "=Bar Sol"]
    assert call(api, "get", "calendar/")["rounds"][1]["matches"][1]["when"] == match["when"]
    page = client.get(f"/t/cup/teams/{ids(cup)[1]}/").text
    assert (page.count("At home"), page.count("Playing away")) == (2, 1)
    assert '"usual_time":"11:00"' in write_archive(cup.pk)


def test_a_team_that_moves_has_still_played_where_it_did(api):
    cup = league()
    at_home(api, cup, 1, venue="Bar Sol", usual_day=6)
    call(api, "put", "calendar/", FRIDAYS)
    score(cup, 1, 1, (200, 90))
    at_home(api, cup, 1, venue="Casino", usual_day=None)
    matches = match_of(1, 1), match_of(2, 1)
    assert [(match.where, f"{match.when:%d}") for match in matches] == [("Bar Sol", "20"), ("Casino", "26")]


def test_two_teams_of_one_bar_at_home_together_are_warned_of(api, desk):
    cup = league()
    at_home(api, cup, 1, venue="Bar Martín")
    at_home(api, cup, 2, venue="bar martin.")
    [warning] = call(api, "put", "calendar/", FRIDAYS)["warnings"]
    assert (warning["code"], warning["matches"]) == ("shared_venue", [match_of(1, 1).pk, match_of(1, 2).pk])
    assert [warning["detail"] in desk.get(DESK + f"rounds/{number}/").text for number in (1, 2)] == [True, False]
    at_home(api, cup, 2, usual_time="17:30")
    assert call(api, "get", "calendar/")["warnings"] == []

    call(api, "patch", f"matches/{match_of(1, 1).pk}/", {"starts_at": "2027-03-26T11:00"})
    assert [each["code"] for each in call(api, "get", "calendar/")["warnings"]] == ["same_day"] * 2


@pytest.mark.parametrize("teams", [5, 6])
def test_teams_of_one_bar_can_take_turns_at_home(api, teams):
    cup = league(teams, system="double_round_robin")
    for team, venue in (1, "Sol"), (2, "Sol"), (3, "Luna"), (4, "Luna"):
        at_home(api, cup, team, venue=venue)
    season = call(api, "put", "calendar/", FRIDAYS | {"alternate": True})
    assert (len(season["rounds"]), season["warnings"]) == (10, [])


def test_a_club_night_meets_no_calendar(api, desk):
    cup = builders.tournament(4, pairs_per_team=1)
    call(api, "post", "rounds/", {"number": 1, "starts_at": "2026-12-01T20:00"}, 201)
    for page in DESK + "rounds/1/", DESK + "teams/", DESK + "hall/", "/t/cup/", f"/t/cup/teams/{ids(cup)[1]}/":
        text = desk.get(page).text.lower()
        assert [word for word in ("calendar", "pending matches", "at home") if word in text] == [], page


def test_individuals_have_no_home(api):
    cup = builders.tournament(0, pairs_per_team=1, partners="changing")
    assert call(api, "post", "teams/", {"name": "Ana", "venue": "Bar Sol"}, 400)["code"] == "no_home"
    assert not cup.teams.exists()


def test_the_sheet_filled_in_with_games_imports_as_results(api):
    cup = league(pairs_per_team=2, match_by="games", ranking=["match_points"])
    call(api, "put", "calendar/", FRIDAYS)
    import_sheets(cup, write_file(cup.pk, "calendar.csv").replace(b"T2,T3,,,", b"T2,T3,,1,3"))
    assert [match["score"] for match in call(api, "get", "calendar/")["rounds"][0]["matches"]] == [None, [1, 3]]
