"""Where each entry is one pair and each match one game, nothing speaks of teams or of rotations."""

import re

import pytest

from desk.teams.entering import add_team
from tests import builders
from tests.desk.paper.reading import rows_of
from tests.scoring.events import public_addresses
from tests.scoring.reading import html_of, words
from tournaments.team_entries import PlayerEntry, TeamEntry

pytestmark = pytest.mark.django_db


def named_after_their_players():
    cup = builders.tournament(0, system="knockout", pairs_per_team=1)
    for names in ("Ana", "Luis"), ("Eva", "Juan"):
        add_team(cup.pk, TeamEntry(" / ".join(names), [PlayerEntry(name) for name in names]), builders.director())
    return cup


def test_no_page_on_the_way_speaks_of_teams_or_rotations(desk):
    def strays(*addresses):
        pages = {address: words(html_of(desk, address)) for address in addresses}
        found = {
            address: re.findall(r".{0,30}(?:[Ee]quipo|[Rr]otación|\(1\))", text) for address, text in pages.items()
        }
        return {address: phrases for address, phrases in found.items() if phrases}

    desk.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    cup = named_after_their_players()
    assert strays("/desk/cup/", "/desk/cup/teams/", "/t/cup/") == {}
    [game] = builders.games_of(builders.next_round(cup))
    of_the_desk = ["rounds/1/", "rounds/1/grid/", f"teams/{game.match.home_id}/", f"games/{game.pk}/", "floor/"]
    of_the_desk += ["hall/", "hall/standings/", *(f"hall/rounds/1/{page}/" for page in ("seating", "names", "sheets"))]
    public = [page for page in public_addresses(cup)[0] if "after_round" not in page]
    assert strays(*(f"/desk/cup/{page}" for page in of_the_desk), *public, "/t/cup/screen/") == {}


@pytest.mark.parametrize("awarded", ["teams", "members", "players"])
def test_a_diploma_names_each_player_once(desk, awarded):
    builders.play_round(builders.next_round(named_after_their_players()))
    page = html_of(desk, f"/desk/cup/hall/diplomas/?places=1&awarded={awarded}")
    assert (words(page).count("Ana"), words(page).count("Luis")) == (1, 1)


def test_the_seating_and_the_sheet_name_each_player_once_and_say_who_goes_through(desk):
    cup = named_after_their_players()
    add_team(cup.pk, TeamEntry("Sol", [PlayerEntry("Pío"), PlayerEntry("Paz")]), builders.director())
    assert "The bracket follows the order of entry" in html_of(desk, "/desk/cup/")
    [game] = builders.games_of(builders.next_round(cup))
    assert rows_of(html_of(desk, "/desk/cup/hall/rounds/1/seating/")) == [
        ["1", "Eva / Juan", "Sol"],
        ["", "", "Pío Paz"],
        ["—", "Ana / Luis", "Goes through"],
    ]
    assert "Hand Eva / Juan Sol Pío Paz Total" in words(html_of(desk, f"/desk/cup/games/{game.pk}/"))
