"""A league says jornada, puntos for its table and tantos for its games, and nothing of a hall's tables."""

import re

import polib
import pytest
from django.urls import reverse
from django.utils import translation

from capicua.translations import LOCALE
from desk.rounds.publishing import draft_round, publish_schedule, take_back_round
from desk.setup.finishing import finish_tournament
from desk.setup.starting_points import STARTING_POINTS
from desk.setup.tournaments import change_settings
from desk.teams.entering import change_team
from files.reading import read_sheets
from files.reading.own_words import SHEET_HEADINGS, own_headings
from files.sheets.importing import store_sheets
from gameplay.confirmation import dispute_game
from tests import builders
from tests.desk.setup.forms import send
from tests.gameplay.hall import refused
from tests.scoring.reading import rows_of, words
from tests.walking import walk
from tournaments.actors import Actor, ActorKind
from tournaments.league_words import DIALECTS
from tournaments.models import Table
from tournaments.team_entries import TeamEntry

OF_A_HALL = re.compile(
    r"\brondas?\b|puntos de encuentro|P\.Enc|\bmesas? \d|dónde me siento|la ubicación", re.IGNORECASE
)
# A pad belongs to a table, so the pages with their codes still name one.
FOR_PADS = ("desk_table", "paper_cards")
SPANISH = {"accept-language": "es"}


def league(teams=4, **settings):
    return builders.tournament(teams, **{**STARTING_POINTS["club_league"].settings, **settings})


def in_spanish(client, address):
    return words(client.get(address, headers=SPANISH).text)


def drafted():
    draft_round(league().pk, 1, builders.director())
    return {"desk", "desk_team", "desk_settings"}


def in_play():
    cup = league(5, system="round_robin", confirmation="opponents")
    publish_schedule(cup.pk, builders.director())
    builders.play_round(cup.round_set.get(number=1))
    begun, disputed, *_others = builders.games_of(cup.round_set.get(number=2))
    builders.hand(begun, "home", 40)
    builders.result(disputed, 200, 20, Actor(ActorKind.TEAM, disputed.match.home.number))
    dispute_game(disputed.pk, Actor(ActorKind.TEAM, disputed.match.away.number), "Eran 120")
    public = {"team", "why", "totals", "screen", "calendar", "team_link", "team_link_result"}
    return public | {"paper_match_sheets", "paper_calendar", "desk_log", "desk_game", "desk_grid", "desk_suspensions"}


def finished():
    cup = league(2, system="round_robin")
    builders.play_round(builders.next_round(cup))
    finish_tournament(cup.pk, builders.director())
    return {"paper_diplomas", "records"}


@pytest.mark.parametrize("event", [drafted, in_play, finished])
@pytest.mark.any_database
def test_no_page_of_a_league_speaks_of_a_hall(desk, event):
    must_be_reached = event()

    read, faults = walk(desk, OF_A_HALL)

    faults = [fault for fault in faults if not fault.startswith(FOR_PADS)]
    assert not faults, "\n".join(faults)
    assert must_be_reached - read == set()


@pytest.mark.parametrize(
    ("language", "english", "said"),
    [
        ("es", "Round %(number)s", "Jornada %(number)s"),
        ("es", "Match points", "Puntos"),
        ("es", "Points", "Tantos"),
        ("es", "Point difference", "Diferencia de tantos"),
        ("es", "Every ten pips make one point.", "Cada diez tantos valen un punto."),
        ("en", "Match points", "Points"),
        ("en", "A hand of %(points)s points is rare. Is it right?", "A hand of %(points)s pips is rare. Is it right?"),
        ("pl", "Round %(number)s", "Kolejka %(number)s"),
        ("pl", "Points", "Małe punkty"),
    ],
)
def test_a_sentence_in_a_leagues_words(language, english, said):
    with translation.override(f"{language}-x-liga"):
        assert translation.gettext(english) == said


