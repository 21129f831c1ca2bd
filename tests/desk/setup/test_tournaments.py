import pytest

from tests import builders
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db
ALL = "/api/v1/tournaments/"
CUP = ALL + "cup/"


def test_a_tournament_is_made_with_any_setting(api):
    body = {"slug": "cup", "name": "Cup", "options": {"target": 300}, "system": "swiss", "rounds": 7}
    answer = api.post(ALL, body)
    assert answer.status_code == 201
    made = answer.json()
    assert (made["options"]["target"], made["options"]["count"], made["planned_rounds"]) == (300, "all", 7)
    assert api.get(CUP).json() == made


def test_a_slug_made_from_a_long_name_ends_with_a_whole_word(api):
    names = "Campeonato Nacional de Dominó Abierto por Equipos Copa Presidente", "a" * 70
    slugs = [api.post(ALL, {"name": name}).json()["slug"] for name in names]
    assert slugs == ["campeonato-nacional-de-domino-abierto-por-equipos", "a" * 50]


def test_slugs_made_from_one_name_differ(api):
    slugs = [api.post(ALL, {"name": name}).json()["slug"] for name in ("Copa Otoño", "copa otono", "多米诺")]
    assert slugs == ["copa-otono", "copa-otono-2", "tournament"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"name": " "}, "name"),
        ({"slug": "cup"}, "slug"),
        ({"slug": "a b"}, "slug"),
        ({"rules": "chess"}, "rules"),
        ({"options": {"targett": 1}}, "options"),
        ({"options": {"target": 10_001}}, "options"),
        ({"sistem": "swiss"}, "sistem"),
        ({"system": "swiss"}, "rounds"),
        ({"rounds": 101}, "rounds"),
        ({"system": "knockout", "groups": 2}, "groups"),
        ({"system": "knockout", "playoff": 4}, "playoff"),
        ({"playoff": 1}, "playoff"),
        ({"pairs_per_team": 7}, "pairs_per_team"),
        ({"tables": 2}, "tables"),
        ({"match_points": [1, 2, 0]}, "match_points"),
        ({"walkover_score": [0, 100]}, "walkover_score"),
        ({"stop_when_decided": True}, "stop_when_decided"),
        ({"ranking": ["points", "points"]}, "ranking"),
        ({"ranking": []}, "ranking"),
        ({"time_zone": "Mars/Olympus"}, "time_zone"),
        ({"with_teams": True}, "copy_of"),
        ({"copy_of": "cup", "start": "club_league"}, "start"),
    ],
)
def test_a_faulty_setting_is_refused_by_its_name(api, body, field):
    builders.tournament(0)
    answer = api.post(ALL, {"name": "Other", **body})
    assert (answer.status_code, field in answer.json()) == (400, True)
    assert Tournament.objects.count() == 1


def test_options_change_one_by_one_and_a_new_preset_replaces_them_all(api):
    builders.tournament(0, options={"capicua": 30})
    options = api.patch(CUP, {"options": {"highest": 9}}).json()["options"]
    assert (options["capicua"], options["tiles"]) == (30, 10)
    options = api.patch(CUP, {"rules": "latino"}).json()["options"]
    assert (options["capicua"], options["tiles"], options["target"]) == (0, 7, 100)


def test_what_was_read_can_be_sent_back_and_logs_nothing(api):
    cup = builders.tournament(0, rules="quinientos")
    assert api.patch(CUP, api.get(CUP).json()).status_code == 200
    assert cup.log.count() == 1


def test_a_copy_keeps_overrides_unless_it_names_other_rules(api):
    builders.tournament(2, options={"capicua": 30})
    copy = {"name": "Copy", "copy_of": "cup"}
    options = api.post(ALL, copy | {"options": {"highest": 9}, "with_teams": True}).json()["options"]
    assert (options["capicua"], options["tiles"]) == (30, 10)
    assert [team["name"] for team in api.get(ALL + "copy/teams/").json()] == ["T1", "T2"]
    assert api.post(ALL, copy | {"rules": "latino"}).json()["options"]["capicua"] == 0


def test_only_its_directors_change_a_tournament_or_see_a_private_one(api, client):
    builders.tournament(0)
    other = builders.api_as("Otro")
    assert (client.get(CUP).status_code, client.post(ALL).status_code) == (200, 401)
    for call in ("dry-run/", "finish/", "reopen/", "invitations/", "erasure/1/"):
        assert other.post(CUP + call).status_code == 403
    for call in ("log/", "people/", "invitations/", "erasure/", "finish/"):
        assert other.get(CUP + call).status_code == 403
    assert other.patch(CUP, {"name": "Mine"}).status_code == other.delete(CUP + "?confirm=cup").status_code == 403
    api.patch(CUP, {"public": False})
    assert (other.get(CUP).status_code, other.get(ALL).json()) == (404, [])
