"""A director's work on the register, through the API."""

import pytest

from desk.teams.entering import change_team
from desk.teams.players import change_player
from seasons.register.gathering import register_of
from tests import builders
from tests.access.world import taken_back
from tests.seasons.rosters import enter, event, key, season_of, who_is_who
from tournaments.models import Player
from tournaments.team_entries import PlayerEntry, TeamEntry

YEAR = "/api/v1/seasons/year/"


@pytest.fixture
def year(db):
    return season_of(event("one", "Este: José Pérez, Ana Gil#7"), event("two", "Oeste: José Peres, Ana Gil"))


def asked(api, season=YEAR):
    return [
        (each["doubt"], *(one["name"] for one in each["members"])) for each in api.get(f"{season}questions/").json()
    ]


def decide(api, kind, member, other=None, **more):
    return api.post(f"{YEAR}decisions/", {"kind": kind, "member": member, "other": other, **more}).json()


def undo(api, decision):
    return api.delete(f"{YEAR}decisions/{decision['id']}/")


def rename(name, entry):
    player = Player.objects.get(name=name)
    change_player(player.team.tournament_id, player.team_id, player.pk, entry, builders.director())


def test_a_near_match_is_asked_about_joined_and_undone(api, year):
    before = who_is_who(year)
    assert before == [("Ana Gil", "Este", "Oeste"), ("José Peres", "Oeste"), ("José Pérez", "Este")]
    assert asked(api) == [("near", "José Peres", "José Pérez")]
    old_key = key(year, "José Peres")
    joined = decide(api, "joined", key(year, "José Pérez"), old_key)
    assert (who_is_who(year)[1:], asked(api)) == ([("José Pérez", "Este", "Oeste")], [])
    assert api.get(f"{YEAR}members/{old_key}/").json()["names"] == ["José Pérez", "José Peres"]
    api.patch(f"{YEAR}members/{old_key}/", {"club": "Sur"})
    assert undo(api, joined).status_code == 204
    assert (who_is_who(year), len(asked(api))) == (before, 1)
    assert api.get(f"{YEAR}members/{key(year, 'José Pérez')}/").json()["club"] == "Sur"


def test_later_players_and_corrections_flow_in_and_reading_writes_nothing(api, desk, year):
    enter(year.events.last().tournament, "Sur: Luz Paz, Eva Mora")
    rename("José Peres", PlayerEntry("Jose Perez"))
    with taken_back() as changed:
        members = api.get(f"{YEAR}members/").json()
        desk.get("/seasons/year/register/")
    assert [(each["name"], len(each["players"])) for each in members] == [
        ("Ana Gil", 2),
        ("Eva Mora", 1),
        ("José Pérez", 2),
        ("Luz Paz", 1),
    ]
    assert changed == []


def test_a_kept_register_follows_its_events(transactional_db):
    year = season_of(cup := event("one", "Este: Ana, Eva"))
    assert register_of(year) is register_of(year)
    enter(cup, "Sur: Luz, Paz")
    assert len(register_of(year).people) == 4


def test_a_decision_does_not_pass_to_someone_who_takes_the_players_place(api, year):
    decide(api, "joined", key(year, "José Pérez"), key(year, "José Peres"))
    rename("José Peres", PlayerEntry("Marta Ruiz"))
    assert who_is_who(year)[1:] == [("José Pérez", "Este"), ("Marta Ruiz", "Oeste")]


def test_a_decision_does_not_pass_to_a_namesake_with_another_licence(api):
    year = season_of(event("one", "Este: Ana Gil#7, Eva"), event("two", "Oeste: Anita Gil#7, Luz"))
    decide(api, "confirmed", key(year, "Ana Gil"))
    rename("Anita Gil", PlayerEntry("Anita Gil", "8"))
    assert who_is_who(year)[:2] == [("Ana Gil", "Este"), ("Anita Gil", "Oeste")]


def test_namesakes_who_are_given_two_licences_part_though_a_director_has_edited_them_as_one(api):
    year = season_of(event("one", "Este: Juan Díaz, Ana"), event("two", "Sur: Juan Díaz, Eva"))
    api.patch(f"{YEAR}members/{key(year, 'Juan Díaz')}/", {"tags": ["u21"]})
    for licence, player in enumerate(Player.objects.filter(name="Juan Díaz").order_by("pk"), 7):
        entry = PlayerEntry(player.name, str(licence))
        change_player(player.team.tournament_id, player.team_id, player.pk, entry, builders.director())
    assert asked(api) == [("two_licences", "Juan Díaz", "Juan Díaz")]
    with taken_back():
        api.post(f"{YEAR}members/1/erase/")
        assert ("Juan Díaz", "Sur") in who_is_who(year)
    api.patch(f"{YEAR}members/p{player.pk}/", {"club": "Mar"})
    juans = [person for person in register_of(year).people if person.name == "Juan Díaz"]
    assert [(each.licence, each.club, each.tags) for each in juans] == [("7", "Este", ("u21",)), ("8", "Mar", ())]


