"""The pad when a computer's time is set back, and when a match that was put off gets its clock."""

import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from desk.rounds.match_changes import plan_match
from gameplay.clocks import start_clock
from gameplay.pad import state
from tests import builders


@pytest.mark.parametrize("seconds", [12, 3600])
def test_the_pad_follows_the_desk_after_the_laptops_time_is_set_back(open_pad, monkeypatch, seconds):
    first = builders.first_game()
    second = first.match.games.get(table=1, rotation=2)
    builders.result(first, 200, 0)
    builders.hand(second, "home", 10)
    phone = open_pad()
    phone.shows_score(10, 0)

    now = timezone.now
    monkeypatch.setattr(timezone, "now", lambda: now() - timedelta(seconds=seconds))
    monkeypatch.setattr(state, "time", SimpleNamespace(time=lambda: time.time() - seconds))
    builders.hand(second, "away", 25)
    phone.shows_score(10, 25)


def test_the_pad_turns_to_a_put_off_match_when_its_clock_is_started(open_pad):
    cup = builders.tournament(4, pairs_per_team=1, time_limit=30)
    first, _second = builders.next_round(cup), builders.next_round(cup)
    match = first.matches.first()
    start_clock(first, builders.director())
    plan_match(cup.pk, match.pk, {"postponed": True}, builders.director())
    phone = open_pad()
    phone.shows("Round 2")

    start_clock(first, builders.director(), match=match.pk)
    phone.shows("Round 1")
    expect(phone.page.locator("body")).to_contain_text("29:")
