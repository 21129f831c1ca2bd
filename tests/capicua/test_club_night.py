"""A director who wants one night, or one match, meets nothing that is there for longer events."""

import re

import pytest

from tests import builders
from tests.scoring.reading import words
from tests.seasons.rosters import season_of

pytestmark = pytest.mark.any_database

LONGER_EVENTS = re.compile(r"\b(liga|jornada|temporada|espejo|sitio web|compañeros)", re.IGNORECASE)


def in_sight(client, address):
    """A closed fold shows only its summary. Folds inside it are taken out first."""
    response = client.get(address, headers={"accept-language": "es"}, follow=True)
    assert response.status_code == 200, address
    innermost = re.compile(r"<details([^>]*)>\s*<summary>(.*?)</summary>((?:(?!<details).)*?)</details>", re.DOTALL)
    html = re.sub(r"<script.*?</script>", "", response.text, flags=re.DOTALL)
    while fold := innermost.search(html):
        html = html.replace(fold[0], "" if "hidden" in fold[1] else f"{fold[2]} {fold[3] * ('open' in fold[1])}")
    return words(html)


def test_the_way_to_printed_seating_names_no_league_season_or_mirror(desk):
    seen = [in_sight(desk, address) for address in ("/", "/new/")]
    cup = builders.tournament(5)
    seen += [in_sight(desk, address) for address in ("/", "/desk/cup/teams/", "/desk/cup/")]
    builders.next_round(cup)
    pages = "", "hall/rounds/1/seating/", "hall/", "files/", "settings/"
    seen += [in_sight(desk, f"/desk/cup/{page}") for page in pages]

    # The one word is the name of a starting point.
    assert [found for text in seen for found in LONGER_EVENTS.findall(text)] == ["Liga"]
    assert "Inscripciones" not in seen[-1]


def test_a_first_season_is_found_in_a_fold_and_then_stays_in_sight(desk):
    assert 'href="/seasons/"' in desk.get("/").text
    season_of()
    assert "Temporadas" in in_sight(desk, "/")


def test_individuals_are_asked_how_partners_change_and_sign_up_is_offered_until_round_one(desk):
    builders.tournament(2)
    assert "Compañeros" in in_sight(desk, "/new/?start=individual")
    assert "Inscripciones" in in_sight(desk, "/desk/cup/settings/")


def test_no_print_of_a_single_match_names_a_round(desk):
    cup = builders.tournament(2, single_match=True)
    builders.result(builders.games_of(builders.next_round(cup))[0], 200, 90)

    prints = [f"hall/rounds/1/{name}/" for name in ("seating", "names", "sheets", "filled", "matches")]
    for page in "", "rounds/1/grid/", "hall/", "hall/standings/", *prints:
        assert re.findall(r"ronda \d", in_sight(desk, f"/desk/cup/{page}").lower()) == [], page
    assert "/t/cup/share/" in desk.get("/desk/cup/", follow=True).text
