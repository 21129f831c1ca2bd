"""SQLite has one writer at a time."""

import pytest
from django.db import connection

import domino
from files.demo import play_demo
from gameplay.models import Game


@pytest.mark.django_db(transaction=True)
def test_the_bots_of_a_demo_hold_no_lock_while_they_play(monkeypatch):
    locked, play_hand = set(), domino.play_hand

    def watched(*arguments):
        locked.add(connection.in_atomic_block)
        return play_hand(*arguments)

    monkeypatch.setattr(domino, "play_hand", watched)
    play_demo(teams=2, seed=1)

    assert locked == {False}
    assert Game.objects.filter(state=Game.State.OFFICIAL).count() == 9
