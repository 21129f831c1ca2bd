import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from common.qr_codes import qr_svg
from desk.teams.entering import add_team, change_team
from gameplay.hands import HandEntry, record_hand
from gameplay.penalties import PenaltyEntry, give_penalty
from gameplay.results import ResultEntry, enter_result
from tests import builders
from tests.desk.paper.reading import rows_of
from tests.scoring.reading import words
from tournaments.accounts.credentials import director_named
from tournaments.models import Player, Team
from tournaments.team_entries import PlayerEntry, TeamEntry

HALL = "/desk/cup/hall/"
OF_THE_EVENT = ["", "cards/", "links/", "sheet/", "standings/", "crosstable/", "diplomas/"]
OF_A_ROUND = [f"rounds/1/{page}/" for page in ("seating", "names", "sheets", "filled", "matches")]
PAGES = [*OF_THE_EVENT, *OF_A_ROUND, "diplomas/?awarded=members", "diplomas/?awarded=pairs"]


def paper(desk, page):
    answer = desk.get(HALL + page)
    assert answer.status_code == 200
    return answer.text.partition('<div class="paper"')[2]


def diplomas(desk, query=""):
    return [(each.place, each.winner) for each in desk.get(f"{HALL}diplomas/?{query}").context["diplomas"]]


def played_out(teams, **settings):
    cup = builders.tournament(teams, pairs_per_team=1, **settings)
    for _round in range(teams - 1):
        builders.play_round(builders.next_round(cup))
    return cup


def test_paper_is_for_the_tournaments_directors(db):
    builders.first_game()
    stranger = Client()
    stranger.force_login(director_named("Stranger"), backend="django.contrib.auth.backends.ModelBackend")
    assert {Client().get(HALL + page).status_code for page in PAGES} == {302}
    assert {stranger.get(HALL + page).status_code for page in PAGES} == {403}


def test_a_tournament_with_no_teams_has_every_page_but_a_rounds(desk):
    builders.tournament(0)
    assert {desk.get(HALL + page).status_code for page in OF_THE_EVENT} == {200}
    assert {desk.get(HALL + page).status_code for page in OF_A_ROUND} == {404}
    assert "Enter the teams first." in desk.get(HALL + "standings/").text


def test_queries_do_not_grow_with_the_teams(desk):
    def queries(teams, slug):
        builders.play_round(builders.next_round(builders.tournament(teams, slug=slug, pairs_per_team=1)))
        counts = {}
        for page in PAGES:
            with CaptureQueriesContext(connection) as made:
                assert desk.get(f"/desk/{slug}/hall/{page}").status_code == 200
            counts[page] = len(made)
        return counts

    assert queries(5, "few") == queries(11, "many")


def test_a_card_has_its_tables_code_and_a_slip_its_teams_link(desk):
    cup = builders.first_game().tournament
    code, other = cup.table_set.get(number=2).code, cup.table_set.get(number=3).code
    card = paper(desk, "cards/?tables=2")
    assert qr_svg(f"http://testserver/p/{code}/") in card
    assert f"http://testserver/p/ {code[:4]} {code[4:]}" in words(card)
    assert f"{other[:4]} {other[4:]}" not in card
    first, second = cup.teams.all()
    slip = paper(desk, f"links/?team={first.pk}")
    assert (first.link_key in slip, second.link_key in slip) == (True, False)
    assert "no-store" in desk.get(HALL + "cards/")["Cache-Control"]


def test_no_other_paper_carries_a_code_or_a_link(desk):
    cup = played_out(2)
    secrets = [cup.table_set.get().code, *cup.teams.values_list("link_key", flat=True)]
    everything = "".join(desk.get(HALL + page).text for page in PAGES if page not in ("cards/", "links/"))
    assert [secret for secret in secrets if secret in everything] == []


@pytest.mark.parametrize("page", ["cards/", "links/"])
def test_codes_warn_when_no_phone_could_open_them(desk, page):
    builders.first_game()
    assert "Phones cannot open" in desk.get(HALL + page, headers={"host": "127.0.0.1:8000"}).text
    assert "Phones cannot open" not in desk.get(HALL + page, headers={"host": "hall.test"}).text


def test_cards_made_before_round_one_keep_their_codes(desk, api):
    cup = builders.tournament(5)
    assert "6 tables have no card yet." in desk.get(HALL + "cards/").text
    assert desk.post(HALL + "cards/", follow=True).text.count("table-card") == 6
    codes = list(cup.table_set.values_list("number", "code"))
    builders.next_round(cup)
    assert list(cup.table_set.values_list("number", "code")) == codes
    builders.tournament(8, slug="tight", tables=4, pairs_per_team=2)
    laid = [api.post("/api/v1/tournaments/tight/tables/lay/").json() for _call in range(2)]
    assert laid == [{"added": [1, 2, 3, 4]}, {"added": []}]


