from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from domino import BOTS, PASS, PRESETS, DominoError, Game, Hand, estimate, halves, play_hand, replay
from domino.bots.inference import guess_deals
from domino.bots.learned import LEARNED
from domino.bots.master import master
from domino.bots.playout import Playout
from domino.bots.table import legal_moves, turns_of
from domino.bots.unseen import Unseen
from domino.tiles import mask_of, tiles_in
from tests.domino.hands import after, every_variant, played

INTERNACIONAL = PRESETS["internacional"]
every_bot = pytest.mark.parametrize("bot", BOTS.values(), ids=BOTS)


def quick_master(view, rng):
    return master(view, rng, deals=20)


def choices(rules, tiles, how_many):
    hands = (played(rules, seed, tiles) for seed in range(200))
    return [hand for hand in hands if len(hand.legal) > 1][:how_many]


def holding(hand, held):
    """The same plays from a deal that leaves each seat with other tiles. Raises if a pass is then false."""
    record = hand.record()
    deal = tuple((*(set(dealt) - set(hand.tiles(seat))), *held[seat]) for seat, dealt in enumerate(record.deal))
    return Hand.from_record(replace(record, deal=deal))


def with_hidden_tiles_moved(hand, rng):
    others = [seat for seat in range(4) if seat != hand.turn]
    hidden = [tile for seat in others for tile in hand.tiles(seat)]
    while True:
        shuffled = iter(rng.sample(hidden, len(hidden)))
        held = [[next(shuffled) if seat in others else tile for tile in hand.tiles(seat)] for seat in range(4)]
        try:
            return holding(hand, held)
        except DominoError:
            continue


@every_bot
@pytest.mark.parametrize("tiles", [0, 5, 11])
def test_a_bots_play_does_not_change_when_the_hidden_tiles_do(bot, tiles):
    for hand in choices(INTERNACIONAL, tiles, 3):
        twin = with_hidden_tiles_moved(hand, Random(1))
        assert twin.record().deal != hand.record().deal
        assert twin.view(hand.turn) == hand.view(hand.turn)
        assert bot(twin.view(hand.turn), Random(7)) == bot(hand.view(hand.turn), Random(7))


@every_bot
def test_a_bot_asked_for_a_forced_play_makes_it(bot):
    hand = Game(PRESETS["latino"]).deal(Random(1))
    assert bot(hand.view(hand.turn), Random(1)) == "6-6"


@every_variant
def test_master_plays_legally_and_a_seed_repeats(rules):
    first, again = (play_hand(Game(rules), [quick_master, BOTS["heaviest"]], Random(5)) for _ in range(2))
    assert first == again
    assert replay(first).end in ("domino", "block")


def test_the_deals_of_a_seed_do_not_depend_on_the_bots():
    def deals(bot):
        rng = Random(1)
        return [play_hand(Game(INTERNACIONAL), [bot] * 4, rng).deal for _ in range(3)]

    assert deals(BOTS["random"]) == deals(BOTS["club"])


def test_heaviest_lays_the_most_pips():
    for hand in choices(INTERNACIONAL, 3, 20):
        play = BOTS["heaviest"](hand.view(hand.turn), Random(1))
        assert sum(halves(play)) == max(sum(halves(other)) for other in hand.legal)


@pytest.mark.parametrize(("stronger", "hands", "share"), [(BOTS["club"], 1000, 0.58), (quick_master, 120, 0.6)])
def test_a_thinking_bot_beats_heaviest(stronger, hands, share):
    rng = Random(1)
    records = (play_hand(Game(INTERNACIONAL), [stronger, BOTS["heaviest"]], rng) for _ in range(hands))
    won = Counter(replay(record).winner for record in records)
    assert won["home"] > share * (won["home"] + won["away"])


def test_every_deal_that_fits_the_bars_is_counted_and_drawn_equally_often():
    room, barred = (2, 1, 2, 1), (0b000011, 0b001110, 0b100000, 0)
    shares = {(a | b, c, d | e, f) for a, b, c, d, e, f in permutations([1, 2, 4, 8, 16, 32])}
    fitting = {deal for deal in shares if not any(tiles & bars for tiles, bars in zip(deal, barred, strict=True))}
    unseen, rng = Unseen(0b111111, room, barred), Random(1)
    drawn = Counter(tuple(unseen.draw(rng)) for _ in range(400 * len(fitting)))
    assert (unseen.ways, set(drawn)) == (len(fitting), fitting)
    assert all(320 < times < 480 for times in drawn.values())


@pytest.mark.parametrize("preset", ["latino", "cubano"])
def test_every_guessed_deal_could_be_the_true_one(preset):
    hands = [hand for hand in choices(PRESETS[preset], 14, 30) if PASS in hand.plays]
    assert len(hands) > 5
    for hand in hands:
        view = hand.view(hand.turn)
        for guess in guess_deals(view, list(turns_of(view)), Random(1), 10):
            assert holding(hand, [tiles_in(tiles) for tiles in guess.deal]).view(hand.turn) == view


@every_variant
def test_a_playout_scores_as_the_engine_does(rules):
    def by_habit(view):
        *_, now = turns_of(view)
        moves = legal_moves(view, now)
        ratings = LEARNED[now.leading].rate(moves, mask_of(view.tiles), now.seat, now.unplayed, now.marks)
        return max(zip(ratings, moves, strict=True))[1][-1]

    for seed in range(40):
        hand = played(rules, seed, tiles=seed % 2 * seed // 3, number=2 + seed % 4)
        if hand.result:
            continue
        view = hand.view(hand.turn)
        *_, now = turns_of(view)
        move = legal_moves(view, now)[0]
        won, points = Playout(view, now).run([mask_of(hand.tiles(seat)) for seat in range(4)], move, [LEARNED] * 4)
        hand = after(hand, move[-1])
        while hand.legal:
            hand.play(by_habit(hand.view(hand.turn)))
        own, result = view.seat % 2, hand.result
        assert points == result.score[own] - result.score[1 - own]
        assert won == (0 if result.winner is None else 1 if result.winner.number == own else -1)


def test_estimates_cover_every_legal_play_with_the_best_first():
    hand = choices(INTERNACIONAL, 8, 1)[0]
    estimates = estimate(hand.view(hand.turn), Random(1), deals=50)
    assert sorted(each.play for each in estimates) == sorted(hand.legal)
    assert estimates[0].rating == max(each.rating for each in estimates)
    assert estimate(hand.view(hand.turn ^ 1), Random(1)) == []


def test_going_out_is_estimated_as_a_sure_win_of_every_other_pip():
    hands = (played(INTERNACIONAL, seed, tiles=22) for seed in range(99))
    hand = next(hand for hand in hands if hand.legal and len(hand.tiles(hand.turn)) == 1)
    best = estimate(hand.view(hand.turn), Random(1))[0]
    assert (best.wins, best.points) == (1, sum(after(hand, best.play).result.pips))
