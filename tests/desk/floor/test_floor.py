import re
from datetime import timedelta

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from rest_framework.test import APIClient

from common.refusals import Refusal
from desk.teams.entering import add_team
from gameplay.alerts import call_director, keep_refused, open_alerts
from gameplay.clocks import pause_clock, start_clock
from gameplay.confirmation import confirm_game, dispute_game
from gameplay.models import Clock, Game
from gameplay.online.arrangements import Arrangement, put_on_screen
from tests import builders
from tests.builders import director, first_game, games_of, hand, next_round, play_round, result, tournament
from tests.gameplay.hall import AWAY, TABLE, fresh, refused_hand, win, won_by_home
from tests.gameplay.pad.pads import Pad
from tournaments.accounts.credentials import director_named
from tournaments.actors import Actor, ActorKind
from tournaments.models import Role, Table, Team

pytestmark = pytest.mark.django_db

FLOOR = "/desk/cup/floor/"
API = "/api/v1/tournaments/cup/"


def statuses(api):
    return [table["status"] for table in api.get(API + "rounds/1/floor/").json()["tables"]]


def test_a_missing_sheet_stands_out_from_the_rotations_still_to_play(desk):
    for game in games_of(next_round(tournament(2))):
        if game.rotation == 1 and game.table != 2:
            result(game, 200, 0)
    page = desk.get(FLOOR).text
    assert "Rotation 1 · Tables: 2<" in page
    assert "Rotation 2 · Tables: 1–3<" in page


def test_each_table_shows_what_is_most_pressing_about_it(api, desk):
    cup = tournament(14, pairs_per_team=1, confirmation="desk")
    games = games_of(next_round(cup))
    call_director(cup.pk, TABLE)
    dispute_game(win(games[1]).pk, Actor(ActorKind.TABLE, 2))
    hand(games[2], "home", 10), hand(games[3], "home", 10)
    Game.objects.filter(pk=games[2].pk).update(changed_at=timezone.now() - timedelta(minutes=12))
    win(games[4]), result(games[6], 200, 0)
    assert statuses(api) == ["calling", "disputed", "silent", "playing", "pending", "waiting", "finished"]
    page = desk.get(FLOOR).text
    for words in "Silent 12 min", "4 games have no result", "Tables: 1, 3–4, 6", "1 game awaits", "1 game is disputed":
        assert words in page
    assert [table.number for table in desk.get(FLOOR + "?show=silent").context["tables"]] == [3]


def test_only_a_table_with_a_pad_is_silent_after_its_clock_started_and_not_in_a_pause(api):
    round = first_game(time_limit=45).match.round
    by_pad, on_paper, _unknown = games_of(round)[:3]
    win(by_pad), result(on_paper, 200, 0)
    start_clock(round, director(), rotation=1), start_clock(round, director(), rotation=2)
    assert statuses(api) == ["waiting"] * 3
    Clock.objects.update(started_at=timezone.now() - timedelta(minutes=11))
    assert statuses(api) == ["silent", "waiting", "waiting"]
    pause_clock(round, director(), rotation=2)
    assert statuses(api) == ["waiting"] * 3


def test_a_game_on_screen_is_under_way_from_its_first_deal(api):
    put_on_screen(first_game().pk, Arrangement(), director())
    assert statuses(api) == ["playing", "waiting", "waiting"]


def test_an_alert_tells_its_age(desk):
    cup = first_game().tournament
    call_director(cup.pk, TABLE)
    assert "Table 1 · just now" in desk.get(FLOOR).text
    cup.alerts.update(raised_at=timezone.now() - timedelta(minutes=3))
    assert "Table 1 · 3\xa0minutes ago" in desk.get(FLOOR).text


@pytest.mark.parametrize("page", [FLOOR, "/desk/cup/rounds/2/"])
def test_the_tables_that_a_late_team_adds_ask_for_their_cards_until_they_play(desk, page):
    cup = tournament(3, pairs_per_team=2, system="swiss", rounds=2)
    first = next_round(cup)
    Pad().hand(games_of(first)[0], 1, "home", 30)
    play_round(first)
    add_team(cup.pk, builders.team_entry("Late", 4), director())
    second = next_round(cup)
    assert "Tables that no earlier round used: 3–4." in desk.get(page).text
    cards = desk.get(re.search(r'href="([^"]+)">Print their cards', desk.get(page).text)[1]).text
    assert re.findall(r"<h3>Table (\d)", cards) == ["3", "4"]
    play_round(second)
    assert "Print their cards" not in desk.get(page).text


def test_the_floor_follows_the_round_that_is_played_and_not_one_that_is_published_ahead(desk):
    cup = tournament(4, pairs_per_team=1)
    first, second, _third = (next_round(cup) for _round in range(3))
    assert desk.get(FLOOR).context["round"] == first
    result(games_of(first)[0], 200, 0)
    first.matches.filter(number=2).update(postponed=True)
    assert desk.get(FLOOR).context["round"] == second


