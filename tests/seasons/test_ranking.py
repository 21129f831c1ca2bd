"""A season's ranking, against one that worked_season.py works out on paper."""

import io

import pytest
from openpyxl import load_workbook

from desk.setup.finishing import finish_tournament
from desk.setup.tournaments import change_settings
from desk.teams.players import Step, substitute
from desk.teams.withdrawals import disqualify_team
from gameplay.results import ResultEntry, enter_result
from seasons.models import Season
from seasons.register.decisions import join_people
from tests import builders
from tests.seasons.worked_season import SEASON, event, season_of, worked_season
from tournaments.models import Player


def table(client, path="standings/"):
    return [(row["rank"], row["name"], row["points"]) for row in client.get(SEASON + path).json()]


def points(client):
    return {name: total for _rank, name, total in table(client)}


def player(name):
    return Player.objects.filter(name=name).earliest("pk").pk


def join_the_two_luises():
    season = Season.objects.get()
    join_people(season.pk, f"p{player('Luis Gil')}", f"p{player('Luis Jil')}", builders.director())


def test_the_ranking_is_the_one_worked_out_on_paper(api, client):
    worked_season(api)
    assert table(client)[-2:] == [(8, "Luis Gil", 15), (9, "Luis Jil", 6)]
    join_the_two_luises()
    assert table(client) == [
        (1, "Ana Pérez", 41.5),
        (2, "Marta Díaz", 29.5),
        (3, "José Ruiz", 26),
        (4, "Eva Sol", 23),
        (5, "Óscar Vega", 22.5),
        (6, "Rita Paz", 22),
        (7, "Luis Gil", 21),
        (8, "José Ruiz", 20.5),
    ]
    # Ana's first 15 stay with Norte.
    assert table(client, "standings/clubs/") == [(1, "Sur", 32 + 72 + 17), (2, "Norte", 56 + 12 + 17)]
    assert table(client, "standings/?tag=sub-21") == [(1, "Eva Sol", 23), (2, "Rita Paz", 22)]
    assert table(client, "standings/clubs/?tag=sub-21") == [(1, "Norte", 23), (2, "Sur", 22)]
    rita = client.get(f"{SEASON}standings/people/{player('Rita Paz')}/").json()
    assert [(step["rank"], step["points"]) for step in rita["year"]] == [(5, 9), (8, 9), (6, 22)]
    assert [(each["name"], each["games"]) for each in rita["partners"]] == [("Óscar Vega", 2), ("José Ruiz", 1)]
    assert [(each["tournament"], each["place"], each["games_won"]) for each in rita["standing"]["events"]] == [
        ("teams", 2, 1),
        ("individual", 1, 1),
    ]

    api.patch(SEASON, {"best": 1}, format="json")
    assert [(rank, total) for rank, _name, total in table(client)] == [
        *[(1, 22.5)] * 2,
        (3, 15),
        *[(4, 13.5)] * 2,
        *[(6, 13)] * 3,
    ]
    # Of two events worth 13, José's first counts. Rita's 13 is of the individual event.
    assert table(client, "standings/clubs/") == [(1, "Sur", 72 + 13), (2, "Norte", 15 + 13 + 13)]


def test_the_pages_print_and_files_say_the_same(api, desk):
    worked_season(api)
    for page in "", "ranking/", "ranking/?q=perez", "print/", f"people/{player('Ana Pérez')}/":
        text = desk.get("/s/year/" + page).text
        assert "41.50" in text, page
    assert "Marta" not in desk.get("/s/year/ranking/?q=perez").text
    for page in "clubs/", "clubs/?club=sur", "print/?table=clubs":
        assert ">121<" in desk.get("/s/year/" + page).text, page
    for page in "ranking/?tag=none", "clubs/?club=none", f"people/{player('Nunca Jugó')}/":
        assert desk.get("/s/year/" + page).status_code == 404, page
    assert desk.get("/seasons/year/ranking/people.csv?tag=none").status_code == 404
    book = load_workbook(io.BytesIO(desk.get("/seasons/year/ranking/ranking.xlsx").content))
    assert [cell.value for cell in book["Ranking"][3]] == [1, "Ana Pérez", "Sur", None, 41.5, 3, 5, 4]
    spanish = desk.get("/seasons/year/ranking/people.csv", headers={"accept-language": "es"})
    assert spanish.content.decode("utf-8-sig").splitlines()[1] == "1;Ana Pérez;Sur;;41,5;3;5;4"
    assert "1,Ana Pérez,Pairs,Primeras,Sur,1,2,10,4,1,1.5,22.5,22.5" in api.get(SEASON + "ranking/results.csv").text


def two_pairs(slug="cup", **settings):
    return event(slug, [("A", "", "Ana", "Eva", "Luz"), ("B", "", "Paz", "Sol")], pairs_per_team=1, **settings)


