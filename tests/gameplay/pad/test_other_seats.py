"""Hands that were typed for four individuals, and arrive when others sit at that table."""

import pytest
from django.db import transaction

from desk.rounds.seat_changes import swap_seats
from gameplay.alerts import open_alerts
from tests import builders
from tests.gameplay.pad.pads import Pad, stored
from tests.gameplay.pad.test_two_sheets import Offline


@pytest.fixture
def game(db):
    """P1 and P3 play P2 and P4, and P5 rests."""
    return builders.games_of(builders.seated_round(builders.individual_event(5), (1, 3, 2, 4), (5,)))[0]


def swap(game, *numbers):
    cup = game.tournament
    swap_seats(cup.pk, 1, *(cup.teams.get(number=number).pk for number in numbers), builders.director())


def typed_after_a_swap_that_a_restore_took_back(game):
    with transaction.atomic():
        swap(game, 1, 5)
        phone = Offline(game).hand(30, 0).hand(0, 20)
        transaction.set_rollback(True)
    return phone


def test_hands_are_not_credited_to_whoever_had_the_seat_in_the_backup(game, api, desk):
    assert typed_after_a_swap_that_a_restore_took_back(game).reconnect() == [202, 202]
    alert = open_alerts(game.tournament).earliest("pk")
    assert (alert.cause, "P5 / P3" in alert.note, stored(game)) == ("other_pairs", True, [])
    floor = desk.get("/desk/cup/floor/").text
    assert ("change who sits where" in floor, "no longer in the tournament" in floor) == (True, False)

    swap(game, 1, 5)
    api.post(f"/api/v1/tournaments/cup/alerts/{alert.pk}/settle/", {"game": game.pk, "later": True})
    assert stored(game) == [(30, 0), (0, 20)]


def test_they_go_in_by_themselves_once_the_swap_has_been_made_again(game):
    phone = typed_after_a_swap_that_a_restore_took_back(game)
    swap(game, 1, 5)
    assert (phone.reconnect(), stored(game)) == ([201, 201], [(30, 0), (0, 20)])


def test_the_desk_is_asked_about_hands_of_a_player_whom_it_has_moved_meanwhile(game):
    phone = Offline(game).hand(30, 0)
    swap(game, 1, 5)
    assert (phone.reconnect(), stored(game)) == ([202], [])


def test_a_corrected_name_or_partners_who_trade_seats_leave_the_sides_as_they_were(game):
    phone = Offline(game).hand(30, 0)
    game.tournament.teams.filter(number=2).update(name="Pepa")
    swap(game, 1, 3)
    assert phone.reconnect() == [201]


def test_hands_of_a_round_that_is_drawn_otherwise_after_a_restore_say_whose_they_were(db):
    cup = builders.individual_event(4)
    with transaction.atomic():
        phone = Offline(builders.games_of(builders.seated_round(cup, (1, 3, 2, 4)))[0]).hand(30, 0)
        transaction.set_rollback(True)
    [game] = builders.games_of(builders.seated_round(cup, (1, 2, 3, 4)))
    # The table's card was printed before the backup.
    phone.pad = Pad()
    assert (phone.reconnect(), stored(game)) == ([202], [])
    alert = open_alerts(cup).get()
    assert (alert.cause, "P1 / P3" in alert.note, "P2 / P4" in alert.note) == ("deleted", True, True)
