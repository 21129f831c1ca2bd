"""What an entry may hold, how it changes, and what the desk decides on."""

import pytest
from rest_framework.test import APIClient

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
    refusal,
    send,
    states,
    teams,
)
from tests.forms.reading import form_with, forms_on


def test_the_same_team_again_stores_nothing_and_learns_no_link_or_contact(cup, api):
    first = send("", players=["José Peña", "Eva Gil"]).json()
    assert first["name"] == "José Peña / Eva Gil"
    for state in "pending", "accepted":
        again = send("", players=["eva gil", "Jose Pena"], contact="555 0199")
        assert (again.status_code, again.json()) == (200, {"id": first["id"], "state": state, "waiting_place": None})
        decide(api, first)
    assert cup.sign_ups.get().contact == CONTACT


def test_the_form_does_not_lead_a_second_sender_to_the_first_ones_entry(cup, client):
    [first] = entered("Norte")
    typed = {"name": "NORTE", "player_1": "Ana Norte", "player_2": "Eva Norte", "contact": "555 0199"}
    page = client.post("/t/cup/sign-up/", typed)
    assert "has signed up already" in page.text
    assert not [secret for secret in (first["key"], CONTACT) if secret in page.text]
    assert forms_on(page)[0].values["player_2"] == ["Eva Norte"]


def test_other_players_cannot_take_the_name_of_an_entry_or_a_team(cup, api):
    api.post(CUP + "teams/", {"name": "Águilas"})
    _first, second = entered("Norte", "Sur")
    answers = send("norte", players=["Luz", "Paz"]), send("Aguilas"), change(second, name="Norte")
    assert {refusal(answer) for answer in answers} == {(409, "name_taken")}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"players": []}, "players"),
        ({"players": ["Ana", "ANA"]}, "players"),
        ({"players": ["Ana", "\u200b"]}, "players"),
        ({"licences": ["1", "2", "3"]}, "licences"),
        ({"club": "x" * 201}, "club"),
        ({"contact": " "}, "contact"),
        ({"contact": "555\x07"}, "contact"),
        ({"paid": True}, "paid"),
    ],
)
def test_a_bad_entry_is_refused_by_its_field(cup, body, field):
    answer = send("Norte", **body)
    assert (answer.status_code, field in answer.json(), cup.sign_ups.count()) == (400, True, 0)


@pytest.mark.parametrize(
    ("settings", "typed", "expected"),
    [
        ({"pairs_per_team": 2}, {"name": "Sur", "player_2": "Eva", "player_3": "Luz"}, {"Sur": ["Ana", "Eva", "Luz"]}),
        ({"pairs_per_team": 1}, {"player_2": "Eva"}, {"Ana / Eva": ["Ana", "Eva"]}),
        ({"pairs_per_team": 1, "partners": "changing", "system": "swiss", "rounds": 3}, {}, {"Ana": ["Ana"]}),
    ],
    ids=["teams", "pairs", "individuals"],
)
def test_the_form_serves_each_kind_of_entrant(api, client, settings, typed, expected):
    cup = builders.tournament(0, sign_up=True, **settings)
    form = forms_on(client.get("/t/cup/sign-up/"))[0]
    typed = typed | {"player_1": "Ana", "licence_1": "7", "club": "Naco", "contact": CONTACT}
    assert set(typed) <= set(form.values)
    assert form.send(client, **typed)["Location"] == f"/entry/{cup.sign_ups.get().key}/"
    api.post(SIGN_UPS + "accept/")
    assert (teams(), cup.teams.get().club, cup.teams.get().lineup[0].licence) == (expected, "Naco", "7")


def test_a_gap_among_the_players_is_refused_since_closing_it_would_change_the_pairs(db, client):
    cup = builders.tournament(0, pairs_per_team=2, sign_up=True)
    typed = {
        "name": "Sur",
        "player_1": "Ana",
        "player_3": "Luz",
        "player_4": "Paz",
        "player_6": "Sol",
        "contact": CONTACT,
    }
    assert list(client.post("/t/cup/sign-up/", typed).context["form"].errors) == ["player_2"]
    client.post("/t/cup/sign-up/", typed | {"player_2": "Eva"})
    assert [name for name, _licence in cup.sign_ups.get().players] == ["Ana", "Eva", "Luz", "Paz", "Sol"]


def test_a_namesake_is_not_taken_for_the_same_individual_and_keeps_the_name_that_tells_them_apart(api, client):
    builders.tournament(0, sign_up=True, pairs_per_team=1, partners="changing", system="swiss", rounds=3)
    send("", players=["Ana Gil"], licences=["D-1"])
    assert send("", players=["Ana Gil"]).status_code == 200
    assert refusal(send("", players=["Ana Gil"], licences=["D-2"])) == (409, "name_taken")
    other = send("Ana Gil (Naco)", players=["Ana Gil"], licences=["D-2"]).json()
    api.post(SIGN_UPS + "accept/")
    assert form_with(client.get(other["link"]), "save").send(client, "save", club="Naco").status_code == 302
    assert decide(api, other).json()["club"] == "Naco"
    assert teams() == {"Ana Gil": ["Ana Gil"], "Ana Gil (Naco)": ["Ana Gil"]}


