"""What one saved hand asks of the database, from the pad or the API to the viewers' scoreboard."""

import gc
import re
from importlib import import_module
from pathlib import Path

import pytest
from django.db import connection
from django.db.models import Model
from django.test.utils import CaptureQueriesContext

from common.prepared import prepared
from gameplay.alerts import call_director
from gameplay.changes import changing_game
from gameplay.clocks import start_clock
from gameplay.hands import RECORDED, undo_hand
from gameplay.models import Game
from gameplay.penalties import PenaltyEntry, give_penalty
from scoring.scoreboard import scoreboard_of
from tests import builders
from tests.gameplay.hall import TABLE, fresh, told
from tests.gameplay.pad.pads import Pad

ROOT = Path(__file__).parents[2]


def test_a_pads_hand_locks_once_and_reads_its_game_once(db):
    game = builders.first_game()
    builders.hand(game, "home", 30)
    pad = Pad()

    with CaptureQueriesContext(connection) as made:
        assert pad.hand(game, 2, "away", 25).status_code == 201

    statements = [query["sql"].replace('"', "") for query in made]
    unlocked = max(place for place, sql in enumerate(statements) if sql.startswith("RELEASE"))
    door, answer = statements[:unlocked], statements[unlocked:]

    def count(beginning, part):
        return sum(bool(re.match(beginning, sql)) for sql in part)

    assert count("UPDATE tournaments_tournament ", door) == 1
    assert count(r"SELECT tournaments_tournament\.id,", door) == 1
    assert count(r"SELECT gameplay_game\.id,", door) == 1
    assert count("UPDATE gameplay_game ", door) == 1
    # The answer shows all the table's games as they are after the commit.
    assert count(r"SELECT gameplay_game\.id,", answer) == 1
    assert fresh(game).score == (30, 25)


@pytest.mark.parametrize(("changed", "score"), [(False, (99, 0)), (True, (30, 0))])
def test_a_game_is_recounted_because_it_changed_and_not_because_of_the_log(db, changed, score):
    game = builders.first_game()
    builders.hand(game, "home", 30)
    Game.objects.filter(pk=game.pk).update(home_points=99)

    with changing_game(game.pk, TABLE) as change:
        if changed:
            change.changed = True
        else:
            change.log(RECORDED)

    assert fresh(game).score == score


def every_prepared_query():
    for package in {path.parent for path in ROOT.glob("*/__init__.py")} - {ROOT / "tests"}:
        for path in package.rglob("*.py"):
            if "prepared" in path.read_text(encoding="utf-8"):
                import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    # Frozen objects are not listed.
    gc.unfreeze()
    found = [each for each in gc.get_objects() if type(each) is prepared]
    return {query for query in found if not query.build.__module__.startswith("test")}


def names(queries):
    return sorted(f"{query.build.__module__}.{query.build.__name__}" for query in queries)


def plain(row):
    """Gives every column and annotation with its type, and the same of each related row that came along."""
    if isinstance(row, Model):
        own = {name: plain(value) for name, value in vars(row).items() if name != "_state"}
        return type(row), own, {name: plain(other) for name, other in row._state.fields_cache.items()}
    return type(row), [plain(value) for value in row] if isinstance(row, tuple | list) else row


def game_under_way():
    """In round 2, at a table that has seen a paper score, a penalty, an undone hand, a clock and a call."""
    cup, director = builders.tournament(4, time_limit=45), builders.director()
    builders.play_round(builders.next_round(cup))
    round = builders.next_round(cup)
    game = next(game for game in builders.games_of(round) if (game.table, game.rotation) == (1, 1))
    start_clock(round, director)
    builders.hand(game, "home", 30)
    builders.hand(game, "home", 12)
    undo_hand(game.pk, 2, director)
    give_penalty(game.pk, PenaltyEntry("home", 40, "Signals", "yellow", 0), director)
    call_director(cup.pk, TABLE)
    return game


@pytest.mark.django_db(transaction=True)
def test_only_a_hands_queries_are_prepared_and_each_answers_as_the_orm_does(api, monkeypatch):
    game, declared, calls = game_under_way(), every_prepared_query(), []
    pad, run = Pad(), prepared.__call__
    assert scoreboard_of(game.tournament).games

    def noted(query, *arguments):
        calls.append((query, arguments))
        return run(query, *arguments)

    for query in declared:
        query.statements.clear()
    monkeypatch.setattr(prepared, "__call__", noted)
    assert pad.hand(game, 2, "away", 25).status_code == 201
    body = {"key": "third", "number": 3, **told("home", 18)}
    assert api.post(f"/api/v1/games/{game.pk}/hands/", body, format="json").status_code == 201
    scoreboard_of(game.tournament)
    (shared,) = builders.games_of(builders.seated_round(builders.individual_event(4, slug="solo"), (1, 3, 2, 4)))
    own_pad = Pad(api=f"/api/v1/pads/{shared.tournament.table_set.get().code}/")
    assert own_pad.hand(shared, 1, "away", 25).status_code == 201

    assert names(declared - {query for query, _arguments in calls}) == [], "No hand runs these, so use the ORM."
    answered = set()
    for query, arguments in calls:
        rows = run(query, *arguments)
        assert plain(rows) == plain(list(query.build(*arguments))), names([query])
        if rows and query.statements:
            answered.add(query)
    assert answered == declared, f"These were never prepared, or found nothing: {names(declared - answered)}"
