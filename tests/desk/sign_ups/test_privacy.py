"""Where a contact, a link and an unaccepted name may stand, and how much can pile up."""

from pathlib import Path

import pytest
from django.db import connection
from django.test import Client
from rest_framework.test import APIClient

from common.models import Sending
from desk.sign_ups.signing_up import FLOOD
from files.archive import import_archive, write_archive
from tests import builders
from tests.desk.sign_ups.phones import (
    CONTACT,
    CUP,
    DESK_PAGE,
    SIGN_UPS,
    cancel,
    change,
    decide,
    entered,
    own,
    refusal,
    send,
    states,
)
from tests.forms.reading import forms_on
from tournaments.models import Player, Tournament


def test_only_a_director_sees_a_contact_and_no_log_or_archive_has_a_link_or_a_pending_name(cup, api, desk):
    accepted, pending = entered("Norte", "Sur")
    decide(api, accepted)
    change(pending, club="Naco")
    api.patch(f"{SIGN_UPS}{pending['id']}/", {"paid": True})
    outsider = Client()
    texts = [outsider.get(page).text for page in ("/t/cup/", "/t/cup/sign-up/", CUP, CUP + "teams/", SIGN_UPS)]
    texts += [write_archive(cup.pk), api.get(CUP + "log/").text, desk.get("/desk/cup/log/").text]
    hidden = CONTACT, accepted["key"], pending["key"], "Sur", "Naco"
    assert [secret for secret in hidden for text in texts if secret in text] == []
    assert CONTACT not in outsider.get(pending["link"]).text + outsider.get(own(pending)).text + str(pending)
    assert CONTACT in desk.get(DESK_PAGE).text
    assert api.get(SIGN_UPS).json()[1]["contact"] == CONTACT


def test_no_answer_may_be_kept_by_a_cache(cup, desk):
    [entry] = entered("Norte")
    answers = [desk.get(page) for page in ("/t/cup/sign-up/", entry["link"], own(entry), DESK_PAGE, SIGN_UPS)]
    for answer in *answers, send("Sur"), desk.get("/entry/wrong/"):
        assert {"private", "no-store"} <= set(answer["Cache-Control"].split(", "))


def test_the_record_of_a_sent_form_holds_nothing_that_was_typed(cup, client):
    forms_on(client.get("/t/cup/sign-up/"))[0].send(client, player_1="Ana Gil", player_2="Eva", contact=CONTACT)
    [record] = Sending.objects.values()
    assert not [typed for typed in (CONTACT, "Ana Gil") if typed in str(record)]


def test_a_copy_and_an_archive_carry_teams_but_no_entries(cup, api):
    decide(api, entered("Norte", "Sur")[0])
    api.post("/api/v1/tournaments/", {"name": "Copy", "copy_of": "cup", "with_teams": True})
    copy, moved = Tournament.objects.get(slug="copy"), import_archive(write_archive(cup.pk).encode(), slug="moved")
    assert [(each.sign_up, each.most_teams, each.teams.count(), each.sign_ups.count()) for each in (copy, moved)] == [
        (False, 2, 1, 0),
        (True, 2, 1, 0),
    ]


@pytest.mark.django_db(transaction=True)
def test_the_page_says_that_finishing_deletes_contacts_only_where_there_are_any(desk):
    builders.tournament(0, pairs_per_team=1, sign_up=True)
    assert "contacts" not in desk.get("/desk/cup/settings/finish/").text
    entered("Norte")
    assert "contacts" in desk.get("/desk/cup/settings/finish/").text


def test_finishing_takes_every_contact_out_of_the_database_and_its_files(api):
    builders.tournament(0, pairs_per_team=1, sign_up=True)
    first, second = entered("Norte", "Sur")
    decide(api, first)
    cancel(second)
    api.post(CUP + "finish/", {"anyway": True})
    assert [entry["contact"] for entry in api.get(SIGN_UPS).json()] == ["", ""]
    assert refusal(change(first, contact=CONTACT)) == (409, "closed")
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        assert [
            file for file in database.parent.glob(database.name + "*") if CONTACT.encode() in file.read_bytes()
        ] == []


