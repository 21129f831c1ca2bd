"""In a knockout the figures can put a beaten semi-finalist above the runner-up. Only the API goes by them."""

import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from files.writing.downloads import write_file
from tests import builders
from tests.desk.paper import reading as paper
from tests.scoring.reading import rows_of, text_of
from tournaments.models import Team

pytestmark = pytest.mark.django_db


def play(cup, **points):
    for game in builders.games_of(builders.next_round(cup)):
        builders.result(game, points[game.match.home.name], points[game.match.away.name])


def semi_finals(**settings):
    """T1 beats T4 easily, and T2 beats T3 narrowly."""
    cup = builders.tournament(4, system="knockout", pairs_per_team=1, rotations=2, match_by="games", **settings)
    scores = {"T1": [(200, 10), (200, 10)], "T2": [(200, 190), (200, 199)]}
    for game in builders.games_of(builders.next_round(cup)):
        home, away = game.match.home.name, game.match.away.name
        score = scores[home].pop() if home in scores else scores[away].pop()[::-1]
        builders.result(game, *score)
    return cup


def test_pages_paper_and_workbook_go_by_how_far_each_went_and_the_api_by_the_ranking(desk):
    cup = semi_finals(ranking=["points_against"])
    play(cup, T1=200, T2=0)
    by_figures = [row["name"] for row in desk.get("/api/v1/tournaments/cup/standings/").json()]
    # Points against: T1 20, T3 400, T4 400, T2 789.
    assert (by_figures[0], by_figures[-1]) == ("T1", "T2")
    places = [["1", "T1", "Final"], ["2", "T2", "Final"], ["3", "T3", "Semi-finals"], ["3", "T4", "Semi-finals"]]
    assert [row.split() for row in rows_of(desk, "/t/cup/")] == places
    assert paper.rows_of(desk.get("/desk/cup/hall/standings/").text)[:4] == places
    book = load_workbook(io.BytesIO(write_file(cup.pk, "tournament.xlsx")))
    assert [list(map(str, row[:3])) for row in book["Standings"].iter_rows(min_row=3, values_only=True)] == places
    assert [row[1] for row in book["Crosstable"].iter_rows(min_row=3, values_only=True)] == ["T1", "T2", "T3", "T4"]
    assert "Best pair" not in text_of(desk, "/t/cup/records/")
    assert "Final place 2 Stage reached Final" in text_of(desk, cup.teams.get(name="T2").get_absolute_url())


def test_those_still_in_have_no_place_yet_and_no_diploma(desk):
    semi_finals()
    assert rows_of(desk, "/t/cup/") == [
        *("– T1 Final Still in", "– T2 Final Still in"),
        *("3 T3 Semi-finals", "3 T4 Semi-finals"),
    ]
    diplomas = desk.get("/desk/cup/hall/diplomas/").context["diplomas"]
    assert [(each.place, each.winner) for each in diplomas] == [(3, "T3"), (3, "T4")]


def test_the_finalists_have_their_diplomas_before_third_place_is_played(desk):
    cup = semi_finals(third_place=True)
    for game in builders.games_of(builders.next_round(cup)):
        if game.match.home.name in ("T1", "T2"):
            builders.result(game, *((200, 0) if game.match.home.name == "T1" else (0, 200)))
    diplomas = desk.get("/desk/cup/hall/diplomas/").context["diplomas"]
    assert [(each.place, each.winner) for each in diplomas] == [(1, "T1"), (2, "T2")]


def test_the_others_move_up_past_a_disqualified_team(client):
    play(semi_finals(), T1=200, T2=0)
    Team.objects.filter(name="T3").update(status="disqualified")
    assert [row[:4] for row in rows_of(client, "/t/cup/")] == ["1 T1", "2 T2", "3 T4", "– T3"]


def test_queries_do_not_grow_with_the_teams(desk):
    def queries(teams, slug):
        cup = builders.tournament(teams, slug=slug, system="knockout", pairs_per_team=1)
        builders.play_round(builders.next_round(cup))
        pages = [f"/t/{slug}/", f"/t/{slug}/crosstable/", cup.teams.first().get_absolute_url()]
        with CaptureQueriesContext(connection) as made:
            for page in *pages, f"/desk/{slug}/hall/diplomas/?awarded=players&places=8":
                assert desk.get(page).status_code == 200
        return len(made)

    assert queries(4, "few") == queries(8, "many")
