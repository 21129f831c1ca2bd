"""Setting an individual event up, entering its people, and what it refuses."""

import json

import pytest

from common.refusals import Refusal
from desk.erasure.erasing import erase_player
from desk.setup.settings.declared import ON_THE_FORM
from desk.setup.tournaments import change_settings
from desk.teams.pair_names import former_names
from desk.teams.withdrawals import withdraw_team
from files.archive.loading import import_archive
from files.writing.downloads import write_file
from gameplay.lineups import give_lineup
from tests import builders
from tests.builders import director
from tests.desk.individuals.seats import T, figures_of, ids_of, is_sound, seats_of
from tests.gameplay.hall import refused
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db

NEW = "/api/v1/tournaments/"
FOR_TEAMS = {"pairs_per_team", "groups", "playoff", "legs", "third_place", "league", "single_match", "seeded_start"}


def as_sent(form):
    return {field.name: field.value() for field in form if field.value() not in (None, False)}


def people(cup):
    return [(team.name, *(player.name for player in team.players.all())) for team in cup.teams.all()]


def test_the_starting_point_is_a_swiss_whose_rests_are_wins(desk):
    form = desk.get("/new/?start=individual").context["form"]
    assert desk.post("/new/?start=individual", as_sent(form) | {"name": "Copa"}).status_code == 302
    cup = Tournament.objects.get()
    assert (cup.partners, cup.system, cup.rounds, cup.bye, cup.games_per_match) == ("changing", "swiss", 5, "win", 1)
    assert cup.ranking == ["games_won", "effectiveness", "points"]


def test_each_form_leaves_out_what_is_for_other_entrants(desk):
    everything = {setting.name for setting in ON_THE_FORM}
    assert everything - set(desk.get("/new/").context["form"].fields) == {"club_best"}
    page = desk.get("/new/?start=individual")
    assert everything - set(page.context["form"].fields) == FOR_TEAMS
    assert 'value="knockout"' not in page.text


def test_a_form_that_knows_nothing_of_partners_leaves_them_alone(desk):
    sent = as_sent(desk.get("/new/").context["form"]) | {"name": "Cup"}
    del sent["partners"]
    assert desk.post("/new/", sent).status_code == 302
    assert Tournament.objects.get().partners == "fixed"
    change_settings(Tournament.objects.get().pk, {"partners": "changing"}, director())
    assert desk.post("/desk/cup/settings/", sent | {"venue": "Club"}).status_code == 302
    assert Tournament.objects.values_list("partners", "venue").get() == ("changing", "Club")
    assert "playoff" in desk.post("/desk/cup/settings/", sent | {"playoff": 4}).context["form"].errors


@pytest.mark.parametrize("setting", [{"system": "knockout"}, {"playoff": 4}, {"groups": 2}], ids=str)
def test_what_needs_fixed_partners_is_refused_by_name(api, setting):
    answer = api.post(NEW, {"name": "Copa", "partners": "changing", **setting}, format="json")
    assert answer.status_code == 400
    assert "fixed partners" in answer.json()[next(iter(setting))][0]


def test_partners_change_only_while_the_entrants_fit(api):
    teams, individuals = builders.tournament(1, slug="teams"), builders.individual_event(1)
    for cup, partners in (teams, "changing"), (individuals, "fixed"):
        with refused("other_entrants"):
            change_settings(cup.pk, {"partners": partners}, director())
        copy = {"name": "Copa", "copy_of": cup.slug, "with_teams": True, "partners": partners}
        assert api.post(NEW, copy, format="json").json()["code"] == "other_entrants"
    assert change_settings(individuals.pk, {"partners": "by_rank"}, director()).partners == "by_rank"
    teams.teams.all().delete()
    assert change_settings(teams.pk, {"partners": "changing"}, director()).entrant.is_individual
    assert api.post(NEW, {"name": "Copa", "copy_of": "cup", "with_teams": True}, format="json").status_code == 201
    assert people(Tournament.objects.get(slug="copa")) == [("P1", "P1")]


def test_an_entrant_is_one_person(api):
    cup = builders.individual_event(0)
    answer = api.post(T + "teams/", {"name": "Ana Gil", "players": ["Ana Gil"], "club": "Sur"}, format="json")
    assert (answer.status_code, answer.json()["club"], answer.json()["short"]) == (201, "Sur", False)
    assert api.post(T + "teams/", {"name": "Eva"}, format="json").json()["players"] == ["Eva"]
    two = api.post(T + "teams/", {"name": "Luis", "players": ["Luis", "Juan"]}, format="json")
    assert (two.status_code, two.json()["code"]) == (400, "individual_event")
    assert people(cup) == [("Ana Gil", "Ana Gil"), ("Eva", "Eva")]