def test_erasing_a_player_clears_every_entry_that_names_them_and_no_other(cup, api):
    own_entry = send("", players=["Ana Gill", "Eva Paz"], licences=["D-17"]).json()
    team = decide(api, own_entry).json()["team"]
    player = Player.objects.get(name="Ana Gill")
    api.patch(f"{CUP}teams/{team}/players/{player.pk}/", {"name": "Ana Gil"})
    send("", players=["ANA GIL", "Luz"])
    send("Sur", players=["Anita", "Sol"], licences=["D-17"])
    send("Este", contact="Ana Gil, 555 0199")
    send("Oeste", players=["Ana Gil Soto", "Mar"], contact="gil@club.example")
    assert api.post(f"{CUP}erasure/{player.pk}/", {}).status_code == 200
    assert list(cup.sign_ups.values_list("name", "players", "contact")) == [
        ("Player 1.1 / Eva Paz", [["Player 1.1", ""], ["Eva Paz", ""]], ""),
        ("Player 1.1 / Luz", [["Player 1.1", ""], ["Luz", ""]], ""),
        ("Sur", [["Player 1.1", ""], ["Sol", ""]], ""),
        ("Este", [["Ana Este", ""], ["Eva Este", ""]], ""),
        ("Oeste", [["Ana Gil Soto", ""], ["Mar", ""]], "gil@club.example"),
    ]


def test_an_erasure_says_that_the_name_stands_in_another_tournaments_sign_up(cup, api):
    send("Sur", players=["T1 player 1", "Eva"])
    player = builders.tournament(1, slug="other", name="Other").teams.get().lineup[0]
    erasure = api.post(f"/api/v1/tournaments/other/erasure/{player.pk}/", {"dry_run": True}).json()
    assert "An entry in the sign-up of “Cup”." in erasure["still_stands"]


def test_deleting_an_entry_ends_its_link_and_leaves_its_team_and_its_number_unused(cup, api):
    [entry] = entered("Norte")
    decide(api, entry)
    assert api.delete(f"{SIGN_UPS}{entry['id']}/").status_code == 204
    assert (cancel(entry).status_code, cup.teams.count()) == (404, 1)
    entered("Sur")
    assert cup.sign_ups.get().number == 2


def test_unaccepted_entries_are_bounded_and_the_desk_can_clear_those_it_has_seen(cup, api, monkeypatch):
    monkeypatch.setattr("desk.sign_ups.signing_up.MOST_WITHOUT_A_TEAM", 3)
    decide(api, entered("Norte")[0])
    cancel(entered("Sur", "Este", "Oeste")[0])
    assert refusal(send("Centro")) == (409, "limit")
    assert api.delete(SIGN_UPS).status_code == 400
    api.delete(SIGN_UPS + "?up_to=3")
    assert [entry["name"] for entry in api.get(SIGN_UPS).json()] == ["Norte", "Oeste"]
    assert send("Centro").status_code == 201


def test_a_hall_at_one_address_gets_in_and_a_flood_stops_only_that_address(cup, api, client, one_moment):
    for _earlier in range(190):
        FLOOD.spend("127.0.0.1")
    assert {send(f"Pareja {number}").status_code for number in range(10)} == {201}
    stopped = send("One more")
    assert (stopped.status_code, stopped["Retry-After"]) == (429, "300")
    page = client.post("/t/cup/sign-up/", {"player_1": "Luz", "player_2": "Paz", "contact": CONTACT})
    assert (page.status_code, forms_on(page)[0].values["player_1"]) == (429, ["Luz"])
    body = {"players": ["Luz", "Paz"], "contact": CONTACT}
    assert APIClient(REMOTE_ADDR="127.0.0.2").post(SIGN_UPS, body).status_code == 201
    assert api.post(SIGN_UPS, body | {"name": "By the desk"}).status_code == 201
    assert len(states(api)) == 12


def test_an_entry_that_is_changed_without_end_has_to_wait_but_can_still_be_cancelled(cup, one_moment):
    [entry] = entered("Norte")
    assert [change(entry, club=f"Club {number}").status_code for number in range(21)] == [200] * 20 + [429]
    assert cancel(entry).status_code == 200
