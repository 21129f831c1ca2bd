import re

import pytest

from desk.teams.entering import add_team
from tests import builders
from tests.scoring.events import four_pairs, ids_of
from tests.scoring.reading import html_of, text_of

pytestmark = pytest.mark.django_db
API = "/api/v1/tournaments/cup/"


def test_the_crosstable_has_a_cell_and_a_sentence_for_each_side_of_a_match(client):
    four_pairs()
    assert (
        re.findall(r'class="(won|lost)" tabindex', html_of(client, "/t/cup/crosstable/")) == ["won"] * 4 + ["lost"] * 4
    )
    assert "T2 Round 1: lost to T1, 190–200. Round 2: lost to T3, 160–180." in text_of(client, "/t/cup/crosstable/")
    assert [each["scored"] for each in client.get(f"{API}crosstable/").json()[1]["meetings"]] == [170, 180]


def test_the_lines_of_teams_that_changed_places_cross(client):
    _, second, third, _ = ids_of(four_pairs())
    page = html_of(client, "/t/cup/ranks/")
    falls, rises = (
        re.search(rf'path-{team}".*?points="\d+,(\d+) \d+,(\d+)"', page).groups() for team in (second, third)
    )
    assert falls == rises[::-1]
    assert int(falls[0]) < int(falls[1])
    assert "T1 1 1 T3 3 2 T2 2 3 T4 4 4" in text_of(client, "/t/cup/ranks/")
    assert [row["rank"] for row in client.get(f"{API}ranks/").json() if row["team"] == third] == [3, 2]


def test_the_bracket_carries_winners_on(client):
    cup = builders.tournament(3, system="knockout", pairs_per_team=1)
    assert "No bracket yet" in text_of(client, "/t/cup/bracket/")
    builders.play_round(builders.next_round(cup))
    text = text_of(client, "/t/cup/bracket/")
    assert "T1 – Bye. Winner: T1." in text
    assert "T2 (200) – T3 (100). Winner: T2." in text
    assert "Final T1 – T2." in text
    assert [tie["winner"] for tie in client.get(f"{API}bracket/").json()] == [*ids_of(cup)[:2], None]


def test_a_race_that_ends_on_the_target_ends_on_its_line(client):
    game = builders.first_game(pairs_per_team=1)
    for side, points in ("home", 90), ("away", 40), ("home", 60), ("home", 50):
        builders.hand(game, side, points)
    page = html_of(client, f"/t/cup/games/{game.pk}/")
    heights = re.findall(r",(\d+)", re.search(r'class="home">\s*<polyline points="(.*?)"', page)[1])
    assert len(heights) == 5
    assert heights[1] == heights[2]
    assert heights[-1] == re.search(r'class="target" d="M\d+ (\d+)', page)[1]


def test_records_count_only_what_stands(client):
    cup = builders.tournament(2)
    won, overruled, open = builders.games_of(builders.next_round(cup))[:3]
    for points in 70, 80, 60:
        builders.hand(won, "away", points)
    builders.hand(overruled, "home", 99)
    builders.result(overruled, 200, 150)
    builders.hand(open, "home", 95)
    records = client.get(f"{API}records/").json()
    assert [(feat["points"], feat["hand"]) for feat in records["biggest_hands"]] == [(80, 2), (70, 1), (60, 3)]
    assert [(feat["game"], feat["points"]) for feat in records["pollonas"]] == [(won.pk, 210)]
    text = text_of(client, "/t/cup/records/")
    assert "Best pair T2 player 1 T2 player 2 T2 · Games won: 1 of 1 · Points: 210" in text
    assert "T2 against T1, round 1 210–0" in text


@pytest.mark.parametrize("teams", [0, 1])
def test_every_page_says_what_to_wait_for_before_the_first_round(client, teams):
    cup = builders.tournament(teams)
    for page in "pairs", "players", "crosstable", "ranks", "records":
        assert "No results yet" in text_of(client, f"/t/cup/{page}/")
    assert "No round yet" in text_of(client, "/t/cup/rounds/")
    for page in "", "find/":
        assert ("T1" if teams else "No teams yet") in text_of(client, f"/t/cup/{page}")
    for team in ids_of(cup):
        assert "No game to play now" in text_of(client, f"/t/cup/teams/{team}/")


def test_names_that_begin_alike_stay_apart_in_the_pictures(client):
    cup = builders.tournament(0, pairs_per_team=1)
    for town in "San Telmo", "Río Claro":
        add_team(cup.pk, builders.team_entry(f"Trancadores de {town}", 2), builders.director())
    builders.play_round(builders.next_round(cup))
    for page in "ranks", "crosstable":
        assert '"narrow-only">…de San Telmo<' in client.get(f"/t/cup/{page}/").text
        assert '"wide-only">Trancadores de San Telmo<' in client.get(f"/t/cup/{page}/").text


@pytest.mark.parametrize(("rotations", "home", "away"), [(1, 170, 115), (3, 0, 0)])
def test_a_match_of_one_game_is_told_in_points_though_games_win_it(client, rotations, home, away):
    game = builders.first_game(system="knockout", pairs_per_team=1, match_by="games", rotations=rotations)
    builders.hand(game, "away", 115)
    for points in 100, 70:
        builders.hand(game, "home", points)
    assert f"T1 ({home}) – T2 ({away})." in text_of(client, "/t/cup/bracket/")
    assert f"T1 {home} T2 {away} " in text_of(client, "/t/cup/rounds/1/")


def test_the_bracket_makes_room_for_the_two_names_of_a_pair(client):
    cup = builders.tournament(1, system="knockout", pairs_per_team=1)
    add_team(cup.pk, builders.team_entry("Juan Pérez / Pedro Gómez", 2), builders.director())
    builders.play_round(builders.next_round(cup))
    assert ">Juan Pérez / Pedro Gómez</text>" in html_of(client, "/t/cup/bracket/")
