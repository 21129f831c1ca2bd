"""Every surface names the same round, and a withdrawal's walkovers wait for theirs."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from desk.rounds.match_changes import mark_absent, plan_match
from desk.teams.adjustments import adjust
from desk.teams.withdrawals import withdraw_team
from scoring.crosstable import crosstables_of
from scoring.next_seats import next_match
from scoring.pairs import pairs_on
from scoring.ranking import MatchToPlay, round_date, round_in_play
from scoring.scoreboard import Scoreboard, scoreboard_of
from tests.builders import director, games_of, next_round, play_round, result, table_of, tournament
from tournaments.actors import Actor, ActorKind

PRINT = reverse("paper_standings", args=["cup"])
MONDAY = datetime(2026, 5, 4, 19, tzinfo=UTC)
WEEK, HOUR = timedelta(days=7), timedelta(hours=1)


def league(teams, rounds, **settings):
    cup = tournament(teams, pairs_per_team=1, **settings)
    return cup, [next_round(cup) for _round in range(rounds)]


def rounds_named(desk, api, knockout=False):
    """The printed table is that of the first phase, so it names no round of a knockout."""

    def number(pattern, text):
        return int(re.search(pattern, text)[1])

    return {
        number(r"(\d+)/$", desk.get("/desk/cup/").url),
        number(r"<h2>Round (\d+)", desk.get("/desk/cup/floor/").text),
        number(r"· Round (\d+)", desk.get("/").text),
        *([] if knockout else [number(r"up to round (\d+)", desk.get(PRINT).text)]),
        number(r"Round (\d+) of", desk.get("/t/cup/screen/").text),
        number(r"Round (\d+) of", desk.get("/t/cup/").text),
        number(r"(\d+)/$", desk.get("/t/cup/rounds/").url),
        api.get("/api/v1/tournaments/cup/").json()["round_in_play"],
    }


def test_with_fourteen_rounds_published_and_six_played_it_is_round_seven(desk, api):
    cup, rounds = league(8, 14, system="double_round_robin")
    for round in rounds[:6]:
        play_round(round)
    assert rounds_named(desk, api) == {7}
    assert "later rounds" not in desk.get(PRINT).text
    assert adjust(cup.pk, cup.teams.first().pk, director(), reason="Fine", points=-900).round_number == 7

    result(games_of(rounds[9])[0], 200, 0)
    assert rounds_named(desk, api) == {7}
    assert "later rounds count too" in desk.get(PRINT).text


def test_a_game_that_awaits_confirmation_or_is_put_off_holds_no_round_back(desk, api):
    cup, (first, *_later) = league(4, 3, confirmation="desk")
    reported, put_off = games_of(first)
    result(reported, 200, 0, by=Actor(ActorKind.TABLE, reported.table))
    assert (reported.state, rounds_named(desk, api)) == ("pending", {1})
    plan_match(cup.pk, put_off.match_id, {"postponed": True}, director())
    assert rounds_named(desk, api) == {2}


def test_an_overdue_match_holds_nothing_back_once_a_later_rounds_date_has_come(desk, api, monkeypatch):
    cup, rounds = league(4, 3)
    for weeks, round in enumerate(rounds):
        cup.round_set.filter(pk=round.pk).update(starts_at=MONDAY + weeks * WEEK)
    team = cup.teams.first()
    board = Scoreboard(cup)
    for now, number in (MONDAY + WEEK - HOUR, 1), (MONDAY + WEEK, 2):
        monkeypatch.setattr(timezone, "now", lambda now=now: now)
        assert rounds_named(desk, api) == {number}
        # The same scoreboard, since no revision announces a date.
        assert board.current_round.number == next_match(board, team.pk).round.number == number
        assert desk.get(reverse("team_link", args=[team.link_key])).context["current"].match.round.number == number


@pytest.mark.parametrize(
    ("dates", "own", "is_league", "expected"),
    [
        ([MONDAY - 2 * HOUR, MONDAY - HOUR], MONDAY - 2 * HOUR, True, 1),  # a hall that runs late
        ([MONDAY - WEEK, MONDAY], MONDAY - HOUR, True, 1),  # moved to just before the next round
        ([MONDAY - WEEK, MONDAY], MONDAY + WEEK, False, 2),  # moved to after it
        ([None, MONDAY], None, True, 2),
        ([None, MONDAY], None, False, 1),
        ([MONDAY - WEEK, None], MONDAY - WEEK, True, 1),
    ],
)
def test_which_match_is_overdue(dates, own, is_league, expected):
    to_play = [MatchToPlay(1, own), MatchToPlay(2, dates[1])]
    assert round_in_play(dict(enumerate(dates, 1)), to_play, MONDAY, league=is_league) == expected


def test_with_nothing_to_play_it_is_the_last_round_published():
    assert round_in_play({1: None, 2: None}, [], MONDAY) == 2
    assert round_in_play({}, [], MONDAY) is None


def test_one_match_brought_forward_does_not_date_its_round():
    assert round_date(None, [MONDAY, None]) is None
    assert round_date(None, [MONDAY, MONDAY + WEEK]) == MONDAY + WEEK


def points(cup):
    return {name: row["points"] for name, row in table_of(cup).items()}


def test_a_withdrawals_walkover_counts_once_a_match_of_its_round_is_played_out(desk):
    """The event of tests/cases/leagues/early-walkovers.csv, in which A to F are T1 to T6."""
    cup, rounds = league(6, 5)
    play_round(rounds[0])
    withdraw_team(cup.pk, cup.teams.get(name="T4").pk, director())
    after_one = {"T1": 200, "T2": 200, "T3": 200, "T4": 100, "T5": 100, "T6": 100}
    assert points(cup) == after_one
    assert {pair.team.name: pair.row.values["points"] for pair in pairs_on(scoreboard_of(cup))} == after_one
    assert sum(meeting.scored for row in crosstables_of(cup)[0].rows for meeting in row.meetings) == 900

    walkover = next(game for game in games_of(rounds[1]) if game.absent)
    winner = walkover.match.away if walkover.absent == "home" else walkover.match.home
    assert "Counts once its round is played" in desk.get(f"/t/cup/teams/{winner.pk}/").text
    result(next(game for game in games_of(rounds[1]) if not game.absent), 200, 0)
    assert points(cup)[winner.name] == after_one[winner.name] + 200
    assert "Counts once its round is played" not in desk.get(f"/t/cup/teams/{winner.pk}/").text


def test_a_later_round_that_withdrawals_have_emptied_waits_its_turn(db):
    cup, rounds = league(4, 3)
    for team in games_of(rounds[0])[0].match.teams:
        withdraw_team(cup.pk, team.pk, director())
    assert set(points(cup).values()) == {0}
    result(games_of(rounds[0])[1], 200, 50)
    assert sorted(points(cup).values()) == [0, 0, 450, 600]


def test_a_walkover_that_the_director_gives_counts_at_once(db):
    cup, [round] = league(4, 1)
    mark_absent(cup.pk, round.matches.first().pk, "away", director())
    assert sorted(points(cup).values()) == [0, 0, 0, 200]
