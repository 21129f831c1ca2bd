import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domino import PRESETS, BonusKind, DominoError, End, Game, ImpossibleCount, Needs, Side, needs, rules_for
from tests.domino.hands import VARIANTS, every_variant, played, refused

BLOCK, NEVER = frozenset([End.BLOCK]), frozenset()


def scored(preset, options=None, number=1, **entry):
    return Game(rules_for(preset, options), number=number).score_entry(entry)


def domino(pips, **more):
    return {"end": "domino", "winner": "home", "pips": pips, **more}


def block(pips, **more):
    return {"end": "block", "pips": pips, **more}


def earned(*bonuses):
    return [dict(zip(("kind", "side"), bonus.split(), strict=True)) for bonus in bonuses]


@pytest.mark.parametrize(
    ("preset", "options", "entry", "score"),
    [
        ("internacional", {}, block([30, 46]), (76, 0)),
        ("internacional", {}, block([23, 23], winner=None), (0, 0)),
        ("internacional", {}, domino([17, 112]), (129, 0)),
        ("internacional", {}, block([62, 64]), (126, 0)),
        ("internacional", {}, {"end": "block", "points": 0}, (0, 0)),
        ("latino", {}, domino([40, 1]), (1, 0)),
        ("latino", {}, {"end": "domino", "last": 3, "points": 31}, (0, 31)),
        ("latino", {"tied_block": "blocker"}, block([9, 9], last=1), (0, 9)),
        ("latino", {"tied_block": "opener"}, block([9, 9], opener=2), (9, 0)),
        ("latino", {"tied_block": "opener"}, block([9, 9], winner="away"), (0, 9)),
        ("patio", {}, block([5, 11, 6, 4], last=2), (0, 26)),
        ("patio", {}, block([5, 11, 6, 4], last=0), (26, 0)),
        (
            "patio",
            {},
            domino([3, 20], bonuses=earned("capicua home", "pass_around away", "pass_around away")),
            (48, 50),
        ),
        ("ponce", {}, domino([5, 20]), (20, 0)),
        ("ponce", {}, domino([6, 20], bonuses=earned("forced_pass away", "forced_pass home")), (40, 20)),
        ("ponce", {"rounding": "up", "pips_per_point": 10}, domino([1, 20]), (3, 0)),
        ("quinientos", {}, {"end": "domino", "winner": "away", "points": 12}, (0, 112)),
        ("quinientos", {}, block([4, 10]), (14, 0)),
        ("quinientos", {"early_hand_on_block": True}, block([4, 10]), (114, 0)),
        ("cubano", {}, block([25, 39, 25, 22]), (0, 50)),
        ("cubano", {}, domino([10, 170]), (170, 0)),
    ],
)
def test_an_entry_is_scored(preset, options, entry, score):
    assert scored(preset, options, **entry).score == score


@pytest.mark.parametrize(
    ("preset", "entry", "field"),
    [
        ("latino", domino([0, 0]), "pips"),
        ("latino", domino([0, 113]), "pips"),
        ("latino", domino([18, 112]), "pips"),
        ("latino", domino([3, 9, 4, 9]), "pips"),
        ("latino", domino([0, 9, 4, 9], last=2), "pips"),
        ("latino", domino([0, 0, 0, 9]), "pips"),
        ("latino", domino([0, 70, 4, 9]), "pips"),
        ("latino", domino([4, 9], last=1), "last"),
        ("latino", domino([4, 9], points=13), "points"),
        ("latino", block([62, 66]), "pips"),
        ("latino", block([10, 11]), "pips"),
        ("latino", block([10, 12], winner="away"), "winner"),
        ("latino", block([10, 10], winner="home"), "winner"),
        ("latino", domino(None, points=0), "points"),
        ("latino", domino(None, points=113), "points"),
        ("internacional", domino(None, points=130), "points"),
        ("internacional", block(None, winner="home", points=31), "points"),
        ("internacional", block(None, winner="home", points=128), "points"),
        ("ponce", domino(None, points=37), "points"),
        ("latino", domino([4, 9], bonuses=earned("capicua home")), "bonuses"),
        ("patio", domino([4, 9], bonuses=earned("capicua away")), "bonuses"),
        ("patio", domino([4, 9], bonuses=earned("capicua home", "capicua home")), "bonuses"),
        ("patio", domino([4, 9], bonuses=earned("opening_pass home", "opening_pass away")), "bonuses"),
        ("patio", domino([4, 9], opener=1, bonuses=earned("opening_pass home")), "bonuses"),
        ("quinientos", block([4, 10], bonuses=earned("capicua home")), "bonuses"),
        ("quinientos", domino([4, 9], bonuses=earned("capicua home", "chuchazo home")), "bonuses"),
        ("quinientos", domino([4, 9], bonuses=earned("early_hand home")), "bonuses"),
    ],
)
def test_what_cannot_happen_is_refused(preset, entry, field):
    with refused("impossible", field, kind=ImpossibleCount):
        scored(preset, **entry)