@pytest.mark.parametrize(("language", "left_over"), [("es", r"(?<!pasa de )\bronda|puntos? de enc"), ("pl", r"\brund")])
def test_no_sentence_of_the_catalogue_keeps_a_tournaments_word(language, left_over):
    (dialect,) = (each for each in DIALECTS if each.language == language)
    entries = polib.pofile(str(LOCALE / language / "LC_MESSAGES" / "django.po"))
    said = [
        dialect.reworded(each.msgid, text) for each in entries for text in (each.msgstr, *each.msgstr_plural.values())
    ]
    assert [text for text in said if re.search(left_over, text, re.IGNORECASE)] == []


@pytest.mark.parametrize("dialect", DIALECTS, ids=lambda dialect: dialect.code)
def test_the_headings_of_a_leagues_workbook_are_read_back_as_they_were_meant(dialect):
    with translation.override(dialect.code):
        written = {name: str(label).casefold().replace("’", "'") for name, label in SHEET_HEADINGS.items()}
    assert {name: own_headings()[heading] for name, heading in written.items()} == {name: name for name in written}


@pytest.mark.parametrize("language", ["en", "es", "pl"])
def test_a_leagues_games_come_back_from_their_file(desk, language):
    builders.result(builders.games_of(builders.next_round(league(2)))[0], 207, 150)
    address = reverse("desk_download", args=["cup", "games.csv"])
    written = desk.get(address, headers={"accept-language": language}).content
    other = league(2, slug="other")

    store_sheets(other.pk, read_sheets(written), builders.director())

    assert builders.games_of(other.round_set.get())[0].score == (207, 150)


def test_the_table_has_the_points_first_and_no_pips(client, db):
    cup = league(2)
    builders.play_round(builders.next_round(cup))
    change_team(cup.pk, cup.teams.first().pk, TeamEntry("Peña de Ronda"), builders.director())

    page = client.get("/t/cup/", headers=SPANISH)

    assert re.findall(r"<abbr[^>]*>(.*?)</abbr>", page.text) == ["Pts", "J", "G", "E", "P", "F", "C", "DP"]
    assert re.sub(r"\s+", " ", str(rows_of(client, "/t/cup/"))).count("3 1 1 0 0 9 0 9") == 1
    assert "Peña de Ronda" in page.text
    assert ('<html lang="es">' in page.text, page.headers["Content-Language"]) == (True, "es")
    assert "1 Peña de Ronda 3 1 9" in words(client.get("/t/cup/screen/", headers=SPANISH).text)


def test_the_words_follow_the_setting_and_stay_with_their_event(client, db):
    cup = league(2, league=False)
    builders.next_round(cup)
    assert "Ronda 1 de 2" in in_spanish(client, "/t/cup/")

    change_settings(cup.pk, {"league": True}, builders.director())

    assert "Jornada 1 de 2" in in_spanish(client, "/t/cup/")
    assert translation.get_language() == "es"
    assert "Liga · 2 equipos · Jornada 1" in in_spanish(client, "/")


def test_refusals_and_previews_name_a_match_and_no_table(desk):
    cup = league(2)
    game = builders.games_of(builders.next_round(cup))[4]
    builders.hand(game, "home", 120)

    with refused("has_results") as refusal:
        take_back_round(cup.pk, 1, builders.director())
    preview = send(desk, desk.get("/desk/cup/settings/"), target="100")

    assert "T1 – T2" in str(refusal.value)
    assert "Round 1, T1 – T2, game 5" in words(preview.text)


def test_the_api_and_the_pad_speak_as_a_league_too(client, db):
    builders.next_round(league(2))
    code = Table.objects.first().code

    api = builders.api_as(builders.DIRECTOR)
    refusal = api.post("/api/v1/tournaments/cup/rounds/", {"number": 9}, "json", headers=SPANISH)
    assert "jornada" in refusal.text
    setup = client.get(f"/p/{code}/", headers=SPANISH).context["setup"]
    state = client.get(setup["api"], headers=SPANISH).json()
    assert (state["league"], state["shell"]) == (True, setup["shell"])
    assert (setup["texts"]["round"], setup["league_texts"]["round"]) == ("Ronda %(number)s", "Jornada %(number)s")
