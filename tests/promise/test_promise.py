import pytest

from tests.promise.surface import breaches, released, today


@pytest.fixture(scope="module")
def now():
    return today()


def test_all_that_was_released_is_still_there(now):
    assert list(breaches(released(), now)) == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("POST /api/v1/games/*/hands/", "200 201 !>key >pips[]:int >end=block <hands[].score[]:int <winner:str|null"),
        ("GET /api/v1/tournaments/*/standings/", "?after_round:int <[].points_against:int"),
        ("page /t/*/screen/", ""),
        ("command standings", "!argument1 --format=csv"),
        ("command simulate", "--records --home=master"),
        ("variables", "CAPICUA_HOME DATABASE_URL REDIS_URL"),
        ("domino.Side", "HOME=home .other .of"),
        ("domino.DominoError", ".code .field is:ValueError"),
        ("domino.Game", "1:rules 2:score .winner"),
        ("domino.Hand.play", "1:play !play"),
    ],
)
def test_the_list_holds_what_the_manual_names(name, words):
    assert set(words.split()) <= released()[name]


def test_the_list_leaves_out_what_the_manual_does_not_offer():
    assert "page /t/*/screen/time/" not in released()
    assert all(word.startswith(".") for word in released()["domino.Hand"])


def test_taking_away_or_demanding_more_is_a_breach_and_adding_is_not():
    promised = {"POST a": {">name:str", "!>name", "<id:int"}, "GET b": set()}
    assert not list(
        breaches(promised, {"POST a": {">name:str", ">club.id:int", "!>club.id", "<id:int"}, "GET b": {"?q:str"}})
    )
    assert list(breaches(promised, {"POST a": {">name:str", "!>club", "<id:str"}})) == [
        "POST a lost <id:int",
        "POST a now needs >club",
        "GET b is gone",
    ]
