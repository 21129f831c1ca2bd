"""What holds for the site as a whole: who may see and change what, and the headers."""

import pytest
from django.conf import settings
from django.test import Client
from rest_framework.test import APIClient

from tests import builders
from tournaments.accounts.credentials import director_named
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def readings(game):
    team = game.match.home_id
    pages = ["", "rounds/1/", f"teams/{team}/", f"matches/{game.match_id}/", f"games/{game.pk}/", "rules/"]
    calls = ["", "teams/", f"teams/{team}/", "rounds/", "rounds/1/", "standings/"]
    return [f"/t/cup/{page}" for page in pages] + [
        *(f"/api/v1/tournaments/cup/{call}" for call in calls),
        f"/api/v1/games/{game.pk}/",
    ]


def changes(api, game):
    hand = {"key": "k", "number": 1, "end": "domino", "winner": "home", "pips": [1, 2]}
    return {
        api.patch("/api/v1/tournaments/cup/", {"name": "Mine"}).status_code,
        api.post("/api/v1/tournaments/cup/teams/", {"name": "Mine"}).status_code,
        api.post("/api/v1/tournaments/cup/rounds/", {"number": 2}).status_code,
        api.post(f"/api/v1/games/{game.pk}/hands/", hand).status_code,
        api.put(f"/api/v1/games/{game.pk}/result/", {"absent": "both"}).status_code,
        api.get("/api/v1/tournaments/cup/log/").status_code,
    }


def sign_in(client, name):
    client.force_login(director_named(name), backend="django.contrib.auth.backends.ModelBackend")


def test_the_public_reads_and_only_its_directors_change_a_tournament(client):
    game = builders.first_game()
    revision = Tournament.objects.get().revision

    assert {client.get(path).status_code for path in readings(game)} == {200}
    assert changes(APIClient(), game) == {401}
    assert changes(builders.api_as("Another director"), game) == {403}
    assert client.get("/desk/cup/teams/").url == "/login/?next=/desk/cup/teams/"
    sign_in(client, "Another director")
    assert client.post(f"/desk/cup/games/{game.pk}/", {"clear_result": ""}).status_code == 403
    assert Tournament.objects.get().revision == revision


def test_a_private_tournament_does_not_exist_for_others(client):
    game = builders.first_game(public=False, name="Secret cup")

    assert {client.get(path).status_code for path in readings(game)} == {404}
    assert changes(builders.api_as("Another director"), game) == {404}
    sign_in(client, "Another director")
    assert {client.get(path).status_code for path in [*readings(game), "/desk/cup/teams/"]} == {404}
    assert "Secret cup" not in client.get("/").text + client.get("/api/v1/tournaments/").text
    sign_in(client, builders.DIRECTOR)
    assert {client.get(path).status_code for path in readings(game)} == {200}


def test_a_game_is_not_reached_through_another_tournaments_address(desk):
    game = builders.first_game(slug="other")
    builders.tournament(0)

    assert desk.get(f"/desk/cup/games/{game.pk}/").status_code == 404
    assert desk.get(f"/t/cup/teams/{game.match.home_id}/").status_code == 404


def test_a_change_sent_without_its_last_slash_is_redirected_with_its_body(api):
    assert api.post("/api/v1/tournaments", {"name": "Cup"}).status_code == 308


def test_a_wrong_token_is_refused(client):
    assert client.get("/api/v1/tournaments/", headers={"Authorization": "Token 0000"}).status_code == 401


@pytest.mark.parametrize("path", ["/", "/login/", "/setup/wrong/", "/nowhere/"])
def test_the_security_policy_is_strict_on_every_page(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]

    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert not settings.DEBUG


@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff", b'"text"', b"[" * 100_000], ids=lambda body: body[:6])
def test_a_body_that_is_no_json_object_is_refused(api, body):
    assert api.post("/api/v1/tournaments/", body, content_type="application/json").status_code == 400


def test_the_schema_names_the_calls(client):
    schema = client.get("/api/v1/schema/", {"format": "json"}).json()

    assert set(schema["paths"]["/api/v1/games/{game_id}/hands/"]["post"]["responses"]) >= {"200", "201", "400", "409"}
    # Only directors may read the tables' codes, whatever the view's base class says of itself.
    assert "Anyone" not in schema["paths"]["/api/v1/tournaments/{slug}/tables/"]["get"].get("description", "")
    assert "cache" not in schema["paths"]["/api/v1/team-links/{key}/"]["get"].get("description", "")
    assert "description" not in schema["components"]["schemas"]["ReopenRequest"]
    assert client.get("/healthz").status_code == 200


def test_the_home_page_plays_no_demo_where_there_is_something_to_see(client):
    builders.tournament(0)

    assert client.post("/demo/").url == "/t/cup/"
    assert Tournament.objects.count() == 1


def test_the_home_page_tells_tournaments_of_one_name_apart(client):
    builders.next_round(builders.tournament(2, pairs_per_team=1, time_zone="America/Santo_Domingo"))
    builders.tournament(0, slug="cup-2", venue="El Patio")
    Tournament.objects.filter(slug="cup").update(created_at="2026-03-02T01:30Z")
    newer, older = client.get("/").text.split('<li class="card')[1:]

    assert all(fact in older for fact in ("1 Mar 2026, 21:30", "Round 1", "· /t/cup/"))
    assert all(fact in newer for fact in ("El Patio", "· /t/cup-2/"))


def test_only_a_director_is_shown_the_way_back_to_the_desk(desk):
    builders.tournament(0)
    assert ["Back to the desk" in each.get("/t/cup/").text for each in (desk, Client())] == [True, False]
