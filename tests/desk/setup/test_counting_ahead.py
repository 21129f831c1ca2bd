"""Counting with no lock gives what counting under it would."""

from random import Random

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from common.sendings import WRITE
from desk.rounds.publishing import change_round, count_for_round
from desk.setup.setting_effects import StateOfPlay, effects_of
from desk.setup.tournaments import change_settings, count_for_settings, try_settings
from gameplay.models import Game, Hand
from tests import builders
from tests.files import events
from tournaments.models import Team

pytestmark = pytest.mark.django_db

CHANGES = [
    {"options": {"target": 40}},
    {"options": {"target": 300}},
    {"walkover_score": [50, 10], "cap": True},
    {"confirmation": "desk", "options": {"target": 60}},
    {"stop_when_decided": False, "match_by": "points"},
    {"hands_after_time": 1, "level_at_time": "draw"},
    {"ranking": ["games_won"]},
]


@pytest.fixture(autouse=True)
def every_event_is_large(monkeypatch):
    monkeypatch.setattr("gameplay.event_size.FEW_TEAMS", 0)


def test_a_dry_run_writes_nothing_and_tells_what_the_change_then_does():
    shape = {"rotations": 3, "match_by": "games", "stop_when_decided": True, "options": {"target": 100}}
    cup, chance, seen = events.played(1, 3, **shape), Random(1), set()
    cup.teams.filter(number=1).update(status=Team.Status.WITHDRAWN)
    for settings in CHANGES:
        keep = chance.random() < 0.25
        with CaptureQueriesContext(connection) as queries:
            told = try_settings(cup.pk, settings, keep_played_targets=keep)
        assert not [query for query in queries if WRITE.match(query["sql"])]
        with transaction.atomic():
            before = StateOfPlay.of(cup)
            changed = change_settings(cup.pk, settings, builders.director(), keep_played_targets=keep)
            logged = cup.log.filter(action="tournament.changed").values("before", "after").first()
            assert told == effects_of(changed, logged, before, StateOfPlay.of(changed))
            assert events.stale(cup) == []
            transaction.set_rollback(True)
        seen |= {game.effect for game in told.games}
    assert len(seen) >= 3


def test_a_hand_that_comes_while_the_games_are_counted_is_counted_too():
    first, second = builders.games_of(builders.next_round(cup := builders.tournament(4, pairs_per_team=1)))
    for game in first, second:
        builders.hand(game, "home", 60)
    ahead = count_for_settings(cup.pk, settings := {"options": {"target": 50}})
    builders.hand(second, "away", 90)
    change_settings(cup.pk, settings, builders.director(), ahead=ahead)
    assert list(Game.objects.values_list("state", "home_points", "away_points")) == [("official", 60, 0)] * 2
    assert list(Hand.objects.filter(game=second).values_list("counted", flat=True)) == [True, False]


def test_what_was_counted_for_another_target_is_not_used():
    builders.hand(game := builders.first_game(pairs_per_team=1), "home", 60)
    ahead = count_for_round(game.tournament.pk, 1, {"target": 50})
    change_round(game.tournament.pk, 1, {"target": 70}, builders.director(), ahead)
    assert Game.objects.get().state == "playing"


def test_a_rounds_new_target_reads_the_hands_of_no_other_round(monkeypatch):
    cup, read = builders.tournament(4, pairs_per_team=1), []
    for _round in range(2):
        builders.hand(builders.games_of(builders.next_round(cup))[0], "home", 60)
    monkeypatch.setattr("gameplay.facts.Facts.of", lambda game, of=events.Facts.of: read.append(game) or of(game))
    change_round(cup.pk, 2, {"target": 50}, builders.director())
    assert [game.match.round.number for game in read] == [2, 2]
    assert list(Game.objects.filter(state="official").values_list("match__round__number", flat=True)) == [2]


def test_a_dry_run_gives_no_walkover_against_an_individual_who_has_left():
    cup = builders.individual_event(4, options={"target": 100})
    builders.hand(game := builders.games_of(builders.next_round(cup))[0], "home", 110)
    cup.teams.filter(number=1).update(status=Team.Status.WITHDRAWN)
    before, told = StateOfPlay.of(cup), try_settings(cup.pk, settings := {"options": {"target": 200}})
    changed = change_settings(cup.pk, settings, builders.director())
    game.refresh_from_db()
    assert (game.state, *game.score) == ("playing", 110, 0)
    assert told.games == effects_of(changed, {}, before, StateOfPlay.of(changed)).games