@pytest.mark.parametrize(
    ("page", "told"),
    [
        ("cards/?tables=two", "“two” is no table"),
        ("rounds/1/sheets/?rotation=9", "Select a valid choice"),
        ("rounds/1/matches/?tables=99", "no game at these tables"),
        ("standings/?tag=nobody", "Select a valid choice"),
        ("diplomas/?places=0", "greater than or equal to 1"),
    ],
)
def test_a_choice_at_fault_says_so_and_prints_nothing(desk, page, told):
    builders.first_game()
    assert told in desk.get(HALL + page).text
    assert paper(desk, page) == ""


def test_seating_moves_the_away_pairs_up_one_table(desk):
    builders.first_game()
    assert rows_of(paper(desk, "rounds/1/seating/")) == [
        ["", "T1", "T2"],
        ["1", "1 T1 player 1 T1 player 2", "1 T2 player 1 T2 player 2", "1 › 2 › 3"],
        ["2", "2 T1 player 3 T1 player 4", "2 T2 player 3 T2 player 4", "2 › 3 › 1"],
        ["3", "3 T1 player 5 T1 player 6", "3 T2 player 5 T2 player 6", "3 › 1 › 2"],
    ]
    by_name = rows_of(paper(desk, "rounds/1/names/"))
    assert ["T2", "Tables 1–3", "T1"] in by_name
    assert ["T1 player 3", "2 › 2 › 2", "T1"] in by_name
    assert ["T2 player 3", "2 › 3 › 1", "T2"] in by_name


def test_names_are_in_alphabetical_order_and_a_bye_is_told(desk):
    cup = builders.tournament(0, pairs_per_team=1)
    for team, players in {"Zeta": ["Óscar", "ana"], "Águilas": ["Pilar", "Zoe"], "beta": ["Beto", "Ema"]}.items():
        add_team(cup.pk, TeamEntry(team, [PlayerEntry(name) for name in players]), builders.director())
    builders.next_round(cup)
    rows = rows_of(paper(desk, "rounds/1/names/"))
    assert [row[0] for row in rows] == ["Águilas", "beta", "Zeta", "ana", "Beto", "Ema", "Óscar", "Pilar", "Zoe"]
    assert [row[1] for row in rows].count("Bye") == 3


def test_a_filled_sheet_has_each_hand_and_penalty(desk):
    game = builders.first_game(pairs_per_team=1)
    record_hand(game.pk, HandEntry(1, {"end": "block", "pips": [30, 46]}), builders.director())
    give_penalty(game.pk, PenaltyEntry("home", 40, "Talking", card="yellow", seat=0), builders.director())
    builders.hand(game, "away", 25)
    assert rows_of(paper(desk, "rounds/1/filled/"))[:4] == [
        ["1", "×", "30", "76", "76", "46", "", "0"],
        ["Penalty", "Yellow card", "+40"],
        ["2", "", "", "", "76", "", "25", "65"],
        ["3", "", "", "", "", "", "", ""],
    ]
    assert "76" not in words(paper(desk, "rounds/1/sheets/"))


def test_a_sheet_asks_for_what_the_rules_need(desk):
    game = builders.first_game(pairs_per_team=1, rules="patio")
    told = {"end": "block", "pips": [4, 12, 9, 19], "last": 0, "bonuses": [{"kind": "pass_around", "side": "away"}]}
    record_hand(game.pk, HandEntry(1, told), builders.director())
    sheet = paper(desk, "rounds/1/filled/")
    assert "Pips left: A Pips left: C Pass around Pass on the opening Capicúa Points Total" in words(sheet)
    home, away = ["4", "9", "", "", "", "44", "44"], ["12", "19", "25", "", "", "25", "25"]
    assert rows_of(sheet)[0] == ["1", "×", "A", *home, *away]


def test_a_long_game_goes_on_to_a_second_sheet(desk):
    game = builders.first_game(pairs_per_team=1)
    for _hand in range(25):
        builders.hand(game, "home", 8)
    first, second = map(words, paper(desk, "rounds/1/filled/").split("<article")[1:])
    assert ("Score sheet 1/2" in first, "Result" in first) == (True, False)
    assert ("25 8 200 0 26" in second, "Result 200 0" in second) == (True, True)


def test_a_walkover_is_ticked(desk):
    enter_result(builders.first_game(pairs_per_team=1).pk, ResultEntry(absent="away"), builders.director())
    assert "Result 200 0 Absent: Home × Away" in words(paper(desk, "rounds/1/filled/"))


