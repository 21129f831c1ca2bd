import re

import pytest

from gameplay.hands import undo_hand
from gameplay.seating import add_deciding_game
from tests.builders import director, first_game, games_of, hand, next_round, play_round, tournament
from tests.gameplay.hall import TABLE, fresh, win, won_by_home

pytestmark = pytest.mark.django_db


def press(desk, game, button, **fields):
    data = {button: "", **{f"{button}-{name}": value for name, value in fields.items()}}
    return desk.post(f"/desk/cup/games/{game.pk}/", data, follow=True).text


def test_a_penalty_is_on_the_sheet_and_only_the_desk_reads_its_reason(desk, client):
    game = first_game()
    hand(game, "away", 30, TABLE)
    penalty = {"key": "k", "against": "home", "points": 40, "card": "yellow", "reason": "Made signs"}
    page = press(desk, game, "penalty", **penalty, seat=1)
    assert "not of the pair at fault" in page
    assert "Made signs" in page
    assert "Made signs" in press(desk, game, "penalty", **penalty, seat=0)
    hand(game, "away", 5, TABLE)
    client.logout()
    page = client.get(game.get_absolute_url()).text
    sheet = page.partition('<table class="sheet">')[2]
    assert sheet.index("<b>35</b>") < sheet.index("Yellow card") < sheet.index("+40") < sheet.index(">75<")
    assert "Made signs" not in page + client.get(f"/api/v1/games/{game.pk}/").text


def test_the_history_has_every_version_with_who_and_why(desk, api):
    game = won_by_home(confirmation="desk")
    press(desk, game, "dispute", seen="210:0", reason="Hand 3 is contested")
    undo_hand(game.pk, 3, director(), "It was the next game's")
    hand(game, "home", 65, TABLE)
    assert "The score is now 205–0" in press(desk, game, "confirm", seen="210:0")
    assert "The game is confirmed" in press(desk, game, "confirm", seen="205:0", reason="Both agree")
    steps = api.get(f"/api/v1/games/{game.pk}/versions/").json()[2:]
    assert [(step["what"], step["by"].split(":")[0], step["reason"], step["replaced"]) for step in steps] == [
        ("Hand 3: 70–0", "table", "", True),
        ("Game disputed", "director", "Hand 3 is contested", False),
        ("Hand undone", "director", "It was the next game's", False),
        ("Hand 3: 65–0", "table", "", False),
        ("Game confirmed", "director", "Both agree", False),
    ]


def test_a_sheet_is_moved_by_table_rotation_and_sitting_and_its_sides_swapped(desk):
    games = games_of(next_round(tournament(4, tables=3)))
    game, other = win(games[0]), games[10]
    where = {"seen": "210:0", "round": 1, "table": 2, "rotation": 1}
    assert "several sittings" in press(desk, game, "swap", **where)
    press(desk, game, "swap", **where, sitting=2)
    press(desk, other, "sides", seen="210:0", reason="Sides")
    assert (fresh(game).state, fresh(other).score) == ("waiting", (0, 210))


def test_the_api_rules_on_a_game_as_the_page_does(api):
    game, other = games_of(next_round(tournament(2, confirmation="desk")))[:2]
    at = f"/api/v1/games/{win(game).pk}/"
    assert api.post(at + "dispute/", {}).json()["disputed"]
    assert api.post(at + "confirm/", {"score": [1, 2]}).status_code == 409
    assert api.post(at + "confirm/", {}).json()["state"] == "official"
    penalty = {"key": "k", "against": "home", "points": 40, "reason": "Signs"}
    answers = [api.post(at + "penalties/", penalty) for _time in range(2)]
    assert [(answer.status_code, answer.json()["score"]) for answer in answers] == [(201, [210, 40]), (200, [210, 40])]
    withdraw = f"{at}penalties/{answers[0].json()['penalties'][0]['id']}/"
    assert api.delete(withdraw).json()["code"] == "reason_needed"
    assert api.delete(withdraw + "?reason=Mistake").json()["penalties"] == []
    assert api.post(at + "swap-sides/", {"reason": "Sides"}).json()["score"] == [0, 210]
    assert api.post(at + "swap/", {"game": other.pk, "reason": "Table"}).json()["state"] == "waiting"
    seen = {"games": [{"id": win(game).pk, "score": [210, 0]}]}
    assert api.post("/api/v1/tournaments/cup/confirm/", seen).json() == {"confirmed": [game.pk]}


def test_a_sheet_of_pairs_that_met_out_of_turn_is_moved_by_their_names(desk):
    game = won_by_home()
    page = f"/desk/cup/games/{game.pk}/"
    # Away pairs move up a table, so the second comes to table 1 last.
    forms = desk.get(page).text.split("<form")
    (offered,) = (form for form in forms if "T1 player 1, T1 player 2<br>T2 player 3, T2 player 4" in form)
    sent = {"swap": "", **dict(re.findall(r'name="(swap-\w+)" value="([^"]*)"', offered))}
    assert "It is now on the sheet of: Round 1, table 1, rotation 3." in desk.post(page, sent, follow=True).text


def test_correcting_a_swiss_round_that_others_were_paired_from_says_that_they_stay(desk):
    cup = tournament(4, pairs_per_team=1, system="swiss", rounds=2)
    game = games_of(play_round(next_round(cup)))[0]

    def corrected(away):
        sent = {"save_result": "", "result-home": 200, "result-away": away, "result-reason": "Misread"}
        page = desk.post(f"/desk/cup/games/{game.pk}/", sent, follow=True).text
        assert fresh(game).score == (200, away)
        return page

    assert "already paired stay" not in corrected(53)
    next_round(cup)
    assert "already paired stay" in corrected(35)


@pytest.mark.parametrize(("pairs", "name"), [(1, "Round 1, table 1"), (3, "Round 1, table 1, rotation 1")])
def test_a_game_names_its_rotation_only_where_there_are_several(pairs, name):
    assert str(first_game(pairs_per_team=pairs)) == name


def test_where_there_is_one_rotation_a_sheet_is_moved_by_its_table_alone(desk):
    game = win(games_of(next_round(tournament(4, pairs_per_team=1)))[0])
    assert '<input type="hidden" name="swap-rotation" value="1">' in desk.get(f"/desk/cup/games/{game.pk}/").text

    add_deciding_game(game.match, director())
    assert '<input type="number" name="swap-rotation"' in desk.get(f"/desk/cup/games/{game.pk}/").text