def test_namesakes_in_one_event_are_two_until_a_director_says(api):
    year = season_of(event("one", "Este: Juan Díaz, Ana", "Sur: Juan Díaz, Eva"))
    [question] = api.get(f"{YEAR}questions/").json()
    both = [each["id"] for each in question["members"]]
    apart = decide(api, "apart", *both)
    assert (question["doubt"], asked(api), decide(api, "joined", *both)["code"]) == ("namesakes", [], "two_people")
    undo(api, apart)
    decide(api, "joined", *both)
    assert (who_is_who(year)[2:], asked(api)) == ([("Juan Díaz", "Este", "Sur")], [])


def test_a_transfer_within_an_event_keeps_the_person(api):
    cup, by = event("one", "Este: Ana, Eva", "Sur: Luz, Paz, Typo"), builders.director()
    builders.play_round(builders.next_round(cup))
    for team, names in zip(cup.teams.all(), (["Eva", "Sol"], ["Luz", "Paz", "Ana"]), strict=True):
        change_team(cup.pk, team.pk, TeamEntry(players=[PlayerEntry(name, corrects=0) for name in names]), by)
    year = season_of(cup)
    assert [each[0] for each in who_is_who(year)] == ["Ana", "Eva", "Luz", "Paz", "Sol"]
    assert (api.get(f"{YEAR}members/").json()[0]["club"], asked(api)) == ("Sur", [("two_teams", "Ana")])
    decide(api, "confirmed", key(year, "Ana"))
    assert asked(api) == []


def test_one_name_is_parted_and_decisions_are_undone_from_the_last(api, year):
    before, second = who_is_who(year), Player.objects.filter(name="Ana Gil").last()
    parted = decide(api, "parted", key(year, "Ana Gil"), players=[second.pk])
    assert who_is_who(year)[:2] == [("Ana Gil", "Este"), ("Ana Gil", "Oeste")]
    assert [each[0] for each in asked(api)] == ["near"]
    api.patch(f"{YEAR}members/{parted['other']}/", {"name": "Ana Gil hija"})
    later = decide(api, "joined", parted["other"], key(year, "José Peres"))
    assert undo(api, parted).json()["code"] == "later_decision"
    undo(api, later), undo(api, parted)
    assert who_is_who(year) == before


def test_two_licences_are_never_joined_and_one_with_two_names_is_asked_about(api):
    year = season_of(event("one", "Este: Ana#1, Eva Mora#3"), event("two", "Sur: Ana#2, Luis Paz#3"))
    assert asked(api) == [("two_names", "Eva Mora"), ("two_licences", "Ana", "Ana")]
    both = [person.key for person in register_of(year).people if person.name == "Ana"]
    assert decide(api, "joined", *both)["code"] == "two_licences"


def test_typed_details_override_the_events_until_they_are_reset(api, year):
    jose, ana = (f"{YEAR}members/{key(year, name)}/" for name in ("José Pérez", "Ana Gil"))
    assert api.patch(ana, {"licence": "8"}).json()["code"] == "licence_of_event"
    assert api.patch(jose, {"licence": "7"}).json()["code"] == "licence_taken"
    changed = api.patch(jose, {"name": "Pepe", "licence": "9", "club": "", "tags": ["Senior"]}).json()
    assert [changed[each] for each in ("name", "licence", "club", "tags")] == ["Pepe", "9", "", ["senior"]]
    api.post(f"{jose}reset/")
    assert [api.get(jose).json()[each] for each in ("name", "club")] == ["José Pérez", "Este"]


def test_a_new_season_starts_with_the_old_ones_people_spellings_and_scoring(api, year):
    decide(api, "joined", key(year, "José Pérez"), key(year, "José Peres"))
    decide(api, "parted", key(year, "Ana Gil"), players=[Player.objects.filter(name="Ana Gil").last().pk])
    api.patch(YEAR, {"win_points": 2})
    made = api.post("/api/v1/seasons/", {"name": "Next", "start_from": "year"}).json()
    assert (made["win_points"], made["tournaments"], asked(api, "/api/v1/seasons/next/")) == (2, [], [])
    event("three", "Norte: José Peres, Anita#7")
    api.put("/api/v1/seasons/next/tournaments/three/")
    members = api.get("/api/v1/seasons/next/members/").json()
    assert sorted((each["name"], each["licence"], each["club"], len(each["players"])) for each in members) == [
        ("Ana Gil", "", "Oeste", 0),
        ("Ana Gil", "7", "Norte", 1),
        ("José Pérez", "", "Norte", 1),
    ]
    assert builders.api_as("Rival").post("/api/v1/seasons/", {"name": "X", "start_from": "year"}).status_code == 400


def test_next_year_takes_no_club_or_tag_from_a_private_event(db):
    events = event("open", "Este: Ana Gil, Luz"), event("closed", "Secreto: Ana Gil, Eva", public=False)
    Player.objects.filter(team__tournament=events[1]).update(tags=["Secret"])
    people = register_of(season_of(name="Next", earlier=season_of(*events))).people
    details = [(person.name, person.club, person.tags) for person in people]
    assert details == [("Ana Gil", "Este", ()), ("Luz", "Este", ()), ("Eva", "", ())]
