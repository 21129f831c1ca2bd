"""What is shared. A picture is drawn from the same values as the API gives, which tests/browser checks."""

import html
import re
from datetime import UTC, datetime

import pytest

from desk.rounds.match_changes import plan_match
from desk.rounds.publishing import draft_round
from desk.setup.tournaments import change_settings
from gameplay.match_results import enter_match_result
from scoring.share.chat_text import text_of
from scoring.share.post import Layout, Meeting, Placing, Post, Section
from tests import builders
from tests.scoring import individuals
from tests.scoring.events import four_pairs, play
from tournaments.changes import changing
from tournaments.models import Match, Tournament

pytestmark = pytest.mark.django_db


def shared(client, what=""):
    return client.get(f"/api/v1/tournaments/cup/share/{what}").json()


def test_a_rounds_text_has_its_results_the_table_and_the_next_round(client):
    cup = builders.tournament(4, pairs_per_team=1, system="swiss", rounds=3, ranking=["points"])
    play(cup, (1, 2, 200, 190), (3, 4, 210, 50))
    play(cup, (1, 3), (2, 4))
    paragraphs = shared(client, "rounds/1/")["text"].split("\n\n")
    assert paragraphs[:3] == [
        "*Cup*\n*Round 1* · Results",
        "• T1 *200–190* T2\n• T3 *210–50* T4",
        "*Standings* · After round 1",
    ]
    assert re.findall(r"(\d)\) (T\d): \*(\d+)\*", paragraphs[3]) == [
        *(("1", "T3", "210"), ("2", "T1", "200"), ("3", "T2", "190"), ("4", "T4", "50"))
    ]
    assert paragraphs[4:] == ["*Round 2*", "• T1 – T3 (Table 1)\n• T2 – T4 (Table 2)"]


def test_what_is_not_final_says_so_and_a_draft_is_not_there(client):
    cup = four_pairs()
    before = shared(client, "rounds/2/")
    draft_round(cup.pk, 3, builders.director())
    assert shared(client, "rounds/2/") == before
    assert shared(client, "rounds/3/")["code"] == "not_found"
    builders.hand(builders.games_of(builders.next_round(cup))[0], "home", 30)
    first, second = shared(client, "rounds/3/")["sections"][0]["lines"]
    assert (first["score"], first["winner"], first["note"], second["score"]) == ([30, 0], "", "Under way", None)
    assert "Games under way or awaiting confirmation are left out." in shared(client)["notes"]
    assert shared(client, "podium/")["sections"] == []


def test_a_knockout_is_shared_by_its_places_and_not_by_its_points(client):
    cup = builders.tournament(4, pairs_per_team=1, system="knockout")
    for _round in range(2):
        builders.play_round(builders.next_round(cup))
    for what in "", "podium/":
        (section,) = shared(client, what)["sections"]
        assert ([line["place"] for line in section["lines"]], section["headings"]) == ([1, 2, 3, 3], [])
    assert "🥇 *T1* (T1 player 1, T1 player 2)" in shared(client, "podium/")["text"]


def test_a_league_speaks_its_own_words_and_gives_dates_in_its_own_time(client):
    cup = builders.tournament(4, league=True, match_by="games", time_zone="America/Santo_Domingo")
    first, second = builders.next_round(cup).matches.all()
    enter_match_result(cup.pk, first.pk, [6, 3], builders.director())
    plan_match(
        cup.pk, second.pk, {"starts_at": datetime(2030, 1, 5, 23, tzinfo=UTC), "venue": "Bar Sol"}, builders.director()
    )
    post = client.get("/api/v1/tournaments/cup/share/rounds/1/", headers={"Accept-Language": "es"}).json()
    played, ahead = post["sections"][0]["lines"]
    assert (post["title"], played["score"]) == ("Jornada 1", [6, 3])
    assert ahead["note"].endswith("5 de enero, 19:00 · Bar Sol")


def test_individuals_meet_as_partners_and_have_no_table_of_pairs(client):
    individuals.under_way()
    assert "• P1 / P3 *230–150* P2 / P4\n• P5 / P7 *0–200* P6 / P8\n• P9 (Bye)" in shared(client, "rounds/1/")["text"]
    assert {line["name"] for line in shared(client, "?of=clubs")["sections"][0]["lines"]} == {"Norte", "Sur"}
    assert shared(client, "?of=pairs")["code"] == "partners_change"


def test_each_page_has_a_button_that_shares_what_it_shows(client):
    cup = four_pairs()
    builders.play_round(builders.next_round(cup))
    expected = {
        "": [("Podium", ""), ("Final standings", "")],
        "players/?after_round=1&sort=name": [("Players", "After round 1")],
        "rounds/2/": [("Round 2", "Results")],
        f"matches/{Match.objects.filter(round__number=1).first().pk}/": [("Round 1", "")],
    }
    for page, titles in expected.items():
        links = re.findall(r'class="button share" href="(.*?)"', client.get(f"/t/cup/{page}").text)
        posts = [client.get(html.unescape(link)).context["post"] for link in links]
        assert [(post.title, post.subtitle) for post in posts] == titles


def test_a_link_is_sent_only_if_it_opens_outside_the_hall(desk, settings):
    cup = four_pairs()
    assert "http" not in shared(desk)["text"]
    settings.PUBLIC_URL = "https://domino.example"
    assert shared(desk, "rounds/1/")["text"].endswith("\n\nhttps://domino.example/t/cup/rounds/1/")
    with changing(cup.pk):
        Tournament.objects.update(links_lead_to="https://mirror.example")
    first = Match.objects.filter(round__number=1).first()
    assert shared(desk, f"matches/{first.pk}/")["address"] == "https://mirror.example/t/cup/rounds/1/"
    change_settings(cup.pk, {"public": False}, builders.director())
    assert "http" not in shared(desk)["text"]


def test_a_name_cannot_format_the_text_or_turn_a_score_round():
    lines = [Meeting("*Los_Ases*", "نادي", (2, 1))]
    text = text_of(Post("Cup", "Round", "", "/", [Section(Layout.MATCHES, "", lines)]))
    assert text.splitlines()[-1] == "• ∗LosˍAses∗ *2–1* \u2068نادي\u2069"


def test_a_very_long_table_is_cut_and_says_so():
    group = Section(Layout.TABLE, "", [Placing(1, "T")] * 200)
    post = Post("Cup", "Standings", "", "/", [group] * 3).shortened()
    assert [len(section.lines) for section in post.sections] == [200, 40]
    assert post.notes == ["Only the first 240 of 600 are shown."]


def test_the_page_has_the_tabs_of_the_page_that_led_to_it(client):
    cup = builders.tournament(2, league=True)
    match = builders.next_round(cup).matches.get()
    plan_match(cup.pk, match.pk, {"starts_at": datetime(2030, 1, 4, 20, tzinfo=UTC)}, builders.director())
    assert 'href="/t/cup/calendar/"' in client.get("/t/cup/share/").text
