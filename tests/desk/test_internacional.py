"""A whole round robin whose hands and standings were worked out by another program."""

import csv
import io
from itertools import groupby

import pytest
from django.core.management import call_command

from gameplay.facts import Facts, with_facts
from gameplay.models import Game
from gameplay.recount import stale_totals
from tests import builders
from tests.paths import CASES

CASE = CASES / "internacional"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def case(name):
    return rows_of((CASE / name).read_text("utf-8"))


def as_in_the_case(standings):
    columns = case("standings.csv")[0]
    return [{column: str(row[column]) for column in columns} for row in standings]


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


@pytest.mark.django_db(transaction=True)
def test_the_two_imports_give_its_standings():
    builders.tournament(teams=0)
    run("import_roster", CASE / "roster.csv", "--into", "cup")
    run("import_results", CASE / "hands.csv", "--into", "cup")

    assert as_in_the_case(rows_of(run("standings", "cup", "--format", "csv"))) == case("standings.csv")
    for facts in map(Facts.of, with_facts(Game.objects.all())):
        assert list(stale_totals(facts, facts.sheet())) == []


def test_hand_by_hand_through_the_api_gives_its_standings(api, client):
    assert api.post("/api/v1/tournaments/", {"slug": "cup", "name": "Cup"}).status_code == 201
    teams = {}
    for name, players in groupby(case("roster.csv"), lambda row: row["team"]):
        body = {"name": name, "players": [row["player"] for row in players]}
        teams[name] = api.post("/api/v1/tournaments/cup/teams/", body).json()["id"]

    for number, group in groupby(case("hands.csv"), lambda row: int(row["round"])):
        rows = list(group)
        matches = list(dict.fromkeys((teams[row["home_team"]], teams[row["away_team"]]) for row in rows))
        round = api.post("/api/v1/tournaments/cup/rounds/", {"number": number, "matches": matches}).json()
        games = {
            (match["home"], game["rotation"], game["home_pair"], game["away_pair"]): game["id"]
            for match in round["matches"]
            for game in match["games"]
        }
        for row in rows:
            game = games[teams[row["home_team"]], int(row["rotation"]), int(row["home_pair"]), int(row["away_pair"])]
            pips = [int(row["home_pips"]), int(row["away_pips"])]
            hand = {"key": row["hand"], "number": int(row["hand"]), "end": row["end"], "pips": pips}
            answer = api.post(f"/api/v1/games/{game}/hands/", hand | {"winner": row["winner"] or None})
            assert answer.status_code == 201, (row, answer.json())

    assert as_in_the_case(client.get("/api/v1/tournaments/cup/standings/").json()) == case("standings.csv")
    assert [place.team.name for place in client.get("/t/cup/").context["champions"]] == ["Añoranza"]
