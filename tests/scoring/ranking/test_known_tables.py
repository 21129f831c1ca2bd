import csv
from collections import defaultdict

from scoring.ranking import Team, standings
from tests.paths import CASES, PUBLISHED, needs_published
from tests.scoring.ranking.builders import bye, game, match, results, rows_by_team, walkover
from tournaments.choices import Bye


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@needs_published
def test_the_published_swiss_gives_its_published_tie_breaks():
    matches = []
    for row in read(PUBLISHED / "tie-breaks-matches.csv"):
        number, home = int(row["round"]), int(row["home"])
        if row["kind"] == "bye":
            matches.append(bye(number, home))
        elif row["kind"] == "away_absent":
            matches.append(match(number, home, int(row["away"]), walkover("away", (40, 0))))
        else:
            matches.append(match(number, home, int(row["away"]), (int(row["home_points"]), int(row["away_points"]))))
    rows = rows_by_team(results(14, *matches, pairs_per_team=1, rotations=1, bye=Bye.DRAW, walkover_score=(40, 0)))

    published = {
        int(row.pop("team")): {name: int(value) for name, value in row.items() if value}
        for row in read(PUBLISHED / "tie-breaks-table.csv")
    }
    assert len(published) == 14
    assert {team: {name: rows[team].values[name] for name in quoted} for team, quoted in published.items()} == published


def test_the_internacional_case_gives_its_standings():
    folder = CASES / "internacional"
    names = list(dict.fromkeys(row["team"] for row in read(folder / "roster.csv")))
    scores = defaultdict(lambda: defaultdict(lambda: {"home": 0, "away": 0}))
    for hand in read(folder / "hands.csv"):
        teams = int(hand["round"]), names.index(hand["home_team"]), names.index(hand["away_team"])
        if hand["winner"] in ("home", "away"):
            score = scores[teams][hand["rotation"], hand["home_pair"]]
            score[hand["winner"]] += int(hand["home_pips"]) + int(hand["away_pips"])
    matches = [
        match(*teams, *(game(score["home"], score["away"]) for score in games.values()))
        for teams, games in scores.items()
    ]

    rows = standings(results([Team(number) for number in range(len(names))], *matches))

    figures = ("points", "points_against", "games_won", "match_points")
    assert [
        {"rank": str(row.rank), "name": names[row.team]} | {name: str(row.values[name]) for name in figures}
        for row in rows
    ] == read(folder / "standings.csv")
