import csv
import json
from itertools import groupby

import pytest

from domino import PRESETS, DominoError, Game, Record, replay
from tests.paths import CASES, PUBLISHED, needs_published


def lines_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def answer_to(written):
    try:
        answer = replay(Record.from_json(written)).to_json()
    except DominoError as error:
        return {"error": {key: value for key, value in error.to_json().items() if key in ("code", "play")}}
    return in_order(answer)


def in_order(answer):
    return {**answer, "bonuses": sorted(answer["bonuses"], key=str)} if "bonuses" in answer else answer


@pytest.mark.parametrize("case", lines_of(CASES / "hands.jsonl"), ids=lambda case: f"{case['rules']}: {case['about']}")
def test_a_case_gives_its_answer(case):
    assert answer_to(case) == in_order(case["expect"])


@needs_published
def test_the_published_hand_gives_its_answers():
    cases = lines_of(PUBLISHED / "hand.jsonl")
    assert [answer_to(case) for case in cases] == [case["expect"] for case in cases]


def test_a_tournament_of_sheets_adds_up_to_its_standings():
    def rows_of(name):
        return list(csv.DictReader((CASES / "internacional" / name).read_text(encoding="utf-8").splitlines()))

    accounts = {}
    for (_, _, home, _, away), rows in groupby(rows_of("hands.csv"), lambda row: list(row.values())[:5]):
        game = Game(PRESETS["internacional"])
        for row in rows:
            pips = [int(row["home_pips"]), int(row["away_pips"])]
            game = game.after(game.score_entry({"end": row["end"], "winner": row["winner"] or None, "pips": pips}))
        assert game.finished
        for team, points in zip((home, away), game.score, strict=True):
            accounts[team] = accounts.get(team, 0) + points
    assert accounts == {row["name"]: int(row["points"]) for row in rows_of("standings.csv")}
