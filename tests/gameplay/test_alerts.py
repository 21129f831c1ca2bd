import pytest
from django.utils import timezone

from common.refusals import Refusal
from gameplay.alerts import call_director, keep_refused, open_alerts, settle
from gameplay.confirmation import dispute_game
from gameplay.models import Game
from gameplay.refused import use_entries, with_those_after
from tests.builders import director, first_game, games_of, hand, next_round, result, tournament
from tests.gameplay.hall import AWAY, TABLE, fresh, refused, refused_hand, told, won_by_home
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def kept(game, entry):
    return keep_refused(game.tournament.pk, TABLE, entry, Refusal("No"), key=str(len(str(entry))), game_id=game.pk)


def test_a_call_is_open_once_until_it_is_answered():
    cup = first_game().tournament
    call = call_director(cup.pk, TABLE, key="a")
    assert call_director(cup.pk, TABLE, key="b") == call
    assert (settle(call, director()), settle(call, director())) == (True, False)
    assert call_director(cup.pk, TABLE, key="a") == call
    assert not open_alerts(cup).exists()
    assert call_director(cup.pk, TABLE, key="c").table == 1
    assert open_alerts(cup).count() == 1


def test_an_entry_is_kept_whole_and_once_though_its_game_is_gone_and_the_tournament_finished():
    game = first_game()
    cup, entry = game.tournament, {"kind": "hand", "number": 2, "pips": [3, 40], "odd": "\x00\ud800"}
    Game.objects.filter(pk=game.pk).delete()
    Tournament.objects.update(finished_at=timezone.now())
    for _time in range(2):
        keep_refused(cup.pk, TABLE, entry, Refusal("Gone\x00", code="deleted"), key="k", game_id=game.pk)
    alert = open_alerts(cup).get()
    assert (alert.entry, alert.cause, alert.note, alert.game, alert.table) == (entry, "deleted", "Gone", None, 1)


def test_a_dispute_cannot_be_dismissed_while_its_game_stays_disputed():
    with refused("dispute"):
        settle(dispute_game(won_by_home().pk, AWAY), director())


def test_the_phones_hand_takes_the_place_of_the_stored_one_once():
    game = first_game()
    hand(game, "home", 30, TABLE), hand(game, "home", 20, TABLE)
    alert = refused_hand(game, 1, "away", 35)
    use_entries([alert], director())
    with refused("settled"):
        use_entries([alert], director())
    assert (fresh(game).score, game.hands.count(), alert.outcome) == ((20, 35), 3, "used")


def test_a_run_of_entries_goes_into_another_game_after_its_last_hand():
    game, other = games_of(next_round(tournament(2)))[:2]
    hand(other, "home", 5)
    first = refused_hand(game, 1, "away", 35)
    refused_hand(game, 2, "away", 10), refused_hand(other, 9, "home", 1)
    kept(game, {"kind": "correction", "number": 2, **told("away", 12)})
    kept(game, {"kind": "penalty", "against": "away", "points": 40, "reason": "Signs"})
    use_entries(with_those_after(first), director(), into=other.pk)
    assert (fresh(game).score, fresh(other).score) == ((0, 0), (45, 47))
    assert open_alerts(game.tournament).get().game == other


def test_a_run_with_one_entry_that_cannot_be_is_not_used_at_all():
    game = first_game()
    first = refused_hand(game, 1, "away", 35)
    refused_hand(game, 2, "away", 500)
    with pytest.raises(Refusal):
        use_entries(with_those_after(first), director())
    assert (game.hands.count(), open_alerts(game.tournament).count()) == (0, 2)


def test_an_undo_and_a_walkover_can_be_used():
    game = won_by_home()
    use_entries([kept(game, {"kind": "undo", "number": 3})], director())
    assert fresh(game).score == (140, 0)
    use_entries([kept(game, {"kind": "walkover", "absent": "home"})], director())
    assert fresh(game).score == (0, 200)


def test_a_hand_is_not_used_where_a_final_score_would_hide_it():
    game = first_game()
    result(game, 200, 100)
    with refused("final"):
        use_entries([refused_hand(game, 1, "away", 35)], director())
