import pytest

from gameplay.confirmation import dispute_game
from tests.builders import first_game, games_of, hand, next_round, result, tournament
from tests.gameplay.hall import AWAY, TABLE, fresh, won_by_home

pytestmark = pytest.mark.django_db

GRID = "/desk/cup/rounds/1/grid/"


def cells(game, home, away, shown=":"):
    return {f"home_{game.pk}": home, f"away_{game.pk}": away, f"shown_{game.pk}": shown}


def send(desk, game, *typed):
    return desk.post(f"{GRID}{game.pk}/", cells(game, *typed)).json()


@pytest.mark.parametrize(
    ("home", "away", "score", "shown"),
    [
        ("205", " 0", (205, 0), "205:0"),
        ("150*", "120", (150, 120), "150:120*"),
        ("-", "", (0, 200), "-:"),
        ("200", "-", (200, 0), ":-"),
        ("-", "-", (0, 0), "-:-"),
        ("2050+", "12", (2050, 12), "2050:12"),
    ],
)
def test_a_row_is_stored_once_however_often_it_is_sent(desk, home, away, score, shown):
    game = first_game()
    assert [send(desk, game, home, away)["shown"] for _time in range(2)] == [shown, shown]
    assert (fresh(game).score, fresh(game).state, game.final_scores.count()) == (score, "official", 1)


@pytest.mark.parametrize(
    ("home", "away", "fault"),
    [
        ("205", "", "both scores"),
        ("2o5", "10", "in figures"),
        ("-5", "200", "in figures"),
        ("150", "120", "add *"),
        ("200", "200", "level"),
        ("2050", "12", "add +"),
    ],
)
def test_a_row_that_cannot_be_says_why_and_keeps_what_was_typed(desk, home, away, fault):
    game = first_game()
    answer = send(desk, game, home, away)
    assert fault in answer["fault"]
    assert (answer["home"], answer["away"], fresh(game).state) == (home, away, "waiting")


def test_the_typist_corrects_and_empties_a_row_but_is_asked_about_anothers_score(desk):
    game = first_game()
    result(game, 200, 100)
    assert "200–100 has been entered meanwhile" in send(desk, game, "90", "210")["fault"]
    assert send(desk, game, "90", "210", "200:100")["shown"] == "90:210"
    assert send(desk, game, "", "", "90:210")["shown"] == ":"
    assert fresh(game).state == "waiting"


def test_paper_that_differs_from_the_pad_is_asked_about(desk):
    game = first_game()
    hand(game, "home", 30, TABLE)
    assert "The table has entered 30–0" in send(desk, game, "200", "90")["fault"]
    assert send(desk, game, "200", "90+")["shown"] == "200:90"


def test_paper_that_agrees_with_the_pad_confirms_its_hands(desk):
    game = won_by_home(confirmation="desk")
    send(desk, game, "210", "0")
    assert (fresh(game).state, game.final_scores.count()) == ("official", 0)


def test_the_grid_does_not_settle_a_dispute_in_passing(desk):
    game = won_by_home()
    dispute_game(game.pk, AWAY)
    assert "disputed" in send(desk, game, "200+", "90")["fault"]


def test_without_a_script_the_good_rows_are_saved_and_the_others_come_back(desk):
    good, bad, untouched = games_of(next_round(tournament(2)))[:3]
    result(untouched, 200, 1)
    page = desk.post(GRID, cells(good, "200", "90") | cells(bad, "177", "90") | cells(untouched, "", "")).text
    assert 'value="177"' in page
    assert page.count('data-state="fault"') == 1
    assert [fresh(game).score for game in (good, bad, untouched)] == [(200, 90), (0, 0), (200, 1)]