def test_a_match_sheet_has_its_totals_once_the_match_is_over(desk):
    round = builders.first_game().match.round
    assert rows_of(paper(desk, "rounds/1/matches/"))[-2:] == [["Home", "", "", ""], ["Away", "", "", ""]]
    builders.play_round(round)
    rows = rows_of(paper(desk, "rounds/1/matches/"))
    assert rows[-2:] == [["Home", "1800", "9", "2"], ["Away", "900", "0", "0"]]
    assert rows[4] == ["2", "pairs 1 · 3 200 – 100", "pairs 2 · 1 200 – 100", "pairs 3 · 2 200 – 100"]


def test_standings_and_the_crosstable_of_a_small_round_robin(desk):
    played_out(4)
    assert [row[:4] for row in rows_of(paper(desk, "standings/"))] == [
        ["1", "T1", "3", "600"],
        ["2", "T2", "3", "500"],
        ["3", "T3", "3", "400"],
        ["4", "T4", "3", "300"],
    ]
    assert {row[2] for row in rows_of(paper(desk, "standings/?after=1"))} == {"1"}
    assert rows_of(paper(desk, "crosstable/"))[1] == ["2", "T2", "100–200", "×", "200–100", "200–100", "500"]


def test_a_wide_crosstable_is_listed_by_round_with_every_match_twice(desk):
    played_out(14)
    rows = rows_of(paper(desk, "crosstable/"))
    best = [cell for row in rows if row[1] == "T1" for cell in row[2:-1]]
    assert len(rows) == 2 * 14
    assert sorted(best) == sorted(f"#{place} 200–100" for place in range(2, 15))
    assert sum(cell.endswith("100–200") for row in rows for cell in row) == 14 * 13 // 2


def test_diplomas_go_by_place_and_by_tag(desk):
    played_out(4)
    Team.objects.filter(name__in=["T2", "T4"]).update(tags=["Women"])
    Player.objects.filter(name="T3 player 2").update(tags=["veterans"])
    assert diplomas(desk) == [(1, "T1"), (2, "T2"), (3, "T3")]
    assert diplomas(desk, "tag=Women") == [(1, "T2"), (2, "T4")]
    assert diplomas(desk, "awarded=members&places=1") == [(1, "T1 player 1"), (1, "T1 player 2")]
    assert diplomas(desk, "awarded=pairs&places=1&tag=Women") == [(1, "T2 player 1\nT2 player 2")]
    assert diplomas(desk, "awarded=players&tag=veterans") == [(1, "T3 player 2")]
    assert [place for place, _name in diplomas(desk, "awarded=players")] == [1, 1, 3, 3]
    assert "not over" not in desk.get(HALL + "diplomas/").text
    Team.objects.filter(name="T1").update(status="disqualified")
    assert diplomas(desk, "places=1") == [(1, "T2")]


def test_a_roster_that_would_break_a_diploma_is_left_off_it(desk):
    cup = played_out(2)
    assert "<span>T1 player 1</span> · <span>T1 player 2</span>" in paper(desk, "diplomas/")
    change_team(
        cup.pk, cup.teams.first().pk, TeamEntry("T1", builders.team_entry("W" * 190, 30).players), builders.director()
    )
    assert "WWW" not in paper(desk, "diplomas/")


def test_a_playoff_decides_the_diplomas_and_early_ones_warn(desk):
    cup = played_out(4, playoff=2)
    assert "not over" in desk.get(HALL + "diplomas/").text
    (final,) = builders.games_of(builders.next_round(cup))
    builders.result(final, *((100, 200) if final.match.home.name == "T1" else (200, 100)))
    assert diplomas(desk) == [(1, "T2"), (2, "T1"), (3, "T3")]
    assert rows_of(paper(desk, "standings/"))[:6] == [
        ["1", "T2", "Final"],
        ["2", "T1", "Final"],
        ["3", "T3", "–"],
        ["4", "T4", "–"],
        ["Final", "T1", "100"],
        ["T2", "200"],
    ]


def test_a_pair_whose_two_players_have_a_tag_has_it_in_the_standings_as_in_the_diplomas(desk):
    cup = builders.tournament(4, pairs_per_team=1)
    builders.play_round(builders.next_round(cup))
    Team.objects.filter(name="T4").update(tags=["Women"])
    for names, tag in (["T1 player 1", "T1 player 2"], "Women"), (["T2 player 1"], "Women"), (["T3 player 1"], "Old"):
        Player.objects.filter(name__in=names).update(tags=[tag])
    assert [name for _place, name in diplomas(desk, "tag=Women")] == ["T1", "T4"]
    assert [row["name"] for row in desk.get("/api/v1/tournaments/cup/standings/?tag=women").json()] == ["T1", "T4"]
    assert "tag=Old" not in desk.get("/t/cup/").text
