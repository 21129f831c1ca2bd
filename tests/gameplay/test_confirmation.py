import pytest

from gameplay.confirmation import confirm_game, confirm_games, dispute_game
from gameplay.hands import HandEntry, correct_hand, undo_hand
from gameplay.penalties import PenaltyEntry, give_penalty
from gameplay.results import ResultEntry, clear_result, enter_result
from tests.builders import director, first_game, games_of, hand, next_round, result, table_of, tournament
from tests.gameplay.hall import AWAY, HOME, TABLE, fresh, refused, told, win, won_by_home
from tournaments.actors import Actor, ActorKind

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("setting", ["off", "opponents", "desk"])
def test_a_disputed_game_is_out_of_the_standings_whatever_the_table_does_next(setting):
    game = won_by_home(confirmation=setting)
    dispute_game(game.pk, AWAY, "Hand 3 was ours")
    assert table_of(game.tournament)["T1"]["points"] == 0
    undo_hand(game.pk, 3, TABLE)
    hand(game, "home", 60, TABLE)
    assert (game.state, game.disputed) == ("pending", True)
    assert table_of(game.tournament)["T1"]["points"] == 0
    confirm_game(game.pk, director())
    assert table_of(game.tournament)["T1"]["points"] == 200
    assert game.alerts.get().outcome == "kept"


def test_the_desks_correction_settles_a_dispute_and_its_card_does_not():
    game = won_by_home()
    dispute_game(game.pk, AWAY)
    give_penalty(game.pk, PenaltyEntry("away", 0, "Shouting", "yellow"), director())
    assert fresh(game).disputed
    correct_hand(game.pk, HandEntry(3, told("home", 65)), director(), "Recounted")
    assert (fresh(game).state, fresh(game).disputed, game.alerts.get().outcome) == ("official", False, "corrected")


def test_the_desk_closes_a_dispute_of_a_game_that_is_under_way_again():
    game = won_by_home()
    dispute_game(game.pk, AWAY)
    undo_hand(game.pk, 3, TABLE)
    confirm_game(game.pk, director())
    assert (fresh(game).state, fresh(game).disputed, fresh(game).confirmed_at) == ("playing", False, None)


def test_a_dispute_that_is_sent_again_after_its_settling_does_not_come_back():
    game = won_by_home()
    first = dispute_game(game.pk, TABLE, key="k")
    assert dispute_game(game.pk, TABLE, key="other") == first
    confirm_game(game.pk, director())
    assert dispute_game(game.pk, TABLE, key="k") == first
    assert fresh(game).state == "official"


def test_the_losers_confirm_and_neither_the_winners_nor_the_table_nor_a_third_team():
    game = won_by_home(confirmation="opponents")
    for who in HOME, TABLE, Actor(ActorKind.TEAM, 3):
        with refused("not_yours"):
            confirm_game(game.pk, who)
    assert confirm_game(game.pk, AWAY, seen=(210, 0))
    assert not confirm_game(game.pk, AWAY)
    assert fresh(game).state == "official"


@pytest.mark.parametrize("team", [HOME, AWAY])
def test_either_side_confirms_a_draw(team):
    game = first_game(confirmation="opponents", level_at_time="draw")
    result(game, 90, 90, TABLE, time_up=True)
    assert confirm_game(game.pk, team)


def test_no_team_confirms_where_the_desk_does():
    game = won_by_home(confirmation="desk")
    with refused("not_yours"):
        confirm_game(game.pk, AWAY)


def test_a_team_ends_its_own_dispute_and_not_anothers():
    game, other = (win(game) for game in games_of(next_round(tournament(2, confirmation="opponents")))[:2])
    dispute_game(game.pk, AWAY)
    dispute_game(other.pk, HOME)
    assert confirm_game(game.pk, AWAY)
    with refused("not_yours"):
        confirm_game(other.pk, AWAY)


def test_a_score_that_changed_after_it_was_seen_is_not_confirmed():
    game = won_by_home(confirmation="opponents")
    correct_hand(game.pk, HandEntry(3, told("home", 80)), TABLE)
    with refused("changed"):
        confirm_game(game.pk, AWAY, seen=(210, 0))


def test_an_unfinished_game_is_neither_confirmed_nor_disputed():
    game = first_game()
    for door in confirm_game, dispute_game:
        with refused("unfinished"):
            door(game.pk, director())


def test_confirming_all_passes_over_the_disputed_and_the_changed():
    games = [win(game) for game in games_of(next_round(tournament(2, confirmation="desk")))[:3]]
    dispute_game(games[1].pk, AWAY)
    correct_hand(games[2].pk, HandEntry(3, told("home", 80)), TABLE)
    assert confirm_games(games[0].tournament.pk, {game.pk: (210, 0) for game in games}, director()) == [games[0].pk]
    assert [fresh(game).state for game in games] == ["official", "pending", "pending"]


@pytest.mark.parametrize("who", [TABLE, Actor(ActorKind.REFEREE, 7)])
def test_the_table_changes_only_the_last_hand_and_only_until_the_game_is_confirmed(who):
    game = won_by_home(confirmation="opponents")
    with refused("not_last"):
        correct_hand(game.pk, HandEntry(2, told("home", 71)), who)
    correct_hand(game.pk, HandEntry(3, told("home", 71)), who)
    confirm_game(game.pk, AWAY)
    for attempt in (
        lambda: correct_hand(game.pk, HandEntry(3, told("home", 72)), who, "A reason"),
        lambda: undo_hand(game.pk, 3, who, "A reason"),
        lambda: enter_result(game.pk, ResultEntry(absent="home"), who),
        lambda: give_penalty(game.pk, PenaltyEntry("home", 40, "Talking"), who),
        lambda: dispute_game(game.pk, who),
    ):
        with refused("confirmed"):
            attempt()
    with refused("reason_needed"):
        undo_hand(game.pk, 3, director())
    assert fresh(game).score == (211, 0)


def test_the_table_cannot_remove_the_desks_score():
    game = first_game()
    result(game, 200, 100)
    with refused("confirmed"):
        clear_result(game.pk, TABLE)


def test_where_nobody_confirms_a_game_closes_when_a_later_round_begins_at_its_table():
    cup = tournament(4)
    game = win(games_of(next_round(cup))[0])
    later = games_of(next_round(cup))
    hand(next(other for other in later if other.table != game.table), "home", 10)
    correct_hand(game.pk, HandEntry(3, told("home", 75)), TABLE)
    hand(next(other for other in later if other.table == game.table), "home", 10)
    with refused("confirmed"):
        undo_hand(game.pk, 3, TABLE)


def test_a_walkover_that_is_written_ahead_of_time_closes_no_game_at_its_table():
    cup = tournament(2, system="double_round_robin", pairs_per_team=1)
    (game,), (later,) = (games_of(next_round(cup)) for _round in range(2))
    win(game)
    enter_result(later.pk, ResultEntry(absent="home"), director())
    undo_hand(game.pk, 3, TABLE)
    assert (later.table, fresh(game).score) == (game.table, (140, 0))


def test_a_correction_that_is_sent_again_does_not_overwrite_a_later_one():
    game = won_by_home()
    for key, points in ("a", 75), ("b", 80), ("a", 75):
        correct_hand(game.pk, HandEntry(3, told("home", points), key), TABLE)
    assert fresh(game).score == (220, 0)
