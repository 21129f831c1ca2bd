"""A variant of the game is a frozen set of options."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import partial
from types import MappingProxyType
from typing import Any

from domino.errors import malformed
from domino.messages import gettext_noop, quoted, say
from domino.reading import MOST_POINTS, a_list, an_object, not_among, number_among, one_of, whole_number, yes_or_no

DEFAULT_PRESET = "internacional"

_TILES_DEALT = {6: 7, 9: 10}
_MOST_BONUS = 10_000
_MOST_EARLY_HANDS = 200


class Count(StrEnum):
    OPPONENTS = "opponents"
    ALL = "all"


class Block(StrEnum):
    PAIR = "pair"
    BLOCKER_VS_NEXT = "blocker_vs_next"
    LIGHTEST_PLAYER = "lightest_player"


class TiedBlock(StrEnum):
    VOID = "void"
    BLOCKER = "blocker"
    OPENER = "opener"


class FirstOpener(StrEnum):
    DOUBLE_SIX = "double_six"
    DRAW = "draw"


class AfterWin(StrEnum):
    WINNERS = "winners"
    RIGHT = "right"
    LAST = "last"


class AfterTie(StrEnum):
    SAME_SIDE = "same_side"
    OTHER_SIDE = "other_side"
    RIGHT = "right"


class Rounding(StrEnum):
    NEAREST = "nearest"
    UP = "up"


class BonusKind(StrEnum):
    PASS_AROUND = "pass_around"
    OPENING_PASS = "opening_pass"
    CAPICUA = "capicua"
    CHUCHAZO = "chuchazo"
    EARLY_HAND = "early_hand"
    FORCED_PASS = "forced_pass"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Every option of the game, checked on creation. The defaults are the `latino` preset."""

    highest: int = 6
    tiles: int = 7
    target: int = 100
    count: Count = Count.OPPONENTS
    block: Block = Block.PAIR
    tied_block: TiedBlock = TiedBlock.VOID
    first_opener: FirstOpener = FirstOpener.DOUBLE_SIX
    after_win: AfterWin = AfterWin.WINNERS
    after_tie: AfterTie = AfterTie.SAME_SIDE
    round_to: int = 1
    rounding: Rounding = Rounding.NEAREST
    pips_per_point: int = 1
    redeal_doubles: int = 0
    pass_around: int = 0
    opening_pass: int = 0
    capicua: int = 0
    capicua_equal_ends: bool = True
    chuchazo: int = 0
    early_hand: tuple[int, ...] = ()
    early_hand_on_block: bool = False
    forced_pass: int = 0
    first_forced_pass: int = 0

    def __post_init__(self) -> None:
        for name, read in _READERS.items():
            object.__setattr__(self, name, read(getattr(self, name), name))
        if self.tiles != _TILES_DEALT[self.highest]:
            template = gettext_noop("“highest” and “tiles” go together: 6 and 7, or 9 and 10.")
            raise malformed("tiles", say(template))
        if self.round_to % self.pips_per_point:
            raise malformed("pips_per_point", say(gettext_noop("To score in tens, “round_to” must be 10 as well.")))

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> "Rules":
        """The reverse of `options()`. An option left out has its default, so stored rules outlive new options."""
        for name in an_object(options, "options"):
            if name not in _READERS:
                raise malformed(quoted(name), say(gettext_noop("There is no option “%(name)s”."), name=quoted(name)))
        return cls(**options)

    def options(self) -> dict[str, Any]:
        """Every option, ready for JSON."""
        return {field.name: _plain(getattr(self, field.name)) for field in fields(self)}

    @property
    def bonuses(self) -> tuple[BonusKind, ...]:
        """The kinds of bonus that pay something."""
        pays = {
            BonusKind.EARLY_HAND: any(self.early_hand),
            BonusKind.FORCED_PASS: self.forced_pass or self.first_forced_pass,
        }
        return tuple(kind for kind in BonusKind if pays.get(kind, getattr(self, kind)))


def _plain(value: object) -> object:
    if isinstance(value, StrEnum):
        return value.value
    return list(value) if isinstance(value, tuple) else value