def test_an_individual_enters_alone_even_if_the_entry_came_while_pairs_were_asked_for(cup, api):
    [pair] = entered("Norte")
    assert api.patch(CUP, {"partners": "changing", "system": "swiss", "rounds": 3}).status_code == 200
    assert refusal(decide(api, pair)) == refusal(send("Sur")) == (400, "invalid")
    assert APIClient().post(SIGN_UPS, {"name": "Luz Mena", "contact": CONTACT}).json()["players"] == ["Luz Mena"]


def test_a_pair_with_no_name_of_its_own_follows_its_players_who_keep_their_licences(cup):
    entry = send("", players=["Ana", "Eva"], licences=["1", "2"]).json()
    changed = change(entry, players=["Luz", "Ana"]).json()
    assert (changed["name"], changed["licences"]) == ("Luz / Ana", ["", "1"])


def test_a_change_after_acceptance_reaches_the_public_only_when_the_desk_accepts_it(cup, api, desk):
    [entry] = entered("Norte")
    team = decide(api, entry).json()["team"]
    api.patch(f"{CUP}teams/{team}/", {"club": "Naco"})
    assert not change(entry, contact="555 0199").json()["changed"]
    changed = change(entry, name="Polar", players=["Ana Norte", "Luz"]).json()
    assert (changed["state"], changed["changed"], changed["club"]) == ("accepted", True, "Naco")
    assert teams() == {"Norte": ["Ana Norte", "Eva Norte"]}
    assert all(name in desk.get(DESK_PAGE).text for name in ("Luz", "Eva Norte"))
    assert refusal(send("Polar")) == (409, "name_taken")
    assert decide(api, entry).json()["team"] == team
    assert teams() == {"Polar": ["Ana Norte", "Luz"]}


def test_refusing_an_accepted_entry_refuses_only_its_change(cup, api):
    [entry] = entered("Norte")
    decide(api, entry)
    change(entry, name="Polar")
    kept = decide(api, entry, "refuse").json()
    assert (kept["state"], kept["changed"], kept["name"]) == ("accepted", False, "Norte")
    assert refusal(decide(api, entry, "refuse")) == (409, "accepted")


def test_a_stale_desk_page_accepts_only_what_it_showed(cup, api, desk):
    api.patch(CUP, {"most_teams": 9})
    _same, gone, changed = entered("Norte", "Sur", "Este")
    page = desk.get(DESK_PAGE)
    cancel(gone)
    change(changed, name="Levante")
    entered("Oeste")
    for press in "accept", "refuse", "delete":
        form_with(page, press).send(desk, press)
    form_with(page, "accept_all").send(desk, "accept_all")
    assert states(api) == ["accepted", "cancelled", "pending", "pending"]
    told = desk.get(DESK_PAGE).text
    assert "“Sur” has been cancelled" in told
    assert "“Levante” has changed since you saw it" in told


def test_a_call_with_an_old_version_is_refused_also_if_the_desk_changed_the_team(cup, api):
    [entry] = entered("Norte")
    team = decide(api, entry).json()["team"]
    change(entry, name="Polar")
    [seen] = api.get(SIGN_UPS).json()
    api.patch(f"{CUP}teams/{team}/", {"club": "Naco"})
    assert refusal(decide(api, entry, version=seen["version"])) == (409, "changed")


def test_one_entry_that_cannot_be_accepted_does_not_stop_the_others(cup, api):
    api.patch(CUP, {"most_teams": None})
    first, second = entered("Norte", "Sur")
    api.post(CUP + "teams/", {"name": "Norte"})
    done = api.post(SIGN_UPS + "accept/").json()
    assert (done["accepted"], [(each["id"], each["code"]) for each in done["left"]]) == (
        [second["id"]],
        [(first["id"], "name_taken")],
    )


def test_the_desk_sees_a_person_who_is_entered_twice_by_name_or_by_licence(cup, api, desk):
    api.post(CUP + "teams/", {"name": "Casa", "players": ["José Peña", "Luz"]})
    send("Norte", players=["Jose PENA", "Ana"], licences=["no", "D-17"])
    send("Sur", players=["Anita", "Eva"], licences=["d-17", "no"])
    cancel(send("Este", players=["Eva", "Paz"]).json())
    assert [each["twice"] for each in api.get(SIGN_UPS).json()] == [
        [{"player": "Jose PENA", "also_in": ["Casa"]}, {"player": "Ana", "also_in": ["Sur"]}],
        [{"player": "Anita", "also_in": ["Norte"]}],
        [],
    ]
    assert "Anita is also in: Norte." in desk.get(DESK_PAGE).text


def test_the_payment_is_marked_and_unmarked_and_the_entrant_sees_it(cup, api):
    [entry] = entered("Norte")
    for paid in True, False:
        api.patch(f"{SIGN_UPS}{entry['id']}/", {"paid": paid})
        assert change(entry).json()["paid"] is paid


def test_what_people_type_stays_text(cup, desk):
    odd = '<i>"x"</i>'
    entry = send(odd, players=[odd, "Eva"], licences=[odd], club=odd, contact=odd).json()
    send("Sur", players=[odd, "Luz"])
    form_with(desk.get(DESK_PAGE), "accept").send(desk, "accept")
    for page in DESK_PAGE, entry["link"]:
        text = desk.get(page).text
        assert ("<i>" in text, "&lt;i&gt;&quot;x" in text) == (False, True)
