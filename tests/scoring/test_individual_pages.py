"""What the hall sees of an event in which partners change."""

import re

import pytest

from desk.paper.diplomas import Awarded, diplomas_of
from gameplay.models import Game
from tests import builders
from tests.gameplay.online.seats import Screen
from tests.gameplay.pad.pads import Pad
from tests.scoring.individuals import ids_of, under_way
from tests.scoring.reading import html_of, rows_of, text_of, words
from tournaments.models import Player

API = "/api/v1/tournaments/cup/"
pytestmark = pytest.mark.django_db


def rows_in(html):
    return [words(row) for row in re.findall(r"<tr.*?</tr>", html, re.DOTALL)]


def test_the_standings_rank_the_people(client):
    under_way()
    rows = client.get(f"{API}standings/").json()

    assert [tuple(row[key] for key in ("rank", "name", "games_won", "effectiveness", "points")) for row in rows] == [
        *[(1, "P6", 1, 200, 200), (1, "P8", 1, 200, 200), (3, "P9", 1, 100, 200)],
        *[(4, "P1", 1, 50, 230), (4, "P3", 1, 50, 230), (6, "P2", 0, -50, 150), (6, "P4", 0, -50, 150)],
        *[(8, "P5", 0, -200, 0), (8, "P7", 0, -200, 0)],
    ]
    assert rows[0]["club"] == "Sur"
    assert rows_of(client, "/t/cup/")[0].startswith("1 P6 Sur")
    players = client.get(f"{API}standings/players/").json()
    assert [(row["rank"], row["team"], row["points"]) for row in players] == [
        (row["rank"], row["team"], row["points"]) for row in rows
    ]
    assert [row["players"][0]["name"] for row in players if row["pollonas"]] == ["P6", "P8"]


def test_points_under_way_show_for_all_four(client):
    cup = under_way()
    builders.hand(builders.games_of(cup.round_set.get(number=2))[0], "away", 35)

    rows = client.get(f"{API}standings/").json()
    assert {row["name"]: row["live_points"] for row in rows if row["games_playing"]} == {
        "P6": 0,
        "P9": 0,
        "P8": 35,
        "P1": 35,
    }


def test_a_partner_finds_their_table_partner_and_opponents(client):
    ids = ids_of(under_way())

    assert [found["team"]["name"] for found in client.get(f"{API}find/?q=p1").json()] == ["P1"]
    page = text_of(client, f"/t/cup/teams/{ids[1]}/")
    assert "Round 2 Table 1 with P8 against P6 P9" in page
    assert "Round 1 P2 / P4 Partner: P3 230–150 Won" in page
    match = client.get(f"{API}teams/{ids[1]}/next/").json()["match"]
    assert [match[who]["name"] for who in ("partner", "opponent", "opponent_partner")] == ["P8", "P6", "P9"]
    assert "Round 2: a bye" in text_of(client, f"/t/cup/teams/{ids[7]}/")


def test_the_projector_and_the_paper_seat_everybody_by_name(desk):
    under_way()

    directory = html_of(desk, "/t/cup/screen/").partition('id="slide-directory"')[2]
    assert rows_in(directory)[1:] == ["P1 1", "P2 2", "P3 2", "P4 2", "P5 2", "P6 1", "P7 Bye", "P8 1", "P9 1"]
    listed = rows_in(html_of(desk, "/desk/cup/hall/rounds/2/names/"))
    assert (len(listed), listed[1], listed[7]) == (10, "P1 Table 1 P8 P6 / P9", "P7 Bye — —")


def test_why_this_rank_names_both_opponents(client):
    ids = ids_of(under_way(ranking=["games_won", "buchholz", "effectiveness"]))

    page = text_of(client, f"/t/cup/teams/{ids[3]}/why/{ids[8]}/")
    assert "P8 is above P3. What decides: Effectiveness" in page
    assert "1 P5 / P7 200" in page
    assert "both opponents of each round" in page
    term = client.get(f"{API}teams/{ids[4]}/totals/").json()[1]["terms"][0]
    assert (term["opponent"], term["opponent_partner"], term["value"]) == (ids[1], ids[3], 4)


