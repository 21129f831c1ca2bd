"""Old addresses, an announcement's lines, a reserve's page, and matches that have no score yet."""

import re

import pytest

from desk.setup.tournaments import change_settings
from tests import builders
from tests.scoring.reading import text_of

pytestmark = pytest.mark.django_db


def move(cup, *slugs):
    for slug in slugs:
        change_settings(cup.pk, {"slug": slug}, builders.director())


@pytest.mark.parametrize("old", ["cup", "2026"])
def test_every_old_address_leads_to_the_present_one(client, desk, old):
    move(builders.tournament(), "2026", "copa")
    for before in "/t/{}/find/?q=cup", "/api/v1/tournaments/{}/standings/", "/desk/{}/teams/":
        answer = desk.get(before.format(old))
        assert (answer.status_code, answer["Location"]) == (302, before.format("copa"))
    assert desk.post(f"/desk/{old}/rounds/1/publish/").status_code == 404


def test_an_old_address_tells_strangers_nothing_of_a_private_tournament(client, api):
    move(builders.tournament(public=False), "secret")
    assert client.get("/t/cup/").status_code == 404
    assert api.get("/api/v1/tournaments/cup/")["Location"] == "/api/v1/tournaments/secret/"


def test_a_tournament_that_takes_an_old_address_keeps_it(client):
    move(builders.tournament(), "copa")
    builders.tournament(0)
    assert client.get("/t/cup/").status_code == 200
    assert client.get("/t/cup/teams/99999/").status_code == 404


def test_an_announcement_keeps_its_lines(api, client):
    builders.tournament()
    made = api.post(
        "/api/v1/tournaments/cup/announcements/", {"text": " Lunch:  13:00 \r\n\r\n<b>Round 4</b>: 14:30\n"}
    )
    assert made.json()["text"] == "Lunch: 13:00\n<b>Round 4</b>: 14:30"
    for page in "", "screen/":
        assert "Lunch: 13:00<br>&lt;b&gt;Round 4" in client.get(f"/t/cup/{page}").text


def test_a_match_not_yet_played_has_no_score_but_in_the_api(client, desk):
    cup = builders.tournament(2)
    game = builders.games_of(builders.next_round(cup))[0]
    pages = [
        *(f"/t/cup/{page}/" for page in (f"matches/{game.match_id}", f"games/{game.pk}", "rounds/1", "screen")),
        f"/t/cup/teams/{game.match.home_id}/",
        "/desk/cup/rounds/1/",
    ]
    for page in pages:
        assert "0–0" not in text_of(desk, page)
        assert not re.search(r"</a><b>0</b>|<td>0</td>\s*</tr>\s*</tfoot>", desk.get(page).text)
    assert client.get(f"/api/v1/games/{game.pk}/").json()["score"] == [0, 0]

    builders.hand(game, "home", 30)
    assert "</a><b>0</b>" in desk.get("/desk/cup/rounds/1/").text
