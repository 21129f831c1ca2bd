import json
from pathlib import Path

import pytest
from django.apps import apps

from common.refusals import Conflict
from desk.erasure.erasing import erase_player
from desk.erasure.mentions import Mentions, words_of
from desk.setup.finishing import finish_tournament
from desk.setup.tournaments import create_tournament
from desk.teams.entering import add_team, change_team, remove_team
from gameplay.alerts import call_director, keep_refused
from gameplay.penalties import PenaltyEntry, give_penalty
from tests import builders
from tests.desk.setup.forms import send
from tests.server.client import Client
from tournaments.actors import Actor, ActorKind
from tournaments.models import Announcement, Match, Player
from tournaments.names import without_accents
from tournaments.team_entries import PlayerEntry, TeamEntry

pytestmark = pytest.mark.django_db
CUP = "/api/v1/tournaments/cup/"


def team(cup, name, *players):
    return add_team(cup.pk, TeamEntry(name, [PlayerEntry(player) for player in players]), builders.director())


def whole_database():
    rows = [list(model.objects.values()) for model in apps.get_models()]
    return without_accents(json.dumps(rows, default=str, ensure_ascii=False))


@pytest.fixture
def zoila():
    """Her name stands in every place where it can."""
    cup, by, table = builders.tournament(0, pairs_per_team=1), builders.director(), Actor(ActorKind.TABLE, 1)
    remove_team(cup.pk, team(cup, "Quiñones / Nadie").pk, by)
    pair = team(cup, "Quinonez / Gil", "Zoila Quinonez", "Beto Gil")
    corrected = [PlayerEntry("Zoila Quiñones", "RD-4471", ["veteranas"]), PlayerEntry("Beto Gil")]
    change_team(cup.pk, pair.pk, TeamEntry("Quiñones / Gil", corrected), by)
    team(cup, "Duros", "Carla Mena", "Dani Soto")
    (game,) = builders.games_of(builders.next_round(cup))
    give_penalty(game.pk, PenaltyEntry("home", 40, "ZOILA signalled", card="yellow", seat=0), by)
    call_director(cup.pk, table, game_id=game.pk, table=1, note="quinones is unwell")
    sent = {"kind": "penalty", "against": "home", "points": 40, "reason": "Quiñones again"}
    keep_refused(cup.pk, table, sent, Conflict("Too late"), key="k", game_id=game.pk, table=1)
    builders.result(game, 200, 90)
    Announcement.objects.create(tournament=cup, text="La Zeta, licence RD-4471: come to the desk")
    Match.objects.update(venue="Casa de Zoila Quiñones")
    cup.uploads.create(kind="roster", data=b"Duros,Zoila")
    finish_tournament(cup.pk, by)
    return Player.objects.get(licence="RD-4471")


def test_no_trace_of_the_player_is_left_and_the_results_stay(api, zoila):
    figures = [row | {"name": ""} for row in api.get(CUP + "standings/").json()]
    answer = api.post(f"{CUP}erasure/{zoila.pk}/", {"also": ["la zeta"]}).json()
    assert (answer["name"], answer["team_name"]) == ("Player 2.1", "Player 2.1 / Gil")
    assert answer["texts"]["ZOILA signalled"] == "Player 2.1 signalled"
    left = whole_database()
    assert [trace for trace in ("zoila", "quinone", "u00f1", "rd-4471", "veteranas", "zeta") if trace in left] == []
    assert "beto gil" in left
    assert [row | {"name": ""} for row in api.get(CUP + "standings/").json()] == figures


def test_a_dry_run_stores_nothing_and_erasing_twice_does_no_harm(api, zoila):
    before = whole_database()
    tried = api.post(f"{CUP}erasure/{zoila.pk}/", {"dry_run": True}).json()
    assert whole_database() == before
    assert api.post(f"{CUP}erasure/{zoila.pk}/").json() == tried
    assert api.post(f"{CUP}erasure/{zoila.pk}/").json() == tried | {"texts": {}}