@pytest.mark.django_db(transaction=True)
def test_an_event_counts_once_it_has_places_and_a_correction_flows_through_what_is_kept(api, client):
    cup = two_pairs()
    season_of(api, cup)
    round = builders.next_round(cup)
    assert table(client) == []
    (game,) = builders.games_of(builders.play_round(round))
    assert points(client) == {"Ana": 13, "Eva": 13, "Paz": 7, "Sol": 7}
    enter_result(game.pk, ResultEntry(game.score[::-1]), builders.director(), "Swapped")
    assert points(client) == {"Ana": 7, "Eva": 7, "Paz": 13, "Sol": 13}
    change_settings(cup.pk, {"public": False}, builders.director())
    assert table(client) == []


def test_a_reserve_has_the_games_that_they_sat_in_and_the_playoff_counts(api, client):
    cup = two_pairs(playoff=2)
    season_of(api, cup)
    builders.play_round(builders.next_round(cup))
    final = builders.next_round(cup)
    substitute(cup.pk, cup.teams.get(name="A").pk, player("Eva"), "Luz", builders.director(), Step(2))
    builders.play_round(final)
    assert points(client) == {"Ana": 15, "Eva": 13, "Luz": 13, "Paz": 7, "Sol": 7}


def test_a_pair_that_never_came_is_not_listed(api, client):
    cup = two_pairs()
    season_of(api, cup)
    (game,) = builders.games_of(builders.next_round(cup))
    enter_result(game.pk, ResultEntry(absent="home" if game.match.home.name == "B" else "away"), builders.director())
    assert points(client) == {"Ana": 13, "Eva": 13}


def test_a_disqualified_entrant_has_no_points_for_a_place(api, client):
    cup = two_pairs()
    season_of(api, cup)
    builders.play_round(builders.next_round(cup))
    disqualify_team(cup.pk, cup.teams.get(name="A").pk, builders.director(), "Signals")
    finish_tournament(cup.pk, builders.director(), anyway=True)
    assert points(client) == {"Ana": 3, "Eva": 3, "Paz": 11, "Sol": 11}


def test_nobody_is_said_to_have_sat_in_a_match_with_no_sheet(api, client):
    cup = builders.tournament(2, pairs_per_team=2, league=True, match_by="games", ranking=["match_points"])
    season_of(api, cup)
    match = builders.next_round(cup).matches.get()
    entered = api.put(f"/api/v1/tournaments/cup/matches/{match.pk}/result/", {"games": [3, 1]}, format="json")
    assert entered.status_code in (200, 201), entered.content
    assert table(client) == []
    (listed,) = client.get(SEASON + "standings/events/").json()
    assert (listed["counts"], listed["matches_without_sheets"]) == (True, 1)
    assert "1 match with no full sheet" in client.get("/s/year/ranking/").text


def test_a_private_event_shows_nothing_through_a_public_season(api, client):
    hidden = [("Ocultas", "Logia", "Ána Escondida#7", "Rita Paz"), ("Otros", "", "Tere", "Noa")]
    secret = event("secret", hidden, pairs_per_team=1, public=False)
    cup = event("cup", [("A", "", "Ana#7", "Eva"), ("B", "", "Paz", "Sol")], pairs_per_team=1)
    for each in secret, cup:
        builders.play_round(builders.next_round(each))
    season_of(api, secret, cup)
    assert points(client) == points(api) == {"Ana": 13, "Eva": 13, "Paz": 7, "Sol": 7}
    pages = ["", "ranking/", "clubs/", "print/", f"people/{player('Ana')}/"]
    calls = ["", "standings/", "standings/clubs/", "standings/events/", f"standings/people/{player('Ana')}/"]
    for address in [*(f"/s/year/{page}" for page in pages), *(SEASON + call for call in calls)]:
        text = client.get(address).text.lower()
        assert [word for word in ("secret", "ocultas", "logia", "escondida", "rita", "sub-21") if word in text] == []
    assert client.get(f"/s/year/people/{player('Ána Escondida')}/").status_code == 404
    api.patch(SEASON, {"public": False}, format="json")
    assert table(api)[0][2] == 26


def test_seeds_go_by_the_sum_of_the_players_points_and_namesakes_are_not_guessed(api):
    worked_season(api)
    entries = [
        ("New", "", "Tere", "Noa"),
        ("Which José", "", "José Ruiz", "Marta Diaz"),
        ("Bench", "", "Luis Gil", "Rita Paz", "Óscar Vega"),
        ("By licence", "", "Anita#n1", "José Ruiz#S4"),
    ]
    event("next", entries, pairs_per_team=1)
    proposed = api.get(SEASON + "seeds/next/").json()
    assert [(each["name"], each["figure"], each["unknown"]) for each in proposed] == [
        ("By licence", 62, []),
        ("Bench", 44.5, []),
        ("Which José", 29.5, ["José Ruiz"]),
        ("New", None, []),
    ]
    assert api.post(SEASON + "seeds/next/").json()["teams"] == [each["team"] for each in proposed]
