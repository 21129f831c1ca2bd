import random

import pytest

import domino
from gameplay.confirmation import dispute_game
from gameplay.hands import HandEntry, record_hand
from gameplay.mixups import swap_games, swap_sides
from gameplay.penalties import PenaltyEntry, give_penalty
from gameplay.results import ResultEntry, enter_result
from tests import builders
from tests.builders import director, first_game, games_of, hand, next_round, result, tournament
from tests.gameplay.hall import TABLE, fresh, refused, told

pytestmark = pytest.mark.django_db


def test_two_games_exchange_their_sheets_and_keep_their_versions():
    one, other = games_of(next_round(tournament(2)))[:2]
    hand(one, "home", 30, TABLE, key="k")
    give_penalty(one.pk, PenaltyEntry("away", 40, "Signs", "yellow", seat=3), TABLE)
    result(other, 120, 205)
    with refused("reason_needed"):
        swap_games(one.pk, other.pk, director())
    swap_games(one.pk, other.pk, director(), "Wrong tables", seen=(70, 0))
    with refused("changed"):
        swap_games(one.pk, other.pk, director(), "Wrong tables", seen=(70, 0))
    assert [(game.score, game.state) for game in map(fresh, (one, other))] == [
        ((120, 205), "official"),
        ((70, 0), "playing"),
    ]
    assert str(other.penalties.get().player) == "T2 player 4"
    assert one.hands.get().replaced_at
    assert not record_hand(one.pk, HandEntry(1, told("home", 30), "k"), TABLE)


def test_a_sheet_moves_to_an_empty_game_of_its_own_round_only():
    cup = tournament(4)
    (one, other, *_rest), later = games_of(next_round(cup)), games_of(next_round(cup))[0]
    hand(one, "home", 30)
    for wrong in later, one:
        with refused("invalid"):
            swap_games(one.pk, wrong.pk, director())
    swap_games(one.pk, other.pk, director())
    assert (fresh(one).state, fresh(other).score) == ("waiting", (30, 0))


def played(rules, number, seed):
    chance = random.Random(seed)
    hand = domino.Game(rules, number=number).deal(chance)
    while not hand.result:
        hand.play(chance.choice(hand.legal))
    return {"record": hand.record().to_json()}


@pytest.mark.parametrize("rules", ["patio", "ponce", "cubano"])
def test_swapping_sides_mirrors_every_hand_however_it_was_entered(rules):
    game = first_game(rules=rules, options={"target": 5000})
    entries = [
        *(played(game.tournament.game_rules, number, seed=number) for number in range(1, 7)),
        {"end": "block", "pips": [3, 20, 9, 12], "last": 0, "opener": 3},
        {"end": "domino", "winner": "away", "pips": [30, 4]},
    ]
    if rules == "patio":
        entries.append(told("home", 20) | {"bonuses": [{"kind": "capicua", "side": "home"}]})
    for number, entry in enumerate(entries, 1):
        record_hand(game.pk, HandEntry(number, entry), TABLE)
    give_penalty(game.pk, PenaltyEntry("home", 40, "Signs"), TABLE)
    scores, total = list(game.hands.values_list("away_points", "home_points")), fresh(game).score
    swap_sides(game.pk, director())
    assert list(game.hands.current().values_list("home_points", "away_points")) == scores
    assert fresh(game).score == total[::-1]


def test_swapping_sides_turns_a_final_score_and_a_walkover():
    one, other, empty = games_of(next_round(tournament(2)))[:3]
    result(one, 200, 90), enter_result(other.pk, ResultEntry(absent="home"), director())
    for game in one, other:
        swap_sides(game.pk, director(), "Sides")
    assert (fresh(one).score, fresh(other).absent) == ((90, 200), "away")
    with refused("nothing_entered"):
        swap_sides(empty.pk, director())


def test_the_other_games_dispute_follows_its_sheet():
    one, other = builders.games_of(builders.next_round(builders.tournament(2)))[:2]
    for game, loser in (one, 10), (other, 90):
        builders.result(game, 200, loser, by=TABLE)
        dispute_game(game.pk, TABLE, f"Not {loser}")
    swap_games(one.pk, other.pk, builders.director(), "Wrong table")

    assert [(each.score, each.state, each.disputed) for each in (fresh(one), fresh(other))] == [
        ((200, 90), "pending", True),
        ((200, 10), "official", False),
    ]
    [dispute] = one.tournament.alerts.filter(settled_at=None)
    assert (dispute.note, dispute.game, dispute.table) == ("Not 90", one, one.table)
