"""The phone's provisional scores against the answers of `domino` and of the server's sheets."""

import json
from itertools import product
from random import Random

import pytest

import domino
from domino import PRESETS, rules_for
from gameplay.models import Game
from gameplay.pad.state import state_of
from tests import builders
from tests.browser.pad.phone import address_of
from tests.gameplay.pad.pads import Pad
from tournaments.models import Table

VARIANTS = [
    *PRESETS.values(),
    rules_for("latino", {"round_to": 10, "pips_per_point": 10, "rounding": "up", "tied_block": "opener"}),
    rules_for("patio", {"tied_block": "blocker", "capicua_equal_ends": False, "first_forced_pass": 5}),
    rules_for("quinientos", {"early_hand_on_block": True, "block": "lightest_player", "count": "opponents"}),
]
COMPARED = ("end", "winner", "score", "next_opener", "bonuses", "rare")

IN_THE_PHONE = """async (cases) => {
  const { scoreEntry } = await import(document.querySelector("script[src]").src.replace("main", "sheet"));
  return JSON.stringify(JSON.parse(cases).map(([rules, hands]) => hands.map(([game, told]) => {
    try {
      return scoreEntry({ ...game, rules }, told);
    } catch (fault) {
      if (fault.constructor.name !== "Fault") throw fault;
      return null;
    }
  })));
}"""
SHEET_IN_THE_PHONE = """async ([pad, queue]) => {
  const { sheetOf } = await import(document.querySelector("script[src]").src.replace("main", "sheet"));
  const sheets = queue.map((entry, at) => sheetOf(pad, pad.games[0], queue.slice(0, at + 1)));
  return sheets.map((sheet) => [sheet.score, sheet.finished, ["home", "away"][sheet.winner] || ""]);
}"""


def any_moment(rules, rng):
    opens = rng.choice([(), (0, 2), (1, 3), (1,), (2,)])
    return domino.Game(rules, number=rng.randint(1, 6), first_pass_paid=rng.random() < 0.5, next_opener=opens)


