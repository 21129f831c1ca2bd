import pytest

from gameplay.hands import HandEntry, correct_hand, undo_hand
from gameplay.penalties import PenaltyEntry, give_penalty, withdraw_penalty
from tests.builders import director, first_game, hand, result
from tests.gameplay.hall import TABLE, fresh, refused, told, won_by_home

pytestmark = pytest.mark.django_db

TALKING = PenaltyEntry("home", 40, "Talking", "yellow", seat=2, key="k")


def test_a_penalty_gives_the_opponents_its_points_once_and_can_be_withdrawn():
    game = first_game()
    hand(game, "home", 30, TABLE)
    assert [give_penalty(game.pk, TALKING, TABLE) for _time in range(2)] == [True, False]
    penalty = game.penalties.get()
    assert (fresh(game).score, penalty.hand_number, str(penalty.player)) == ((30, 40), 2, "T1 player 2")
    assert [withdraw_penalty(game.pk, penalty.pk, TABLE) for _time in range(2)] == [True, False]
    assert not give_penalty(game.pk, TALKING, TABLE)
    assert fresh(game).score == (30, 0)


def test_a_penalty_that_reaches_the_target_ends_the_game_only_with_the_hand():
    game = first_game()
    hand(game, "away", 90), hand(game, "away", 80)
    give_penalty(game.pk, TALKING, director())
    assert (fresh(game).score, fresh(game).finished) == ((0, 210), False)
    hand(game, "home", 10)
    assert (game.score, game.winner) == ((10, 210), "away")


def test_a_penalty_after_the_last_hand_counts_in_that_hand():
    game = won_by_home()
    give_penalty(game.pk, TALKING, director())
    assert (fresh(game).score, fresh(game).winner, game.penalties.get().hand_number) == ((210, 40), "home", 3)


def test_a_penalty_of_a_hand_that_a_correction_puts_after_the_end_does_not_count():
    game = first_game()
    for points in 90, 90, 10:
        hand(game, "home", points)
    give_penalty(game.pk, TALKING, director())
    correct_hand(game.pk, HandEntry(3, told("home", 20)), director())
    assert fresh(game).score == (200, 0)


def test_a_penalty_of_the_hand_under_way_still_counts_after_the_hand_before_it_is_undone():
    game = first_game()
    for points in 90, 90, 10:
        hand(game, "home", points)
    give_penalty(game.pk, TALKING, director())
    undo_hand(game.pk, 3, director())
    hand(game, "home", 25)
    assert (game.score, game.finished) == ((205, 40), True)


def test_the_table_cannot_withdraw_the_directors_penalty():
    game = first_game()
    give_penalty(game.pk, TALKING, director())
    with refused("not_yours"):
        withdraw_penalty(game.pk, game.penalties.get().pk, TABLE)


def test_a_final_score_takes_a_card_and_no_points():
    game = first_game()
    result(game, 200, 100)
    with refused("game_over"):
        give_penalty(game.pk, TALKING, director())
    assert give_penalty(game.pk, PenaltyEntry("home", 0, "Insult", "red"), director())
    assert (fresh(game).score, fresh(game).state) == ((200, 100), "official")


@pytest.mark.parametrize(
    ("entry", "field"),
    [
        (PenaltyEntry("north", 40, "x"), "against"),
        (PenaltyEntry("home", -1, "x"), "points"),
        (PenaltyEntry("home", 0, "x"), "points"),
        (PenaltyEntry("home", 40, "x", "green"), "card"),
        (PenaltyEntry("home", 40, "x", "red", seat=1), "seat"),
    ],
)
def test_a_penalty_that_cannot_be_names_its_field(entry, field):
    game = first_game()
    with refused("invalid") as raised:
        give_penalty(game.pk, entry, director())
    assert (raised.value.field, game.penalties.count()) == (field, 0)


def test_a_penalty_needs_its_reason():
    with refused("reason_needed"):
        give_penalty(first_game().pk, PenaltyEntry("home", 40, "  "), director())
