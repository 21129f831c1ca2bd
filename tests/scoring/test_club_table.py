"""The club table. In `under_way` the odd players are of Norte and the even ones of Sur."""

import io

import pytest
from openpyxl import load_workbook

from desk.paper.diplomas import Awarded, awards_of, diplomas_of
from files.writing.downloads import write_file
from tests import builders
from tests.scoring.individuals import ids_of, under_way
from tests.scoring.reading import html_of, rows_of, text_of

T = "/api/v1/tournaments/cup/"
pytestmark = pytest.mark.django_db


def table(client, query=""):
    rows = client.get(f"{T}standings/clubs/{query}").json()
    return [tuple(row[key] for key in ("rank", "club", "games_won", "effectiveness", "points")) for row in rows]


def test_a_club_has_the_sums_of_its_players(client):
    p = ids_of(under_way())
    # Norte: P1 and P3 have 1, +50 and 230; P9 rested for 1, +100 and 200; P5 and P7 have 0, -200 and 0.
    # Sur: P6 and P8 have 1, +200 and 200; P2 and P4 have 0, -50 and 150.
    assert table(client) == [(1, "Norte", 3, -200, 660), (2, "Sur", 2, 300, 700)]
    norte, sur = client.get(f"{T}standings/clubs/").json()
    assert (norte["played"], norte["lost"], sur["parted_by"]) == (5, 2, "games_won")
    assert sur["counted"] == [p[6], p[8], p[2], p[4]]


def test_only_the_best_count_once_that_is_set_and_the_page_follows(client, api):
    under_way()
    assert rows_of(client, "/t/cup/clubs/")[0].startswith("1 Norte")
    api.patch(T, {"club_best": 2}, format="json")
    assert table(client) == [(1, "Sur", 2, 400, 400), (2, "Norte", 2, 150, 430)]
    assert rows_of(client, "/t/cup/clubs/")[0].startswith("1 Sur P6")
    assert rows_of(client, "/t/cup/clubs/?sort=name")[0].startswith("2 Norte")
    assert all("best 2 players" in text_of(client, f"/t/cup/{page}/") for page in ("clubs", "rules"))


def test_spellings_are_one_club_level_clubs_share_a_rank_and_head_to_head_is_left_out(client):
    ranking = ["head_to_head", "points_against", "games_won", "effectiveness"]
    cup = builders.individual_event(8, clubs=["Peña", "Sur", "Este", "", "PEÑA", "sur", "Este", ""], ranking=ranking)
    for game in builders.games_of(builders.seated_round(cup, (1, 4, 2, 3), (5, 8, 6, 7))):
        builders.result(game, 50, 200)
    assert table(client) == [(1, "Sur", 2, 300, 400), (1, "Este", 2, 300, 400), (3, "Peña", 0, -300, 100)]
    assert "head_to_head" not in client.get(f"{T}standings/clubs/").json()[0]


def test_a_disqualified_player_counts_for_nobody_and_a_withdrawn_one_still_counts(client, api):
    p = ids_of(under_way())
    for player, call in (6, "disqualify"), (8, "withdraw"):
        assert api.post(f"{T}teams/{p[player]}/{call}/", {"reason": "Left"}, format="json").status_code < 300
    assert table(client, "?after_round=1")[1] == (2, "Sur", 1, 100, 500)


def test_a_tag_sums_only_those_who_have_it(client, api):
    p = ids_of(under_way())
    for player in 5, 2:
        api.patch(f"{T}teams/{p[player]}/", {"tags": ["u21"]}, format="json")
    assert table(client, "?tag=u21") == [(1, "Sur", 0, -50, 150), (2, "Norte", 0, -200, 0)]


def test_it_has_a_tab_a_print_a_slide_a_sheet_and_diplomas(desk):
    cup = under_way(club_best=2)
    assert "/t/cup/clubs/" in html_of(desk, "/t/cup/")
    assert "/desk/cup/hall/clubs/" in html_of(desk, "/desk/cup/hall/")
    assert "1 Sur P6, P8 2 2 400 400" in text_of(desk, "/desk/cup/hall/clubs/")
    assert "1 Sur 2 400 400 2 Norte 2 150 430" in text_of(desk, "/t/cup/screen/?show=standings")
    sheet = load_workbook(io.BytesIO(write_file(cup.pk, "tournament.xlsx")))["Clubs"]
    assert [cell.value for cell in sheet[3]][:6] == [1, "Sur", 2, 2, 400, 400]
    assert write_file(cup.pk, "clubs.csv").decode().splitlines()[2].startswith("2,Norte,2,2,150,430")
    assert "Sur P6, P8 First place Among the clubs" in text_of(desk, "/desk/cup/hall/diplomas/?awarded=clubs")
    members = diplomas_of(cup, Awarded.CLUB_MEMBERS, places=1)
    assert [(each.place, each.winner, each.beneath) for each in members] == [(1, "P6", "Sur"), (1, "P8", "Sur")]


def test_no_club_has_a_diploma_before_it_has_played():
    assert diplomas_of(builders.individual_event(4, clubs=["Sur"]), Awarded.CLUBS, places=3) == []


def test_it_is_not_offered_to_teams_nor_where_nobody_has_a_club(desk):
    teams, individuals = builders.tournament(2, slug="teams"), builders.individual_event(4)
    teams.teams.update(club="Sur")
    for cup in teams, individuals:
        assert "clubs" not in dict(awards_of(cup))
        for page in f"/t/{cup.slug}/", f"/desk/{cup.slug}/hall/", f"/desk/{cup.slug}/files/":
            assert "/clubs" not in html_of(desk, page)
    assert "No player here has a club" in text_of(desk, "/t/cup/clubs/")
