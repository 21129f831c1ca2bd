from random import Random

import pytest

import domino
from gameplay.hands import HandEntry, record_hand
from gameplay.models import Game
from gameplay.online import reviews
from gameplay.online.models import Review
from tests import builders
from tests.gameplay.online.seats import Screen, long_game, run_what_is_due


def played(rules="internacional", seed=3):
    record = domino.play_hand(domino.Game(domino.PRESETS[rules]), [domino.BOTS["random"]] * 2, Random(seed))
    return domino.Hand.from_record(record)


def entered(written, **settings):
    game = long_game(**settings)
    record_hand(game.pk, HandEntry(1, {"record": written}), builders.director())
    return f"/api/v1/games/{game.pk}/hands/1/", f"/t/cup/games/{game.pk}/"


def test_the_sheet_links_each_hand_with_a_record_and_its_download_replays(client):
    hand = played()
    _api, page = entered(hand.record().to_json())
    builders.hand(Game.objects.get(), "home", 20)
    sheet = client.get(page).text
    assert (f"{page}hands/1/" in sheet, f"{page}hands/2/" in sheet) == (True, False)
    assert [client.get(f"{page}hands/{number}/").status_code for number in (0, 1, 2, 3)] == [404, 200, 404, 404]
    download = client.get(f"{page}hands/1/?download")
    assert download["Content-Disposition"] == 'attachment; filename="hand-1.json"'
    assert domino.replay(domino.Record.from_json(download.json())).score == hand.result.score


def test_a_hand_under_way_cannot_be_replayed_or_reviewed(client):
    screen = Screen(long_game())
    screen.play()
    api = f"/api/v1/games/{screen.game.pk}/hands/1/"
    answers = (
        client.get(api + "replay/"),
        client.post(api + "review/"),
        client.get(screen.chairs[0].api + "hands/1/replay/"),
    )
    assert [answer.status_code for answer in answers] == [404] * 3


@pytest.mark.parametrize("rules", ["internacional", "cubano"])
@pytest.mark.parametrize("seed", range(3))
def test_a_referees_notes_with_the_tiles_left_give_back_the_deal(client, rules, seed):
    hand = played(rules, seed)
    closing = ["pass"] * 4 * (hand.result.end == "block")
    notes = {"opener": hand.opener, "plays": [*hand.plays, *closing], "left": [list(hand.tiles(s)) for s in range(4)]}
    replay = client.get(entered(notes, rules=rules)[0] + "replay/").json()
    assert (replay["deal"], replay["plays"]) == (hand.record().to_json()["deal"], list(hand.plays))


def test_notes_with_only_the_pips_are_replayed_without_tiles_and_not_reviewed(client):
    hand = played()
    api, page = entered({"opener": hand.opener, "plays": list(hand.plays), "pips": list(hand.result.pips)})
    assert (client.get(api + "replay/").json()["deal"], client.get(page + "hands/1/").status_code) == (None, 200)
    assert client.post(api + "review/").json()["code"] == "no_deal"


def test_a_review_is_made_once_in_the_background_and_marks_real_plays_with_legal_better_ones(client, thinkers):
    hand = played()
    api, _page = entered(hand.record().to_json())
    assert [client.post(api + "review/").status_code for _twice in range(2)] == [202, 202]
    run_what_is_due()
    marks = client.post(api + "review/").json()["marks"]
    assert (Review.objects.count(), set(thinkers)) == (1, {"for_pastimes"})
    assert 1 <= len(marks) <= 4
    assert [mark["cost"] for mark in marks] == sorted((mark["cost"] for mark in marks), reverse=True)
    for mark in marks:
        before = domino.Record.from_json(hand.record().to_json() | {"plays": list(hand.plays[: mark["play"] - 1])})
        then = domino.Hand.from_record(before)
        assert (mark["seat"], mark["made"]["play"]) == (then.turn, hand.plays[mark["play"] - 1])
        assert mark["better"]["play"] in set(then.legal) - {mark["made"]["play"]}


def test_a_play_that_the_solver_shows_to_throw_the_hand_away_is_marked():
    """Late in a hand, with a seat's choice between winning and losing."""
    verdicts = []
    for seed in range(150):
        record = played(seed=seed).record()
        hand = domino.Hand.from_record(domino.Record(record.rules, record.opener, record.deal))
        for play in (play for play in record.plays if play != "pass"):
            if sum(hand.view(0).counts) <= 6 and len(hand.legal) > 1:
                after, sign = hand.copy(), (1, -1)[hand.turn % 2]
                after.play(play)
                value = after.result.score[0] - after.result.score[1] if after.result else domino.solve(after).value
                best = domino.solve(hand)
                if sign * value < 0 < sign * best.value:
                    mark = reviews.judge(hand.view(hand.turn), play)
                    verdicts.append(bool(mark and mark["better"]["play"] in best.best))
            hand.play(play)
    assert len(verdicts) >= 3
    # A seat does not know all that the solver does.
    assert sum(verdicts) > len(verdicts) / 2


def test_reviews_are_refused_while_too_many_wait(client, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_WAITING", 0)
    assert client.post(entered(played().record().to_json())[0] + "review/").status_code == 429
