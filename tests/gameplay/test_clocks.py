from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from gameplay.clocks import add_minutes, clock_of, ends_at, pause_clock, reset_clock, running_clock, start_clock
from tests.builders import director, first_game, games_of, next_round, result, tournament
from tests.gameplay.hall import refused

pytestmark = pytest.mark.django_db


def minute(number):
    return datetime(2026, 5, 1, 10, tzinfo=UTC) + timedelta(minutes=number)


@pytest.fixture
def at(monkeypatch):
    return lambda number: monkeypatch.setattr(timezone, "now", lambda: minute(number))


def test_a_pause_and_added_minutes_move_the_end_and_a_second_start_does_not(at):
    game = first_game(time_limit=45)
    round = game.match.round
    assert ends_at(game) is None
    for now in 0, 3:
        at(now), start_clock(round, director())
    assert ends_at(game) == minute(45)
    at(10), pause_clock(round, director())
    at(17)
    assert (ends_at(game), clock_of(game).reading) == (None, "35:00")
    start_clock(round, director()), add_minutes(round, 5, director())
    assert ends_at(game) == minute(57)
    at(70), add_minutes(round, 5, director())
    assert ends_at(game) == minute(75)
    reset_clock(round, director())
    assert ends_at(game) is None


def test_each_rotation_of_each_sitting_has_its_own_clock(at):
    round = next_round(tournament(4, time_limit=30, tables=3))
    at(0), start_clock(round, director())
    at(40), start_clock(round, director(), rotation=2)
    at(120), start_clock(round, director(), sitting=2)
    ends = {(game.match.sitting, game.rotation): ends_at(game) for game in games_of(round)}
    assert {key: end for key, end in ends.items() if end} == {
        (1, 1): minute(30),
        (1, 2): minute(70),
        (2, 1): minute(150),
    }
    assert running_clock(round.tournament).ends_at == minute(150)


def test_no_clock_runs_once_its_games_are_finished():
    game = first_game(time_limit=45, pairs_per_team=1)
    start_clock(game.match.round, director())
    result(game, 200, 0)
    assert running_clock(game.tournament) is None


def test_a_clock_needs_a_time_limit_a_rotation_and_a_start():
    round = first_game().match.round
    with refused("no_time_limit"):
        start_clock(round, director())
    with refused("no_such_rotation"):
        start_clock(round, director(), rotation=4)
    with refused("not_started"):
        pause_clock(round, director())