def test_the_page_erases_only_what_it_has_shown(desk, zoila):
    assert desk.get("/desk/cup/settings/erase/?name=ZOILA quin").context["players"] == [zoila]
    page = desk.get(f"/desk/cup/settings/erase/{zoila.pk}/")
    assert "Player 2.1 / Gil" in page.text
    again = send(desk, page, also="La Zeta")
    assert "La Zeta, licence" in again.text
    assert "zoila" in whole_database()
    assert send(desk, again, also="La Zeta").status_code == 302
    assert "zoila" not in whole_database()


def test_namesakes_and_places_are_spared():
    cup = builders.tournament(0)
    north = team(cup, "Santiago Norte", "Santiago Gil")
    team(cup, "Los Gil", "Santiago Gil Soto")
    Announcement.objects.create(tournament=cup, text="Santiago Gil Soto, Los Gil, Santiago and Santiago Gil")
    erase_player(cup.pk, north.players.get().pk, builders.director())
    assert Announcement.objects.get().text == "Santiago Gil Soto, Los Gil, Santiago and Player 1.1"
    assert list(cup.teams.values_list("name", flat=True)) == ["Santiago Norte", "Los Gil"]
    assert Player.objects.filter(name="Santiago Gil Soto").exists()


def test_a_player_of_another_tournament_is_not_found(api):
    builders.tournament(0)
    other = builders.tournament(1, slug="other")
    assert api.post(f"{CUP}erasure/{other.teams.get().players.first().pk}/").status_code == 404


@pytest.mark.parametrize(
    ("name", "text", "cleaned"),
    [
        ("Łukasz O'Neill", "lukasz  o’neill left", "X left"),
        ("Ana", "Ana, Mariana and mañana", "X, Mariana and mañana"),
        ("=1+1", "a 1+1 b", "a X b"),
        ("???", "???", "???"),
    ],
)
def test_a_name_is_found_as_whole_words_however_it_is_typed(name, text, cleaned):
    assert Mentions.of([words_of(name)], []).replaced(text, "X") == cleaned


def test_a_search_by_a_number_that_no_team_can_have_is_no_failure(desk):
    builders.tournament(1)
    assert desk.get(f"/desk/cup/settings/erase/?team={2**63}").status_code == 200


def test_it_says_where_the_name_still_stands(api, zoila, settings, tmp_path):
    settings.HOME = tmp_path
    (tmp_path / "backups").mkdir()
    for name, content in ("old.sqlite3", "\0Zoila Quiñones\0"), ("older.sqlite3", "Beto Gil"), ("empty", ""):
        (tmp_path / "backups" / name).write_text(content, encoding="utf-8")
    team(builders.tournament(0, slug="copa", name="Copa Zoila Quinones"), "Sol", "ZOILA QUIÑONES")
    private = create_tournament({"name": "Memorial Zoila Quiñones", "public": False}, builders.director("Otra"))
    add_team(private.pk, TeamEntry("Mar", [PlayerEntry("Zoila Quiñones")]), builders.director("Otra"))

    for dry_run in True, False:
        assert api.post(f"{CUP}erasure/{zoila.pk}/", {"dry_run": dry_run}).json()["still_stands"] == [
            "The name or the address of the tournament “Copa Zoila Quinones”.",
            "A player of Sol, in “Copa Zoila Quinones”.",
            f"The file {Path('backups', 'old.sqlite3')}.",
        ]


def test_no_file_of_a_running_database_holds_the_name_afterwards(installation):
    installation.serve()
    site = Client(installation.port, installation.run("token", "Marta").stdout.strip())
    site.api("tournaments/", {"slug": "cup", "name": "Cup"})
    site.api("tournaments/cup/teams/", {"name": "Sol", "players": ["Zoila Quiñones", "Beto Gil"]})

    def holders():
        return [path.name for path in installation.home.glob("*.sqlite3*") if b"Zoila" in path.read_bytes()]

    assert holders() == ["capicua.sqlite3-wal"]
    site.api(f"tournaments/cup/erasure/{site.api('tournaments/cup/erasure/')[0]['id']}/", {})
    assert holders() == []
