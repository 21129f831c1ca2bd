from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from desk.rounds.match_changes import plan_match
from desk.rounds.publishing import take_back_round
from files.archive import import_archive, write_archive
from gameplay.clocks import add_minutes, clock_of, ends_at, pause_clock, reset_clock, running_clock, start_clock
from gameplay.pad.topics import topic_of
from tests.builders import director, first_game, games_of, hand, next_round, result, tournament
from tests.gameplay.hall import refused
from tests.gameplay.pad.pads import Pad
from tournaments.topics import revisions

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


CLOCKS = "/api/v1/tournaments/cup/rounds/1/clocks/"


@pytest.fixture
def put_off(at):
    """The game at table 2, an hour after its round's 30 minutes began. The other table has finished."""
    round = next_round(tournament(4, pairs_per_team=1, time_limit=30))
    played, game = games_of(round)
    at(0), start_clock(round, director())
    plan_match(round.tournament_id, game.match_id, {"postponed": True}, director())
    result(played, 200, 0)
    at(60)
    return games_of(round)[1]


def test_a_put_off_match_has_its_own_clock_which_is_shown_once_it_is_started(put_off, desk, api):
    pad, match = Pad(put_off.table), put_off.match
    assert pad.state()["games"][0]["clock"] is None
    assert 'role="timer"' not in desk.get("/t/cup/screen/").text
    assert f'name="match" value="{match.pk}"' in desk.get("/desk/cup/floor/?round=1").text

    desk.post("/desk/cup/floor/clock/1/", {"step": "start", "sitting": 1, "rotation": 1, "match": match.pk})
    assert pad.state()["games"][0]["clock"]["ends_at"] == minute(90).timestamp() * 1000
    assert f"Round 1 · {match}" in desk.get("/t/cup/screen/").text

    clocks = api.post(CLOCKS, {"step": "add", "minutes": 5, "match": match.pk}, format="json").json()
    ends = [(clock["match"], datetime.fromisoformat(clock["ends_at"])) for clock in clocks]
    assert ends == [(None, minute(30)), (match.pk, minute(95))]

    copy = import_archive(write_archive(match.round.tournament_id).encode(), slug="copy")
    assert ends_at(games_of(copy.round_set.get())[1]) == minute(95)


@pytest.mark.parametrize("plans", [[{"postponed": False}], [{"postponed": False}, {"venue": "Casino"}]])
def test_a_match_that_is_put_off_no_longer_does_not_get_the_expired_clock_back(put_off, plans):
    for plan in plans:
        plan_match(put_off.tournament.pk, put_off.match_id, plan, director())
    assert clock_of(games_of(put_off.match.round)[1]) is None
    assert running_clock(put_off.tournament) is None


def test_a_match_put_off_by_mistake_rejoins_a_clock_that_runs_and_one_moved_afterwards_leaves_it(at):
    game = first_game(time_limit=30)
    round = game.match.round
    at(0), start_clock(round, director())
    for postponed in True, False:
        plan_match(round.tournament_id, game.match_id, {"postponed": postponed}, director())
    assert ends_at(games_of(round)[0]) == minute(30)
    at(60), plan_match(round.tournament_id, game.match_id, {"starts_at": minute(5000)}, director())
    assert ends_at(games_of(round)[0]) is None


def test_only_a_put_off_match_of_the_round_has_a_clock_of_its_own(put_off, api):
    on_time = games_of(put_off.match.round)[0].match_id
    answers = [api.post(CLOCKS, {"step": "start", "match": match}, format="json") for match in (on_time, 999999)]
    assert [(each.status_code, each.json()["code"]) for each in answers] == [(409, "not_put_off"), (409, "deleted")]


def test_a_round_that_is_taken_back_loses_its_matches_clocks():
    match = first_game(time_limit=30).match
    plan_match(match.round.tournament_id, match.pk, {"postponed": True}, director())
    start_clock(match.round, director(), match=match.pk)
    take_back_round(match.round.tournament_id, 1, director())
    assert not match.clocks.exists()


def test_the_clock_started_last_is_shown_though_the_computers_was_set_back(at):
    round = first_game(time_limit=30).match.round
    at(60), start_clock(round, director())
    at(5), start_clock(round, director(), rotation=2)
    assert running_clock(round.tournament).rotation == 2


def test_pads_and_team_links_hear_of_a_hand_after_the_computers_clock_was_set_back(at):
    first = first_game()
    second = next(game for game in games_of(first.match.round) if (game.table, game.rotation) == (first.table, 2))
    topics = [topic_of(first.tournament.table_set.get(number=first.table)), f"team:{first.match.home_id}"]
    at(60), result(first, 200, 0)
    before, state = revisions(topics), Pad().state()
    at(0), hand(second, "home", 30)
    assert [revisions(topics)[topic] != before[topic] for topic in topics] == [True, True]
    assert Pad().state()["revision"] > state["revision"]
