import pytest
from django.db.models import F

from tests import builders
from tournaments.models import Player

TEAMS = "/api/v1/tournaments/cup/teams/"
SIX = ["Ana Gil", "Luis Peña", "Inés Muñoz", "Jose Nunez", "Marta Ruiz", "Óscar León"]


@pytest.fixture
def cup(db):
    return builders.tournament(teams=0)


@pytest.mark.parametrize("again", ["Peña Sur", "PEÑA SUR", "  Peña   Sur ", "Pen\u0303a Sur"])
def test_a_name_used_twice_is_refused_however_it_is_typed(api, cup, again):
    api.post(TEAMS, {"name": "Peña Sur", "players": SIX})
    answer = api.post(TEAMS, {"name": again, "players": SIX})

    assert answer.status_code == 400
    assert "already a team" in answer.json()["name"][0]
    assert (cup.teams.count(), Player.objects.count()) == (1, 6)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"name": " "}, "name"),
        ({"name": "x" * 201}, "name"),
        ({"name": "a\x07b"}, "name"),
        ({"name": "A", "players": ["Ana", "ana"]}, "players"),
        ({"name": "A", "players": ["Ana", "x" * 201]}, "players"),
        ({"name": "A", "players": [f"P{number}" for number in range(31)]}, "players"),
        ({"name": "A", "players": "Ana"}, "players"),
        ({"name": "A", "playres": ["Ana"]}, "playres"),
    ],
)
def test_a_faulty_team_is_refused_by_its_field_and_nothing_is_stored(api, cup, body, field):
    answer = api.post(TEAMS, body)

    assert answer.status_code == 400
    assert field in answer.json()
    assert (cup.teams.count(), Player.objects.count()) == (0, 0)


def test_a_short_team_is_marked_and_plays_with_unnamed_seats(api, cup):
    short = api.post(TEAMS, {"name": "Short", "players": SIX[:3]}).json()
    empty = api.post(TEAMS, {"name": "Empty"}).json()
    api.post("/api/v1/tournaments/cup/rounds/", {"number": 1, "matches": [[short["id"], empty["id"]]]})

    assert (short["short"], empty["short"]) == (True, True)
    first_rotation = builders.games_of(cup.round_set.get())[:3]
    assert [list(map(str, game.home_players)) for game in first_rotation] == [SIX[:2], SIX[2:3], []]


def test_a_corrected_spelling_keeps_the_player_and_another_name_does_not(api, cup):
    team = api.post(TEAMS, {"name": "A", "players": SIX}).json()["id"]
    Player.objects.update(licence=F("number"))
    before = dict(Player.objects.values_list("name", "pk"))
    api.patch(f"{TEAMS}{team}/", {"players": ["Ana Pérez", "Luisa Mena", SIX[2], "José Núñez", *SIX[4:]]})
    after = dict(Player.objects.values_list("name", "pk"))

    assert after["José Núñez"] == before["Jose Nunez"]
    assert not {after["Ana Pérez"], after["Luisa Mena"]} & set(before.values())


def test_a_new_lineup_plays_only_the_games_that_have_not_begun(api):
    played = builders.first_game()
    builders.hand(played, "home", 20)
    api.patch(f"{TEAMS}{played.match.home_id}/", {"players": SIX})

    at_table_one = [game for game in builders.games_of(played.match.round) if game.table == 1]
    assert [str(game.seat_0) for game in at_table_one] == ["T1 player 1", "Ana Gil", "Ana Gil"]


def test_only_a_team_that_has_not_been_paired_can_be_removed(api):
    cup = builders.tournament(3)
    first, _second, third = cup.teams.all()

    assert api.delete(f"{TEAMS}{third.pk}/").status_code == 204
    builders.next_round(cup)
    assert api.delete(f"{TEAMS}{first.pk}/").status_code == 409
    assert cup.teams.count() == 2


def test_a_refusal_on_the_page_keeps_what_was_typed(desk):
    builders.tournament(1)
    page = desk.post("/desk/cup/teams/", {"name": "t1", "players": "Łukasz O'Neill\n<b>Ana</b>"}).text

    assert "There is already a team called" in page
    assert "Łukasz O&#x27;Neill\n&lt;b&gt;Ana&lt;/b&gt;" in page


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("pairs", "players", "names"), [(1, "Ana\nLuis\nEva", ["Ana / Luis"]), (1, "", []), (3, "Ana", [])]
)
def test_only_a_pair_may_be_named_after_its_players(desk, pairs, players, names):
    cup = builders.tournament(0, pairs_per_team=pairs)
    desk.post("/desk/cup/teams/", {"name": "", "players": players})
    assert [team.name for team in cup.teams.all()] == names
