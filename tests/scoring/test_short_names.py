from itertools import product

import pytest

from scoring.short_names import ShortNames
from tests import builders
from tests.scoring.reading import text_of

CLUB = "Club Social y Deportivo"


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Los Tigres", "Las Águilas"], ["Los Tigres", "Las Águilas"]),
        ([f"{CLUB} Norte", f"{CLUB} Sur"], ["…y Deportivo Norte", "…y Deportivo Sur"]),
        (["Club Norte de Santo Domingo", "Club Sur de Santo Domingo"], ["Club Norte de Santo…", "Club Sur de Santo…"]),
        ([CLUB, f"{CLUB} B"], ["Club Social y…", "…y Deportivo B"]),
        (["Trancadoresdelbarriobajo1", "Trancadoresdelbarriobajo2"], ["Trancadore…rriobajo1", "Trancadore…rriobajo2"]),
    ],
)
def test_what_tells_a_name_apart_is_kept(names, short):
    assert [ShortNames(names).fit(name, 20) for name in names] == short


@pytest.mark.parametrize("letters", range(17, 60, 6))
def test_names_that_part_in_several_places_fit_and_stay_apart(letters):
    names = [f"{CLUB} {side} de Santo Domingo {team}" for side, team in product(["Norte", "Sur"], "ABC")]
    short = {ShortNames(names).fit(name, letters) for name in names}
    assert len(short) == 6
    assert max(map(len, short)) <= letters


def test_the_bracket_and_the_projector_keep_it(db, client):
    cup = builders.tournament(2, system="knockout")
    for team, town in zip(cup.teams.all(), ["Norte", "Sur"], strict=True):
        cup.teams.filter(pk=team.pk).update(name=f"{CLUB} Los Caballeros del {town}")
    builders.next_round(cup)
    for page in "bracket", "screen":
        assert "…Los Caballeros del Norte" in text_of(client, f"/t/cup/{page}/")
