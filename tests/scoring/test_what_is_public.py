import json
from itertools import chain

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from desk.rounds.publishing import draft_round
from tests import builders
from tests.scoring.events import public_addresses
from tournaments.models import Player, Table, Tournament, User

pytestmark = pytest.mark.django_db
STREAM = {"Accept": "text/event-stream"}


def event(teams=4, **settings):
    cup = builders.tournament(teams, system="swiss", rounds=3, pairs_per_team=1, **settings)
    round = builders.next_round(cup)
    builders.hand(builders.games_of(round)[0], "home", 30)
    builders.play_round(round)
    return cup


def everything(client, cup):
    pages, calls = public_addresses(cup)
    answers = {address: client.get(address) for address in pages + calls}
    return answers | {f"{page} stream": client.get(page, headers=STREAM) for page in pages}


def test_every_page_is_live(client):
    for page in public_addresses(event())[0]:
        assert 'data-live-version="' in client.get(page).text, page
        assert '"regions":["announcements","page"]' in client.get(page, headers=STREAM).text, page


def test_a_stream_knows_the_page_that_was_served(client):
    for page in public_addresses(event())[0]:
        version = client.get(page).text.partition('data-live-version="')[2].partition('"')[0]
        assert '{"changes":[]}' in client.get(page, headers=STREAM | {"Last-Event-ID": version}).text, page


def test_no_page_call_or_event_shows_a_secret(client):
    cup = event()
    User.objects.update(email="directora@example.org")
    Player.objects.update(licence="LIC-4711")
    secrets = [*Table.objects.values_list("code", flat=True), *cup.teams.values_list("link_key", flat=True)]
    assert len(secrets) >= 6
    for address, answer in everything(client, cup).items():
        assert answer.status_code == 200, address
        shown = [each for each in [*secrets, "example.org", "LIC-4711", builders.DIRECTOR] if each in answer.text]
        assert shown == [], address


def test_a_draft_changes_nothing_that_the_public_sees(client):
    cup = event()

    def seen():
        addresses = chain(*public_addresses(cup))
        return {address: client.get(address).text for address in addresses if "events/" not in address}

    before = seen()
    draft_round(cup.pk, 2, builders.director())
    assert seen() == before
    match = cup.round_set.get(number=2).matches.first()
    for page in "rounds/2/", f"matches/{match.pk}/", "?after_round=2":
        assert client.get(f"/t/cup/{page}").status_code == 404


def test_a_private_tournament_is_only_for_its_people(desk):
    cup = event(public=False, name="Secreta")
    assert {answer.status_code for answer in everything(desk, cup).values()} == {200}
    for address, answer in everything(Client(), cup).items():
        assert answer.status_code in (401, 404), address
        assert "Secreta" not in answer.text


def test_nothing_of_a_private_tournament_is_reached_through_a_public_one(client):
    secret = event(public=False, slug="secret")
    event()
    for address in chain(*public_addresses(secret)):
        if any(kind in address for kind in ("/teams/", "/matches/", "/games/")):
            assert client.get(address.replace("/secret/", "/cup/")).status_code == 404, address


def test_the_events_of_a_private_tournament_need_its_directors_token(api):
    cup = event(public=False)
    address = "/api/v1/tournaments/cup/events/"
    answer = api.get(address, headers=STREAM)
    assert answer["Content-Type"].startswith("text/event-stream")
    assert json.loads(answer.text.partition("data: ")[2]) == {"revision": Tournament.objects.get(pk=cup.pk).revision}
    refused = builders.api_as("Another").get(address, headers=STREAM)
    assert (refused.status_code, refused["Content-Type"]) == (404, "application/json")


def test_queries_do_not_grow_with_the_teams(client):
    def queries(cup):
        counts = []
        for address in chain(*public_addresses(cup)):
            with CaptureQueriesContext(connection) as made:
                assert client.get(address).status_code == 200
            counts.append(len(made))
        return counts

    def with_playoff(teams, slug):
        cup = builders.tournament(teams, slug=slug, system="swiss", rounds=1, playoff=teams, pairs_per_team=1)
        builders.play_round(builders.next_round(cup))
        builders.next_round(cup)
        return cup

    assert queries(with_playoff(4, "few")) == queries(with_playoff(16, "many"))