def typed_hands(rules, rng):
    """Every figure for a side, and blocks counted pair by pair or seat by seat: possible or not."""
    kinds = [kind.value for kind in domino.needs(rules).bonuses]
    figures = range(0, 450 if rules.highest == 9 else 150, rules.round_to // rules.pips_per_point)
    for end, points in product(("domino", "block"), figures):
        winner = rng.choice(["home", "away"])
        chosen = [kind for kind in kinds if rng.random() < 0.4 and (end == "domino" or "pass" in kind)]
        chosen = [kind for kind in chosen if kind != "chuchazo" or "capicua" not in chosen]
        bonuses = [
            {"kind": kind, "side": winner} for kind in chosen + [kind for kind in chosen if kind == "forced_pass"]
        ]
        opener = None if "opening_pass" in chosen else rng.choice([None, 0, 1, 2, 3])
        yield {"end": end, "winner": winner, "points": points, "bonuses": bonuses, "opener": opener}
    if rules.tied_block == "void":
        yield from ({"end": "block", "points": 0, "opener": opener} for opener in (None, 0, 1, 2, 3))
    for most in [4, 4, 30, 75, 13 * rules.tiles + 40] * 60:
        pips = [rng.randint(0, most) for _place in range(2 if rules.block == "pair" else 4)]
        yield {"end": "block", "pips": pips, "last": rng.choice([None, 0, 1, 2, 3]), "opener": rng.choice([None, 0, 3])}


def noted_hands(rules, rng):
    """Whole hands as an onlooker notes them: every pass, and the tiles that are left."""
    for _hand in range(120):
        game = any_moment(rules, rng)
        hand = game.deal(rng)
        while hand.result is None:
            hand.play(rng.choice(hand.legal))
        record = hand.record()
        played = {frozenset(domino.halves(play)) for play in record.plays if play != "pass"}
        left = [[tile for tile in tiles if frozenset(domino.halves(tile)) not in played] for tiles in record.deal]
        closing = ["pass"] * 4 if rules.highest == 9 and hand.result.end == "block" else []
        plays = [*record.plays, *closing] if _could_go_on(rules, played, hand) else list(record.plays)
        yield game, {"record": {"opener": record.opener, "plays": plays, "left": left}}


def _could_go_on(rules, played, hand):
    return any(frozenset((end, other)) not in played for end in hand.ends for other in range(rules.highest + 1))


def by_the_engine(game, told):
    try:
        result = game.score_entry(told)
    except domino.DominoError:
        return None
    return {key: (result.to_json() | {"rare": result.rare})[key] for key in COMPARED}


def test_the_phone_scores_and_refuses_as_the_engine_does_under_every_preset(site, open_page):
    rng = Random(4)
    cases = [
        (rules, [*((any_moment(rules, rng), told) for told in typed_hands(rules, rng)), *noted_hands(rules, rng)])
        for rules in VARIANTS
    ]

    def moment(game):
        return {"number": game.number, "pass_paid": game.first_pass_paid, "next_opener": game.next_opener}

    sent = json.dumps([(rules.options(), [(moment(game), told) for game, told in hands]) for rules, hands in cases])
    answers = json.loads(open_page(f"{site}/p/NONE/").evaluate(IN_THE_PHONE, sent))
    earned = set()
    for (rules, hands), provisional in zip(cases, answers, strict=True):
        for (game, told), answer in zip(hands, provisional, strict=True):
            expected = by_the_engine(game, told)
            assert (answer and {key: answer[key] for key in COMPARED}) == expected, (rules, game, told)
            if "record" in told:
                earned |= {bonus["kind"] for bonus in expected["bonuses"]}
    assert earned == set(domino.BonusKind)


def won(number, winner, points, **more):
    return {"kind": "hand", "number": number, "end": "domino", "winner": winner, "points": points, **more}


PENALTY = {"kind": "penalty", "against": "home", "points": 40, "reason": "Signs"}
QUEUES = [
    # A penalty passes the target, but the game ends only with the hand; level past the target plays on.
    [won(1, "home", 100), won(2, "away", 90), won(3, "away", 90), PENALTY, won(4, "home", 120), won(5, "home", 1)],
    [won(1, "home", 30, time_up=True), won(2, "away", 30), won(3, "away", 2)],
    [won(1, "home", 30), won(2, "away", 30, time_up=True), {"kind": "undo", "number": 2, "was": [0, 30]}],
    [won(1, "home", 105), won(2, "away", 129), won(3, "home", 99), PENALTY, {**PENALTY, "points": 80}],
    [won(1, "home", 5), {**won(1, "away", 7), "kind": "correction", "was": [5, 0]}],
    *([{"kind": "walkover", "absent": who, "was": [0, 0]}, {"kind": "undo_walkover"}] for who in ("home", "both")),
]


@pytest.mark.parametrize(
    "settings", [{"hands_after_time": 1, "walkover_score": [150, 20]}, {"level_at_time": "draw"}], ids=str
)
def test_a_queue_adds_up_on_the_phone_as_it_will_on_the_server(site, open_page, settings):
    builders.next_round(builders.tournament(2 * len(QUEUES), pairs_per_team=1, **settings))
    page = open_page(address_of(site))
    for table, entries in enumerate(QUEUES, 1):
        game, pad, state = Game.objects.get(table=table), Pad(table), state_of(Table.objects.get(number=table))
        queue = [{"key": f"{place}", "game": str(game.uuid), **entry} for place, entry in enumerate(entries)]
        on_the_server = []
        for entry in queue:
            pad.send_again(entry)
            game.refresh_from_db()
            on_the_server.append([list(game.score), game.finished, game.winner])
        assert page.evaluate(SHEET_IN_THE_PHONE, [state, queue]) == on_the_server
