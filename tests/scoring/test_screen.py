import re
import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common.qr_codes import qr_svg
from desk.announcements.announcing import announce
from gameplay.clocks import start_clock
from tests import builders
from tests.desk.paper.reading import rows_of
from tests.scoring.reading import words

SCREEN = "/t/cup/screen/"
pytestmark = pytest.mark.django_db


def slides(client, query=""):
    return dict(re.findall(r'id="slide-([a-z]+[\w-]*)"(.*?)</section>', client.get(SCREEN + query).text, re.DOTALL))


def test_the_slides_follow_the_tournament_from_entry_to_podium(client):
    cup = builders.tournament(2, pairs_per_team=1, time_limit=30)
    assert list(slides(client)) == ["entered"]
    round = builders.next_round(cup)
    start_clock(round, builders.director())
    made, _new = announce(cup.pk, "<i>Lunch</i>", builders.director())
    shown = slides(client)
    assert list(shown) == [f"announcement-{made.pk}", "standings-0", "round-1", "clock"]
    assert "&lt;i&gt;Lunch" in shown[f"announcement-{made.pk}"]
    assert "Play ends at" in shown["clock"]
    builders.play_round(round)
    shown = slides(client)
    assert list(shown)[1:] == ["podium", "standings-0"]
    assert words(shown["podium"]).endswith("T1 1 T2 2")


def test_points_under_way_stand_apart_from_the_official_ones(client):
    builders.hand(builders.first_game(), "away", 37)
    shown = slides(client)
    assert ["1", "T2", "0", "0", "0", "+37"] in rows_of(shown["standings-0"])
    assert rows_of(shown["round-1"]) == [["1–3", "T1", "0 – 37", "T2"]]


def test_groups_have_a_slide_each_and_a_playoff_its_bracket(client):
    cup = builders.tournament(4, pairs_per_team=1, groups=2, playoff=2)
    builders.play_round(builders.next_round(cup))
    builders.next_round(cup)
    assert list(slides(client)) == ["bracket", "standings-1", "standings-2", "round-2"]


def test_a_large_knockout_lists_its_stage_and_its_teams_by_name(client):
    builders.next_round(builders.tournament(24, pairs_per_team=1, system="knockout"))
    shown = slides(client)
    assert list(shown) == ["stage", "round-1", "directory"]
    assert [row[0] for row in rows_of(shown["directory"])] == [f"T{number}" for number in range(1, 25)]


def test_a_full_hall_is_seated_before_it_is_shown_standings(client):
    round = builders.next_round(builders.tournament(22, pairs_per_team=1))
    assert list(slides(client)) == ["round-1", "directory"]
    builders.hand(builders.games_of(round)[0], "home", 30)
    assert list(slides(client)) == ["standings-0", "round-1", "directory"]


def test_a_round_published_ahead_waits_for_the_one_in_play(client):
    cup = builders.tournament(4, pairs_per_team=1)
    first, _second = builders.next_round(cup), builders.next_round(cup)
    assert "round-1" in slides(client)
    builders.play_round(first)
    assert "round-2" in slides(client)


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("?show=seating", ["round-1"]),
        ("?show=clock", ["idle"]),
        ("?show=nonsense&seconds=soon", ["standings-0", "round-1"]),
    ],
)
def test_the_address_chooses_the_slides(client, query, shown):
    builders.first_game()
    assert list(slides(client, query)) == shown


def test_the_qr_code_leads_to_the_public_page_if_a_phone_can_open_it(client):
    builders.first_game()
    assert qr_svg("http://hall.test/t/cup/") in client.get(SCREEN, headers={"host": "hall.test"}).text
    assert 'class="qr"' not in client.get(SCREEN, headers={"host": "127.0.0.1"}).text


def test_the_screen_shows_no_secret_even_to_a_director(desk):
    cup = builders.first_game().tournament
    page = desk.get(SCREEN).text + desk.get(SCREEN, headers={"accept": "text/event-stream"}).text
    secrets = [*cup.table_set.values_list("code", flat=True), *cup.teams.values_list("link_key", flat=True)]
    assert page.count("slide-round-1") == 2
    assert [secret for secret in secrets if secret in page] == []


def test_a_private_tournament_has_no_screen_for_outsiders(client):
    builders.first_game(public=False)
    assert [client.get(address).status_code for address in (SCREEN, SCREEN + "time/")] == [404, 404]


def test_the_time_is_the_servers_in_the_tournaments_zone(client):
    builders.tournament(0, time_zone="America/Santo_Domingo")
    before = time.time()
    told = client.get(SCREEN + "time/").json()
    assert before - 1 < told["now"] / 1000 < time.time() + 1
    assert told["offset"] == -4 * 3_600_000


def test_queries_do_not_grow_with_the_teams(client):
    def queries(teams, slug):
        builders.next_round(builders.tournament(teams, slug=slug, pairs_per_team=1))
        with CaptureQueriesContext(connection) as made:
            client.get(f"/t/{slug}/screen/")
        return len(made)

    assert queries(4, "few") == queries(24, "many")


@pytest.mark.parametrize(("rotations", "heading", "score"), [(1, "Points", "200 – 150"), (3, "Games won", "1 – 0")])
def test_the_heading_of_a_matchs_score_says_what_it_counts(client, rotations, heading, score):
    cup = builders.tournament(4, pairs_per_team=1, rotations=rotations, match_by="games")
    builders.result(builders.games_of(builders.next_round(cup))[0], 200, 150)
    page = client.get("/t/cup/screen/?show=seating").text
    assert re.search(r'class="score"><span>(.*?)<', page)[1] == heading
    assert score in page