def test_a_namesake_is_told_what_to_add(api):
    cup = builders.individual_event(2)
    second = cup.teams.last()
    for answer in (
        api.post(T + "teams/", {"name": "p1", "players": ["p1"], "club": "Sur"}, format="json"),
        api.patch(f"{T}teams/{second.pk}/", {"players": ["P1"]}, format="json"),
        api.patch(f"{T}teams/{second.pk}/players/{second.lineup[0].pk}/", {"name": "P1"}, format="json"),
    ):
        assert answer.json()["code"] == "name_taken"
        assert "second surname" in answer.json()["detail"]
    assert api.post(T + "teams/", {"name": "P1 (Sur)", "players": ["P1"]}, format="json").status_code == 201
    assert people(cup) == [("P1", "P1"), ("P2", "P2"), ("P1 (Sur)", "P1")]


def test_however_a_name_is_corrected_it_stays_one_person_with_their_games(api, desk):
    cup = builders.individual_event(4)
    [game] = builders.games_of(builders.play_round(builders.seated_round(cup, (1, 2, 3, 4))))
    p = ids_of(cup)
    api.patch(f"{T}teams/{p[1]}/", api.get(f"{T}teams/{p[1]}/").json() | {"name": "Ana"}, format="json")
    api.patch(f"{T}teams/{p[2]}/", {"players": ["Eva"]}, format="json")
    api.patch(f"{T}teams/{p[3]}/players/{game.seat_1_id}/", {"name": "Luis"}, format="json")
    desk.post(f"/desk/cup/teams/{p[4]}/", {"save": "", "name": "Juan", "club": "Sur", "licence": "7", "tags": "u21"})
    assert people(cup) == [(name, name) for name in ("Ana", "Eva", "Luis", "Juan")]
    game.refresh_from_db()
    assert [player.name for player in game.seats] == ["Ana", "Luis", "Eva", "Juan"]
    assert (game.seat_3.licence, game.seat_3.tags, game.seat_3.team.tags) == ("7", ["u21"], ["u21"])
    assert former_names(cup) == {f"P{number}": pk for number, pk in p.items()}


def test_reserves_line_ups_and_annulment_are_refused_by_name(api):
    cup = builders.individual_event(4)
    [game] = builders.games_of(builders.seated_round(cup, (1, 2, 3, 4)))
    first = f"{T}teams/{game.match.home_id}/"
    for answer in (
        api.post(first + "substitute/", {"leaving": game.seat_0_id, "name": "Eva"}, format="json"),
        api.post(first + "withdraw/", {"annul": True}, format="json"),
        api.patch(f"/api/v1/games/{game.pk}/players/", {"home": [game.seat_0_id, None]}, format="json"),
    ):
        assert answer.json()["code"] == "individual_event"
    with refused("individual_event"):
        give_lineup(game.match, game.match.home_id, [None], director())
    assert (seats_of(cup), cup.teams.playing().count()) == ([(1, 2, 3, 4)], 4)


def test_an_erased_individual_leaves_no_name_or_tag_and_keeps_every_result(api):
    cup = builders.individual_event(3)
    entry = {"name": "La Zurda", "players": ["Marisol Quiroga"], "tags": ["deaf"], "club": "Sur"}
    player = cup.teams.get(pk=api.post(T + "teams/", entry, format="json").json()["id"]).lineup[0]
    builders.play_round(builders.seated_round(cup, (1, 4, 2, 3)))
    erase_player(cup.pk, player.pk, director())
    archive = write_file(cup.pk, "archive.json").decode()
    assert [word for word in ("Zurda", "Marisol", "Quiroga", "deaf") if word in archive] == []
    assert figures_of(cup)["Player 4.1"] == (1, 100, 200)


@pytest.fixture
def archive():
    cup = builders.individual_event(9, club_best=2, bye="rest")
    builders.play_round(builders.seated_round(cup, (1, 3, 2, 4), (5, 7, 6, 8), (9,)))
    second = builders.seated_round(cup, (1, 2, 3, 9), (5, 6, 7, 8), (4,))
    for number in 2, 3:
        withdraw_team(cup.pk, ids_of(cup)[number], director())
    builders.play_round(second)
    return cup, json.loads(write_file(cup.pk, "archive.json"))


def test_an_archive_brings_back_the_tables_the_rests_and_the_figures(archive):
    cup, document = archive
    copy = import_archive(json.dumps(document).encode(), slug="copy")
    assert (copy.partners, copy.club_best) == ("changing", 2)
    assert seats_of(copy, 2) == [(5, 6, 7, 8), (1,), (4,), (9,)]
    assert figures_of(copy) == figures_of(cup)
    assert is_sound(copy)


def test_an_archive_whose_entrants_do_not_fit_is_refused(archive):
    def damaged(change):
        document = json.loads(json.dumps(archive[1]))
        change(document)
        with pytest.raises(Refusal, match=r"\$\.") as refusal:
            import_archive(json.dumps(document).encode(), slug="copy")
        return refusal.value.message

    assert "four players" in damaged(lambda d: d["rounds"][0]["matches"][0].pop("away_partner"))
    assert "one player" in damaged(lambda d: d["teams"][8]["players"].append({"number": 2, "position": 2, "name": "X"}))
    assert "Partners are fixed" in damaged(lambda d: d["tournament"].pop("partners"))
    assert "fixed partners" in damaged(lambda d: d["tournament"].update(system="knockout"))
    assert Tournament.objects.count() == 1
