"""Who has a place, who waits, and when the form is open."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from rest_framework.test import APIClient

from desk.rounds.publishing import draft_round
from tests import builders
from tests.desk.sign_ups.phones import CUP, SIGN_UPS, cancel, change, decide, entered, own, refusal, send, states, teams
from tournaments.models import Tournament


def test_an_entry_is_a_team_only_once_it_is_accepted_and_accepting_can_be_repeated(cup, api):
    answer = send("Norte", licences=["D-17"], club="Naco")
    assert (answer.status_code, answer.json()["state"], teams()) == (201, "pending", {})
    first, again = decide(api, answer.json()), decide(api, answer.json())
    assert (first.status_code, again.status_code, again.json()) == (200, 200, first.json())
    team = cup.teams.get(pk=first.json()["team"], club="Naco")
    assert [(player.name, player.licence) for player in team.lineup] == [("Ana Norte", "D-17"), ("Eva Norte", "")]
    assert cup.teams.count() == 1


def test_teams_and_pending_entries_fill_the_limit_and_the_rest_wait_in_order(cup, api, desk):
    api.post(CUP + "teams/", {"name": "Casa"})
    entries = entered("Norte", "Sur", "Este")
    assert [(each["state"], each["waiting_place"]) for each in entries] == [
        ("pending", None),
        ("waiting", 1),
        ("waiting", 2),
    ]
    assert "Places taken: 2 of 2" in desk.get("/desk/cup/teams/sign-ups/").text
    assert refusal(decide(api, entries[1])) == (409, "full")
    assert api.post(SIGN_UPS + "accept/").json() == {"accepted": [entries[0]["id"]], "left": []}
    assert decide(api, entries[2], anyway=True).json()["state"] == "accepted"
    assert states(api) == ["accepted", "waiting", "accepted"]


FREEINGS = {
    "cancelled": lambda api, entry: cancel(entry),
    "refused": lambda api, entry: api.delete(f"{CUP}teams/{entry['team']}/"),
    "withdrawn": lambda api, entry: api.post(f"{CUP}teams/{entry['team']}/withdraw/"),
    "accepted": lambda api, entry: api.patch(CUP, {"most_teams": 3}),
}


@pytest.mark.parametrize("state", FREEINGS)
def test_the_first_who_waits_moves_up_however_a_place_comes_free(cup, api, state):
    first, *_others, last = entered("Norte", "Sur", "Este", "Oeste")
    FREEINGS[state](api, decide(api, first).json())
    assert states(api) == [state, "pending", "pending", "waiting"]
    assert APIClient().get(own(last)).json()["waiting_place"] == 1


def test_a_refused_entry_frees_its_place_and_can_be_put_back_in_its_turn(cup, api):
    first, *_others = entered("Norte", "Sur", "Este")
    decide(api, first, "refuse")
    assert states(api) == ["refused", "pending", "pending"]
    assert {refusal(answer) for answer in (decide(api, first), change(first, club="X"))} == {(409, "refused")}
    decide(api, first, "put-back")
    assert states(api) == ["pending", "pending", "waiting"]


def test_an_entry_is_not_put_back_beside_its_own_successor(cup, api):
    [first] = entered("Norte")
    cancel(first)
    assert send("Norte").status_code == 201
    assert refusal(decide(api, first, "put-back")) == (409, "name_taken")


def test_a_change_keeps_the_entrys_turn(cup, api):
    *_first, third, _fourth = entered("Norte", "Sur", "Este", "Oeste")
    assert change(third, name="Levante").json()["waiting_place"] == 1


def test_a_cancellation_removes_the_team_but_spares_the_directors_draft(cup, api):
    api.patch(CUP, {"most_teams": None})
    first, second, *_others = entered("Norte", "Sur", "Este", "Oeste")
    api.post(SIGN_UPS + "accept/")
    assert [cancel(first).json()["state"] for _twice in range(2)] == ["cancelled"] * 2
    draft_round(cup.pk, 1, builders.director())
    cancel(second)
    assert dict(cup.teams.values_list("name", "status")) == {"Sur": "withdrawn", "Este": "active", "Oeste": "active"}
    assert cup.round_set.drafts().count() == 1


def test_round_one_closes_the_form_and_taking_it_back_opens_it(cup, api, client):
    api.patch(CUP, {"system": "swiss", "rounds": 2})
    first, _second, third, fourth = entered("Norte", "Sur", "Este", "Oeste")
    api.post(SIGN_UPS + "accept/")
    assert "/t/cup/sign-up/" in client.get("/t/cup/").text
    builders.next_round(cup)
    assert {refusal(answer) for answer in (send("Tarde"), change(first, club="X"), cancel(first))} == {(409, "closed")}
    assert "/t/cup/sign-up/" not in client.get("/t/cup/").text
    assert "was not stored" in client.post("/t/cup/sign-up/", {"player_1": "Luz"}).text
    # Those who were waiting may still leave, or come in late.
    assert cancel(third).json()["state"] == "cancelled"
    assert decide(api, fourth, anyway=True).status_code == 200
    api.post(CUP + "rounds/1/take-back/")
    assert send("Tarde").status_code == 201


@pytest.mark.parametrize("setting", ["sign_up", "public"])
def test_no_form_is_there_for_outsiders_when_it_is_off_or_private_but_links_work(cup, api, client, setting):
    [entry] = entered("Norte")
    api.patch(CUP, {setting: False})
    assert (send("Sur").status_code, client.get("/t/cup/sign-up/").status_code) == (404, 404)
    assert client.get(entry["link"]).status_code == cancel(entry).status_code == 200


def test_a_director_who_does_not_use_it_is_led_to_none_of_it(desk, client):
    builders.tournament(2)
    for page in "/desk/cup/", "/desk/cup/teams/", "/t/cup/", "/desk/cup/settings/erase/":
        assert not [word for word in ("sign-up", "carry-over") if word in desk.get(page).text]


def test_the_desk_is_reminded_of_pending_entries_before_round_one(cup, desk):
    entered("Norte", "Sur", "Este")
    assert "2 entries are waiting for you" in desk.get("/desk/cup/").text


def test_of_phones_that_send_at_one_moment_one_gets_the_last_place_and_twins_make_one_entry(transactional_db):
    cup = builders.tournament(1, pairs_per_team=1, sign_up=True, most_teams=2)
    names = ["Norte", "Norte", "Sur", "Este"]
    start = threading.Barrier(len(names))

    def send_with_the_others(name):
        start.wait()
        try:
            return send(name)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(names)) as phones:
        answers = list(phones.map(send_with_the_others, names))
    assert sorted(answer.status_code for answer in answers) == [200, 201, 201, 201]
    assert sorted(answer.json()["waiting_place"] or 0 for answer in answers if answer.status_code == 201) == [0, 1, 2]
    assert cup.sign_ups.count() == 3


def test_a_single_match_has_two_places(db):
    builders.tournament(0, pairs_per_team=1, sign_up=True, single_match=True)
    assert [each["state"] for each in entered("Norte", "Sur", "Este")] == ["pending", "pending", "waiting"]


@pytest.mark.parametrize("single_match", [False, True])
def test_a_mirror_offers_no_form(db, client, single_match):
    cup = builders.tournament(0, sign_up=True, single_match=single_match)
    assert 'id="sign-up"' in client.get("/t/cup/").text
    Tournament.objects.filter(pk=cup.pk).update(is_mirror=True, revision=cup.revision + 1)
    assert 'id="sign-up"' not in client.get("/t/cup/").text