@pytest.mark.parametrize(
    ("preset", "options", "entry", "field"),
    [
        ("latino", {}, {}, "end"),
        ("latino", {}, {"end": "domino", "pips": [0, 9]}, "winner"),
        ("latino", {}, domino(None), "pips"),
        ("latino", {}, domino([1, 2, 3]), "pips"),
        ("latino", {}, domino([-1, 9]), "pips"),
        ("latino", {}, domino([True, 9]), "pips"),
        ("latino", {}, domino([0, 9], last=4), "last"),
        ("latino", {}, block(None, points=20), "winner"),
        ("latino", {"tied_block": "blocker"}, block([9, 9]), "last"),
        ("latino", {"tied_block": "opener"}, block([9, 9]), "opener"),
        ("patio", {}, block([10, 12], last=0), "pips"),
        ("patio", {}, block([5, 11, 6, 4]), "last"),
        ("patio", {}, domino([0, 9], bonuses=["capicua"]), "bonuses"),
        ("patio", {}, domino([0, 9], bonuses=[{"kind": "capicua"}]), "bonuses"),
        ("cubano", {}, block([10, 12]), "pips"),
    ],
)
def test_an_entry_that_tells_too_little_is_asked_for_the_rest(preset, options, entry, field):
    with refused("bad_record", field):
        scored(preset, options, **entry)


@pytest.mark.parametrize(("pips", "may_open"), [([6, 10, 2, 12], (2,)), ([4, 10, 4, 12], (0, 2))])
def test_after_a_block_the_lighter_of_the_winners_opens_or_either_if_they_are_level(pips, may_open):
    assert scored("quinientos", **block(pips)).next_opener == may_open


def test_rules_ask_only_for_what_they_need():
    assert needs(PRESETS["internacional"]) == Needs(NEVER, NEVER, NEVER, ())
    assert needs(PRESETS["cubano"]) == Needs(BLOCK, NEVER, NEVER, ())
    assert needs(PRESETS["patio"]) == Needs(BLOCK, BLOCK, NEVER, ("pass_around", "opening_pass", "capicua"))
    assert needs(PRESETS["quinientos"]).bonuses == ("capicua", "chuchazo")
    assert needs(rules_for("latino", {"tied_block": "opener"})) == Needs(NEVER, NEVER, BLOCK, ())


@every_variant
def test_a_real_hand_entered_with_just_what_is_needed_scores_as_its_record(rules):
    needed = needs(rules)
    for seed in range(400):
        hand = played(rules, seed)
        real, pips = hand.result, hand.result.pips
        game = Game(rules, number=2)
        entry = {
            "end": real.end,
            "winner": real.winner if real.end is End.DOMINO else None,
            "pips": pips if real.end in needed.four_hands else [pips[0] + pips[2], pips[1] + pips[3]],
            "last": real.last if real.end in needed.last else None,
            "opener": hand.opener if real.end in needed.opener else None,
            "bonuses": [{"kind": b.kind, "side": b.side} for b in real.bonuses if b.kind in needed.bonuses],
        }
        by_pips = game.score_entry(entry)
        by_points = game.score_entry({**entry, "pips": None, "winner": real.winner, "points": real.points})
        assert by_pips.score == by_points.score == real.score
        assert by_pips.next_opener in ((), real.next_opener)
        assert game.score_entry({**entry, "pips": pips, "last": real.last, "opener": hand.opener}) == real


@pytest.mark.parametrize(("preset", "usual", "rare"), [("latino", [30, 54], [0, 55]), ("ponce", [42, 50], [43, 50])])
def test_a_very_heavy_hand_is_rare(preset, usual, rare):
    assert (scored(preset, **domino(usual)).rare, scored(preset, **domino(rare)).rare) == (False, True)


def test_a_result_explains_each_part_of_its_score():
    result = scored("patio", {"round_to": 10}, **block([5, 11, 6, 4], last=3, bonuses=earned("pass_around home")))
    assert [str(line) for line in result.explain(["Ana y Luz", "Leo y Paz"])] == [
        "The hand was blocked.",
        "Pips of the blocker and of the next player: 4 against 5.",
        "Winners: Leo y Paz.",
        "Pips left with all four players: 26.",
        "Points after rounding: 30.",
        "Bonus for a pass around (Ana y Luz): 25.",
        "Score of the hand: 25 to 30.",
    ]


words = st.sampled_from([*End, *Side, *BonusKind, "6-6", "6-5", "pass", ""])
keys = st.sampled_from(
    ["end", "winner", "pips", "points", "last", "opener", "bonuses", "record", "kind", "side", "deal", "plays", "left"]
)
anything = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 9) | st.integers() | st.floats() | st.text(max_size=3) | words,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.sampled_from(list(VARIANTS.values())), st.sampled_from(range(4)), st.dictionaries(keys, anything, max_size=2))
def test_any_json_is_scored_or_refused_with_its_field(rules, shape, garbage):
    record = played(rules, 1).record().to_json()
    entries = [domino([3, 9]), block([5, 11, 6, 4], last=1), {"record": {**record, **garbage}}]
    entry = [*entries, {"record": {**record, "deal": None, "pips": [3, 9], **garbage}}][shape]
    try:
        told = Game(rules, number=2).score_entry(entry if "record" in entry else {**entry, **garbage}).explain()
    except DominoError as error:
        told = [error.message] if error.field else []
    assert told
    assert all(str(line).endswith(".") for line in told)