def test_the_rules_say_what_a_rest_gives_and_how_effectiveness_is_counted(client):
    builders.individual_event(9, options={"target": 100})

    page = text_of(client, "/t/cup/rules/")
    assert "Games won: 1. Points: 100. Effectiveness: 50." in page
    assert "ends 110 to 75 gives each winner +25 and each loser −25, while its difference is 35" in page


def test_a_record_belongs_to_both_partners(client):
    ids = ids_of(under_way())

    records = client.get(f"{API}records/").json()
    assert records["best_pairs"] == []
    for feat in records["biggest_hands"][0], records["pollonas"][0]:
        assert [feat[who] for who in ("team", "partner", "opponent", "opponent_partner")] == [
            ids[n] for n in (6, 8, 5, 7)
        ]
    assert "P6 P8 Round 1, against P5 / P7 90" in text_of(client, "/t/cup/records/")


def test_what_needs_fixed_partners_is_not_offered(desk, api):
    under_way()

    offered = "".join(html_of(desk, page) for page in ("/t/cup/", "/desk/cup/hall/", "/desk/cup/files/"))
    assert not re.search(r"crosstable|pairs[/.]|bracket", offered)
    for page in "/t/cup/crosstable/", "/t/cup/pairs/", "/t/cup/bracket/", "/desk/cup/hall/crosstable/":
        assert desk.get(page).status_code == 404
    for call in "crosstable/", "standings/pairs/":
        assert api.get(API + call).json()["code"] == "partners_change"
    assert "no pair has a place" in text_of(desk, "/desk/cup/hall/diplomas/?awarded=pairs")


def test_a_players_own_tag_makes_a_table_and_diplomas(client):
    cup = under_way()
    Player.objects.filter(name__in=["P2", "P9"]).update(tags=["women"])

    assert [row.split()[:2] for row in rows_of(client, "/t/cup/?tag=women")] == [["1", "P9"], ["2", "P2"]]
    given = diplomas_of(cup, Awarded.TEAMS, 3, "women")
    assert [(each.place, each.winner, each.beneath) for each in given] == [(1, "P9", "Norte"), (2, "P2", "Sur")]


def test_the_pad_sends_each_of_the_four_to_their_own_next_table():
    under_way()

    played, waiting = Pad(2).state()["games"]
    assert (played["seats"], played["teams"]) == (["P5", "P6", "P7", "P8"], ["P5 / P7", "P6 / P8"])
    assert played["next_by_seat"] == [{"round": 2, "table": table} for table in (2, 1, None, 1)]
    assert waiting["next_by_seat"] == [None] * 4


def test_either_loser_confirms_by_their_own_link_and_no_winner_does(client):
    cup = builders.individual_event(4, confirmation="opponents")
    (game,) = builders.games_of(builders.seated_round(cup, (1, 3, 2, 4)))
    for number, points in enumerate((100, 100), 1):
        Pad().hand(game, number, "home", points)

    def confirm(number):
        key = cup.teams.get(number=number).link_key
        return client.post(f"/api/v1/team-links/{key}/games/{game.pk}/confirm/", {}, "application/json")

    assert confirm(3).json()["code"] == "not_yours"
    (match,) = confirm(4).json()["matches"]
    assert (match["side"], match["away_partner"]["name"], Game.objects.get().state) == ("away", "P4", "official")


def test_cards_are_made_for_a_table_of_four(desk):
    cup = builders.individual_event(18)

    desk.post("/desk/cup/hall/cards/")
    assert cup.table_set.count() == 4


def test_a_game_on_screen_seats_the_four_and_scores_for_each():
    cup = builders.individual_event(4, options={"target": 1})
    screen = Screen(*builders.games_of(builders.seated_round(cup, (1, 3, 2, 4))))
    assert [player["name"] for player in screen.chairs[2].view()["players"]] == ["P1", "P2", "P3", "P4"]
    screen.play_game()
    points = {name: row["points"] for name, row in builders.table_of(cup).items()}
    assert points == dict(zip(("P1", "P2", "P3", "P4"), screen.game.score * 2, strict=True))
    assert any(points.values())