def test_the_floor_says_what_to_do_before_round_one_and_names_a_level_tie_after_it(desk):
    cup = tournament(4, system="knockout", pairs_per_team=1, rotations=2)
    assert "when round 1 is published" in desk.get(FLOOR).text
    for game in games_of(next_round(cup)):
        result(game, *((200, 100) if game.rotation == 1 else (100, 200)))
    assert "deciding game" in desk.get(FLOOR).context["obstacle"]


@pytest.mark.parametrize("path", [FLOOR, FLOOR + "tables/", "/desk/cup/rounds/1/grid/"])
def test_a_larger_hall_takes_no_more_queries(desk, path):
    counts = []
    for teams in 2, 8:
        cup = tournament(teams, confirmation="desk", time_limit=30, slug=f"cup{teams}")
        for game in games_of(next_round(cup))[::5]:
            refused_hand(win(game), 1, "away", 5)
        with CaptureQueriesContext(connection) as queries:
            assert desk.get(path.replace("cup", cup.slug)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_confirm_all_confirms_what_was_shown_and_not_what_came_in_since(desk):
    one, other, late = games_of(next_round(tournament(2, confirmation="desk")))[:3]
    win(one), win(other)
    shown = desk.get(FLOOR).context["all_pending"]
    win(late)
    assert "2 games are confirmed" in desk.post(FLOOR + "confirm/", {"games": shown}, follow=True).text
    assert [fresh(game).state for game in (one, other, late)] == ["official", "official", "pending"]


def test_the_clock_is_worked_from_the_floor_and_by_the_api(desk, api):
    first_game(time_limit=45)
    which = {"sitting": 1, "rotation": 1}
    assert "data-ends-at" in desk.post(FLOOR + "clock/1/", which | {"step": "start"}, follow=True).text
    assert "whole number" in desk.post(FLOOR + "clock/1/", which | {"step": "add", "minutes": "x"}, follow=True).text
    assert api.post(API + "rounds/1/clocks/", {"step": "add", "minutes": 5}).status_code == 200
    clock = Clock.objects.get()
    assert clock.ends_at - clock.started_at == timedelta(minutes=50)
    assert api.post(API + "rounds/1/clocks/", {"step": "reset"}).json() == []


@pytest.mark.parametrize(("button", "score"), [("keep", (30, 0)), ("use", (0, 35)), ("follow", (30, 35))])
def test_a_refused_hand_is_shown_beside_the_stored_one_and_settled_in_place(desk, button, score):
    game = first_game()
    hand(game, "home", 30, TABLE)
    alert = refused_hand(game, 1, "away", 35)
    page = desk.get(FLOOR).text
    assert page.index("Hand 1: 30–0") < page.index("Hand 1: 0–35")
    for _press in range(2):
        desk.post(f"{FLOOR}alerts/{alert.pk}/", {button: ""})
    assert (fresh(game).score, open_alerts(game.tournament).count()) == (score, 0)


def test_what_a_pad_sent_too_late_is_put_on_the_sheet_from_the_floor(desk):
    game = won_by_home(confirmation="desk")
    confirm_game(game.pk, director())
    pad = f"/api/v1/pads/{Table.objects.get(number=1).code}/entries/"
    for entry in (
        {"kind": "correction", "number": 3, "was": [70, 0], "end": "domino", "winner": "home", "pips": [5, 60]},
        {"kind": "penalty", "against": "home", "points": 40, "card": "", "seat": None, "reason": "Signs"},
    ):
        assert APIClient().post(pad, entry | {"key": entry["kind"], "game": game.uuid}).status_code == 202
    page = desk.get(FLOOR).text
    assert page.index("Hand 3: 70–0") < page.index("Hand 3: 65–0") < page.index("Penalty against T1: 40")
    desk.post(f"{FLOOR}alerts/{game.alerts.first().pk}/", {"use": "", "later": 1})
    assert (fresh(game).score, open_alerts(game.tournament).count()) == ((205, 40), 0)


def test_entries_whose_game_is_gone_go_into_another_and_a_wrong_choice_keeps_what_was_typed(desk):
    game, other = games_of(next_round(tournament(2)))[:2]
    first, _second, _unseen = (refused_hand(game, number, "away", 10, round=1, rotation=1) for number in (1, 2, 3))
    game.delete()
    form = {"into": "", "later": 1, "round": 1, "table": 77, "rotation": 1}
    page = desk.post(f"{FLOOR}alerts/{first.pk}/", form).text
    assert "no such game" in page
    assert 'value="77"' in page
    desk.post(f"{FLOOR}alerts/{first.pk}/", form | {"table": 2})
    assert (fresh(other).score, open_alerts(other.tournament).count()) == ((0, 20), 1)


@pytest.mark.parametrize(
    "entry",
    [
        {},
        {"kind": ["hand"], "round": {"a": 1}},
        {"kind": "hand", "number": 10**30, "end": "domino", "winner": "home", "points": 5},
        {"kind": "hand", "number": 1, "end": "domino", "winner": "home", "pips": [0, 999]},
        {"kind": "hand", "number": 1, "record": {"plays": "<b>\ud800"}},
        {"kind": "penalty", "against": "home", "points": 40, "card": "red", "reason": "<b>"},
        {"kind": "walkover"},
        {"kind": "dispute", "reason": "\ud800"},
        {"kind": "undo", "number": 7},
    ],
)
def test_whatever_a_phone_sent_the_floor_still_opens(desk, entry):
    game = first_game()
    for game_id in game.pk, None:
        alert = keep_refused(game.tournament.pk, TABLE, entry, Refusal("<b>No"), key=str(game_id), game_id=game_id)
        page = desk.post(f"{FLOOR}alerts/{alert.pk}/", {"use": ""}, follow=True)
        assert page.status_code == 200
        assert "<b>No" not in page.text
        assert builders.api_as(builders.DIRECTOR).get(API + "alerts/").status_code == 200


def test_the_number_of_open_alerts_is_streamed_to_the_desks_pages(desk):
    cup = first_game().tournament
    call_director(cup.pk, TABLE)
    assert "data: 1\n" in desk.get(FLOOR + "alerts/").text
    assert "<b>1</b>" in render_to_string("floor/open_alerts.html", {"tournament": cup})


def test_alerts_are_listed_and_settled_by_the_api(api):
    game = won_by_home()
    alerts = [call_director(game.tournament.pk, TABLE), dispute_game(game.pk, AWAY), refused_hand(game, 3, "home", 75)]
    assert [alert["kind"] for alert in api.get(API + "alerts/").json()] == ["call", "dispute", "refused"]
    bodies = [{}, {}, {"use": True}]
    answers = [api.post(f"{API}alerts/{alert.pk}/settle/", body) for alert, body in zip(alerts, bodies, strict=True)]
    assert [answer.json()["outcome"] for answer in answers] == ["answered", "kept", "used"]
    assert (fresh(game).score, api.get(API + "alerts/").json()) == ((215, 0), [])


def test_only_the_tournaments_directors_see_its_floor_its_codes_and_its_history(client):
    game = play_round(next_round(tournament(2, pairs_per_team=1))).matches.get().games.get()
    stranger = builders.api_as("Stranger")
    client.force_login(director_named("Stranger"), backend="django.contrib.auth.backends.ModelBackend")
    for path in "", "alerts/", "tables/", "tables/1/", f"links/{game.match.home_id}/", "../rounds/1/grid/":
        assert client.get((FLOOR + path).replace("floor/../", "")).status_code == 403
    for path in "rounds/1/floor/", "alerts/", "tables/", "team-links/", "referees/":
        assert stranger.get(API + path).status_code == 403
    assert stranger.get(f"/api/v1/games/{game.pk}/versions/").status_code == 403
    assert stranger.post(API + "tables/1/code/").status_code == 403


def test_a_replaced_code_or_link_stops_working_and_the_log_holds_neither(desk, api):
    game = first_game()
    table, team = Table.objects.get(number=1), game.match.home
    page = desk.get(FLOOR + "tables/")
    assert table.code in page.text
    assert team.link_key in page.text
    assert "no-store" in page["Cache-Control"]
    pages = [desk.post(FLOOR + path, follow=True).text for path in ("tables/1/", f"links/{team.pk}/")]
    assert Table.objects.get(number=1).code in pages[0]
    assert Team.objects.get(pk=team.pk).link_key in pages[1]
    assert not Table.objects.filter(code=table.code).exists()
    assert desk.get(f"/team/{team.link_key}/").status_code == 404
    code, key = api.post(API + "tables/1/code/").json()["code"], api.post(f"{API}teams/{team.pk}/link/").json()["key"]
    assert (Table.objects.get(number=1).code, Team.objects.get(pk=team.pk).link_key) == (code, key)
    log = str(list(game.tournament.log.values()))
    assert code not in log
    assert key not in log


def test_a_referee_is_given_runs_of_tables(desk, api):
    role = Role.objects.create(tournament=tournament(2), user=director_named("Árbitro"), kind="referee")
    form = f"referee_{role.user_id}"
    page = desk.post(FLOOR + "tables/", {form: "", f"{form}-tables": "3-1"}).text
    assert "is no table" in page
    assert 'value="3-1"' in page
    page = desk.post(FLOOR + "tables/", {form: "", f"{form}-tables": "9; 1 – 3,2"}, follow=True).text
    assert 'value="1–3, 9"' in page
    assert api.get(API + "referees/").json()[0]["tables"] == [1, 2, 3, 9]
    assert api.put(f"{API}referees/{role.user_id}/", {"tables": [0]}).status_code == 400
    assert api.put(f"{API}referees/{role.user_id}/", {"tables": []}).json()["tables"] == []