def _among(*numbers: int) -> Callable[[object, str], int]:
    return partial(number_among, numbers=numbers)


def _bonus(value: object, name: str) -> int:
    return whole_number(value, name, 0, _MOST_BONUS)


def _bonus_by_hand(value: object, name: str) -> tuple[int, ...]:
    # Like any bonus it is switched off by a 0.
    points = () if type(value) is int and value == 0 else a_list(value, name)
    if len(points) > _MOST_EARLY_HANDS:
        template = gettext_noop("“%(field)s” is too long. The limit is %(most)s.")
        raise malformed(name, say(template, field=name, most=_MOST_EARLY_HANDS))
    return tuple(_bonus(each, name) for each in points)


_READERS: dict[str, Callable[[object, str], object]] = {
    "highest": _among(*_TILES_DEALT),
    "tiles": _among(*_TILES_DEALT.values()),
    "target": partial(whole_number, least=1, most=MOST_POINTS),
    "count": partial(one_of, words=Count),
    "block": partial(one_of, words=Block),
    "tied_block": partial(one_of, words=TiedBlock),
    "first_opener": partial(one_of, words=FirstOpener),
    "after_win": partial(one_of, words=AfterWin),
    "after_tie": partial(one_of, words=AfterTie),
    "round_to": _among(1, 10),
    "rounding": partial(one_of, words=Rounding),
    "pips_per_point": _among(1, 10),
    # Under 3, nearly every deal or all of them could be thrown in.
    "redeal_doubles": _among(0, *range(3, 11)),
    "pass_around": _bonus,
    "opening_pass": _bonus,
    "capicua": _bonus,
    "capicua_equal_ends": yes_or_no,
    "chuchazo": _bonus,
    "early_hand": _bonus_by_hand,
    "early_hand_on_block": yes_or_no,
    "forced_pass": _bonus,
    "first_forced_pass": _bonus,
}

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "latino": Rules(),
        "dominicano": Rules(target=200),
        "internacional": Rules(target=200, count=Count.ALL, first_opener=FirstOpener.DRAW, after_tie=AfterTie.RIGHT),
        "federacion": Rules(
            target=200,
            count=Count.ALL,
            first_opener=FirstOpener.DRAW,
            after_win=AfterWin.RIGHT,
            after_tie=AfterTie.RIGHT,
        ),
        "venezolano": Rules(after_win=AfterWin.RIGHT, after_tie=AfterTie.RIGHT),
        "patio": Rules(
            target=200, count=Count.ALL, block=Block.BLOCKER_VS_NEXT, pass_around=25, opening_pass=25, capicua=25
        ),
        "ponce": Rules(target=200, count=Count.ALL, round_to=10, forced_pass=10, first_forced_pass=20),
        "quinientos": Rules(
            target=500,
            count=Count.ALL,
            after_win=AfterWin.LAST,
            early_hand=(100, 75, 50, 25),
            capicua=100,
            chuchazo=100,
        ),
        "cubano": Rules(
            highest=9,
            tiles=10,
            block=Block.LIGHTEST_PLAYER,
            first_opener=FirstOpener.DRAW,
            after_tie=AfterTie.OTHER_SIDE,
            redeal_doubles=5,
        ),
    }
)


def rules_for(preset: str, options: Mapping[str, Any] | None = None) -> Rules:
    """A preset with some options overridden. Both may come straight from JSON."""
    if not isinstance(preset, str) or preset not in PRESETS:
        raise not_among(preset, "rules", list(PRESETS))
    if options is None:
        return PRESETS[preset]
    return Rules.from_options({**PRESETS[preset].options(), **an_object(options, "options")})


def nearest_preset(rules: Rules) -> tuple[str, dict[str, Any]]:
    """The shortest arguments for which `rules_for` gives these rules."""
    for name, preset in PRESETS.items():
        if preset == rules:
            return name, {}
    options = rules.options()
    overrides = {
        name: {option: options[option] for option, value in preset.options().items() if options[option] != value}
        for name, preset in PRESETS.items()
    }
    return min(overrides.items(), key=lambda named: len(named[1]))
