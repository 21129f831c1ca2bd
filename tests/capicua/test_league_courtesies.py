"""What a league's secretary and its players read, where a hall's words or figures would mislead them."""

import re

import polib
import pytest

from capicua.translations import LOCALE
from desk.rounds.publishing import publish_schedule
from desk.setup.starting_points import STARTING_POINTS
from desk.setup.tournaments import change_settings
from gameplay.match_results import enter_match_result
from tests import builders
from tests.scoring.reading import words
from tournaments.actors import Actor, ActorKind
from tournaments.league_words import DIALECTS

pytestmark = pytest.mark.any_database

SPANISH = {"accept-language": "es"}


@pytest.fixture
def cup(db):
    made = builders.tournament(4, **STARTING_POINTS["club_league"].settings)
    publish_schedule(made.pk, builders.director())
    return made


def phone_in(cup, number):
    for match in cup.round_set.get(number=number).matches.all():
        enter_match_result(cup.pk, match.pk, (6, 3), builders.director())


def shared(client, query=""):
    return client.get(f"/api/v1/tournaments/cup/share/{query}").json()


def test_a_league_is_la_liga_and_the_sentence_agrees_with_it():
    (dialect,) = (each for each in DIALECTS if each.language == "es")
    entries = polib.pofile(str(LOCALE / "es" / "LC_MESSAGES" / "django.po"))
    said = {each.msgid: dialect.reworded(each.msgid, each.msgstr) for each in entries}
    wrong = r"\b(el|del|al|este) torneo|(la|esta) liga( es| sea| está| fue| estar)? \w+(ado|ido|erto|ico)\b"
    assert said["Finish the tournament"] == "Terminar la liga"
    assert [text for text in said.values() if re.search(wrong, text, re.IGNORECASE)] == []


def test_the_first_calendar_does_not_ask_from_which_round(desk):
    builders.tournament(4, **STARTING_POINTS["club_league"].settings)
    page = desk.get("/desk/cup/calendar/")
    assert "From round" not in page.text
    assert '<input type="hidden" name="from_round" value="1"' in page.text


def test_a_captains_link_says_when_no_phone_can_open_it(desk, cup):
    page = f"/desk/cup/floor/links/{cup.teams.first().pk}/"
    assert "works only on this computer" in desk.get(page, headers={"host": "127.0.0.1"}).text
    assert "works only on this computer" not in desk.get(page).text


def test_a_match_leads_to_its_own_pads_and_the_log_names_no_table(desk, cup):
    game = builders.games_of(cup.round_set.get(number=1))[-1]
    page = desk.get(f"/desk/cup/rounds/matches/{game.match_id}/").text
    assert re.findall(r"/floor/tables/(\d+)/", page) == ["4", "5", "6"]

    builders.hand(game, "home", 40, Actor(ActorKind.TABLE, game.table))

    entries = words(desk.get("/desk/cup/log/").text.partition("</form>\n  </details>")[2])
    assert ("Phone at the table" in entries, "Table 6" in entries) == (True, False)


def test_a_shared_table_is_not_headed_by_a_round_that_nobody_has_played(client, cup):
    assert shared(client)["subtitle"] == "Round 1 of 6"
    phone_in(cup, 1)
    assert shared(client)["subtitle"] == "After round 1"
    builders.result(builders.games_of(cup.round_set.get(number=2))[0], 200, 90)
    assert shared(client)["subtitle"] == "Round 2 of 6"


def test_a_shared_link_leads_to_the_round_and_the_category_that_were_shared(client, cup, settings):
    settings.PUBLIC_URL = "https://liga.example"
    cup.teams.update(tags=["Damas"])
    change_settings(cup.pk, {"venue": "Moca"}, builders.director())
    phone_in(cup, 1)
    assert (
        shared(client, "?after_round=1&tag=Damas")["address"] == "https://liga.example/t/cup/?after_round=1&tag=Damas"
    )


def test_the_crosstable_counts_in_jornadas(client, cup):
    phone_in(cup, 1)
    assert set(re.findall(r">([RJ]1)<", client.get("/t/cup/crosstable/", headers=SPANISH).text)) == {"J1"}


def test_missing_points_are_told_of_only_where_they_would_have_counted(desk, cup):
    phone_in(cup, 1)
    builders.result(builders.games_of(cup.round_set.get(number=2))[0], 200, 90)
    tables = ["/t/cup/", "/t/cup/share/", "/t/cup/crosstable/", "/desk/cup/hall/standings/"]
    of_players = ["/t/cup/players/", "/desk/cup/hall/diplomas/?awarded=players"]

    def telling():
        return [address for address in tables + of_players if "given in games alone" in desk.get(address).text]

    change_settings(cup.pk, {"ranking": ["match_points", "game_difference"]}, builders.director())
    assert telling() == of_players
    change_settings(cup.pk, {"ranking": ["match_points", "difference"]}, builders.director())
    assert telling() == ["/t/cup/", "/t/cup/share/", "/desk/cup/hall/standings/", *of_players]
