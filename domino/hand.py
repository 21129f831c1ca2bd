"""A hand being played."""

from domino import faults
from domino.ending import settle
from domino.errors import DominoError, malformed
from domino.messages import gettext_noop, say
from domino.reading import seat_number
from domino.record import Record, bad_deal, masks_of, unreadable_play
from domino.result import Result
from domino.rules import FirstOpener, Rules
from domino.tiles import DOUBLE_SIX, PASS, PLAYS, PLAYS_ON, SUIT, pips_in, tile_of, tiles_in
from domino.view import View

_NO_END = -1
_BY_DOUBLE_SIX = FirstOpener.DOUBLE_SIX


def opens_with_double_six(rules: Rules, number: int) -> bool:
    return number == 1 and rules.first_opener is _BY_DOUBLE_SIX


class Hand:
    """One deal, changed in place by `play`. Get one from `Game.deal` or `Hand.from_record`.

    Passes are made for the players, so until there is a `result` the seat whose `turn` it is has a `legal` play.
    """

    __slots__ = (
        "_dealt",
        "_held",
        "_left",
        "_plays",
        "_right",
        "first_pass_paid",
        "legal",
        "number",
        "opener",
        "result",
        "rules",
        "turn",
    )

    def __init__(self, rules: Rules, held: list[int], opener: int, number: int, first_pass_paid: bool) -> None:
        self.rules = rules
        self.number = number
        self.first_pass_paid = first_pass_paid
        self.opener = opener
        self.turn = opener
        self.result: Result | None = None
        self.legal = tiles_in(held[opener])
        if opens_with_double_six(rules, number):
            self.legal = (DOUBLE_SIX,) if DOUBLE_SIX in self.legal else ()
        self._dealt = tuple(held)
        self._held = held
        self._plays: list[str] = []
        self._left = self._right = _NO_END

    @classmethod
    def from_record(cls, record: Record) -> "Hand":
        """The hand after a record's plays, whether or not they finish it."""
        rules = record.rules
        if record.deal is None:
            raise malformed("deal", say(gettext_noop("A hand can be taken up only from a record with its “deal”.")))
        held = masks_of(rules, record.deal, "deal")
        if any(tiles.bit_count() != rules.tiles for tiles in held):
            template = gettext_noop("The number of tiles dealt to each seat must be %(tiles)s.")
            raise bad_deal("deal", say(template, tiles=rules.tiles))
        hand = cls(rules, held, seat_number(record.opener, "opener"), record.number, record.first_pass_paid)
        unwritten_passes = 0
        for place, play in enumerate(record.plays, 1):
            if play == PASS and unwritten_passes:
                unwritten_passes -= 1
                continue
            if not hand._allows(play):
                raise hand._fault(play, place)
            before = len(hand._plays)
            hand.play(play)
            unwritten_passes = len(hand._plays) - before - 1
        if not hand.legal and not hand.result:
            raise faults.must_open_double_six(1)
        return hand

    def play(self, play: str) -> None:
        """Lays a tile for the seat whose turn it is. A refused play changes nothing."""
        if play not in self.legal and not self._allows(play):
            raise self._fault(play, len(self._plays) + 1)
        touching, leaves, bit = PLAYS[play]
        left, right = self._left, self._right
        if touching == right:
            self._right = right = leaves
        elif touching == left:
            self._left = left = leaves
        else:
            self._left, self._right = left, right = touching, leaves
        held, seat = self._held, self.turn
        held[seat] ^= bit
        self._plays.append(play)
        if not held[seat]:
            self._finish(left + right - leaves, blocked=False)
            return
        on_left, on_right = SUIT[left], SUIT[right]
        seat = (seat + 1) % 4
        tiles = held[seat]
        if not (tiles & on_left or tiles & on_right):
            fitting = on_left | on_right
            if not (held[0] | held[1] | held[2] | held[3]) & fitting:
                self._finish(left + right - leaves, blocked=True)
                return
            while not tiles & fitting:
                self._plays.append(PASS)
                seat = (seat + 1) % 4
                tiles = held[seat]
        self.turn = seat
        if left == right:
            self.legal = PLAYS_ON[left][tiles & on_left]
        else:
            self.legal = PLAYS_ON[left][tiles & on_left] + PLAYS_ON[right][tiles & on_right]

    def _allows(self, play: str) -> bool:
        # The opening tile touches nothing, so it may be written either way round.
        return play in self.legal or (not self._plays and _is_tile(play) and tile_of(play) in self.legal)

    def _fault(self, play: str, place: int) -> DominoError:
        if play != PASS and not _is_tile(play):
            return unreadable_play(play, place)
        if self.result:
            return faults.hand_over(place)
        if play == PASS:
            return faults.false_pass(place, self.turn, (self.legal or self.tiles(self.turn))[0])
        if not self._held[self.turn] & PLAYS[play][2]:
            return faults.not_held(place, self.turn, play)
        if not self._plays:
            return faults.must_open_double_six(place)
        return faults.no_match(place, play, (self._left, self._right))

    def _finish(self, other_end: int, blocked: bool) -> None:
        first, second, third, fourth = self._held
        pips = pips_in(first), pips_in(second), pips_in(third), pips_in(fourth)
        self.legal = ()
        self.result = settle(
            self.rules, self.number, self.first_pass_paid, self.opener, self._plays, other_end, blocked, pips
        )

    @property
    def plays(self) -> tuple[str, ...]:
        """Every play so far, passes included."""
        return tuple(self._plays)

    @property
    def ends(self) -> tuple[int, int] | None:
        """The open ends, left and right. A tile that could go on either of two equal ends goes on the right."""
        return (self._left, self._right) if self._plays else None

    def tiles(self, seat: int) -> tuple[str, ...]:
        """What a seat still holds."""
        return tiles_in(self._held[seat])

    def view(self, seat: int) -> View:
        turn = None if self.result else self.turn
        legal = self.legal if seat == turn else ()
        terms = self.rules, self.number, self.first_pass_paid, self.opener
        return View(*terms, seat, self.tiles(seat), self.plays, self.ends, turn, legal)

    def record(self) -> Record:
        deal = tuple(tiles_in(tiles) for tiles in self._dealt)
        return Record(self.rules, self.opener, deal, self.plays, self.number, self.first_pass_paid)

    def copy(self) -> "Hand":
        twin = object.__new__(Hand)
        for name in Hand.__slots__:
            setattr(twin, name, getattr(self, name))
        twin._held, twin._plays = self._held.copy(), self._plays.copy()
        return twin

    __copy__ = copy


def _is_tile(play: object) -> bool:
    return isinstance(play, str) and play in PLAYS
