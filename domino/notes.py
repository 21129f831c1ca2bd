"""Scores a hand that somebody noted play by play, without seeing the deal."""

from collections.abc import Sequence
from itertools import combinations

from domino import faults
from domino.counting import by_side
from domino.ending import settle
from domino.entry import check_block_can_be_decided
from domino.errors import FalsePass, impossible
from domino.hand import opens_with_double_six
from domino.messages import gettext_noop, say
from domino.record import Record, Tiles, bad_deal, masks_of, unreadable_play
from domino.result import End, Result
from domino.seats import PAIRS, SEATS
from domino.tiles import DOUBLE_SIX, PASS, PLAYS, SUIT, WEIGHT, indexes, pips_in, tiles_in, whole_set

_GROUPS = [group for size in (1, 2, 3, 4) for group in combinations(SEATS, size)]


class _Table:
    """What an onlooker knows. With no deal to tell whose turn it is, every pass must be written."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.unseen = whole_set(record.rules.highest)
        self.counts = [record.rules.tiles] * 4
        # For each seat, its passes: their place, and the tiles that they deny holding.
        self.passes: list[list[tuple[int, int]]] = [[] for _ in SEATS]
        self.ends: list[int] = []
        self.other_end = 0
        self.last_tile_at = 0
        self.end: End | None = None

    def note(self, place: int, play: str) -> None:
        seat = (self.record.opener + place - 1) % 4
        # A referee may well note the round of passes that shows a block.
        closing_pass = play == PASS and self.end is End.BLOCK and place - self.last_tile_at <= 4
        if self.end and not closing_pass:
            raise faults.hand_over(place)
        if play == PASS:
            self._pass(place, seat)
        elif play in PLAYS:
            self._lay(place, seat, play)
        else:
            raise unreadable_play(play, place)
        if not self._can_be_dealt():
            template = gettext_noop("Play %(play)s: no deal fits the passes so far, so one of them was false.")
            raise FalsePass("false_pass", say(template, play=place), place, "plays")

    def _pass(self, place: int, seat: int) -> None:
        if not self.ends:
            template = gettext_noop("Play %(play)s: the opener cannot pass.")
            raise FalsePass("false_pass", say(template, play=place), place, "plays")
        self.passes[seat].append((place, self.fitting()))
        if place - self.last_tile_at == 4:
            self.end = End.BLOCK

    def _lay(self, place: int, seat: int, play: str) -> None:
        touching, leaves, bit = PLAYS[play]
        if max(touching, leaves) > self.record.rules.highest:
            raise faults.not_held(place, seat, play)
        if not self.unseen & bit:
            raise faults.already_played(place, play)
        if not self.ends:
            if opens_with_double_six(self.record.rules, self.record.number) and play != DOUBLE_SIX:
                raise faults.must_open_double_six(place)
            self.ends = [touching, touching]
        if touching not in self.ends:
            raise faults.no_match(place, play, (self.ends[0], self.ends[1]))
        self.check_passes(seat, bit)
        self.ends.remove(touching)
        self.other_end = self.ends[0]
        self.ends.append(leaves)
        self.unseen ^= bit
        self.counts[seat] -= 1
        self.last_tile_at = place
        if not self.counts[seat]:
            self.end = End.DOMINO
        elif not self.unseen & self.fitting():
            self.end = End.BLOCK

    def fitting(self) -> int:
        return SUIT[self.ends[0]] | SUIT[self.ends[1]]

    def check_passes(self, seat: int, held: int) -> None:
        for place, denied in self.passes[seat]:
            if held & denied:
                raise faults.false_pass(place, seat, tiles_in(held & denied)[0])

    def may_hold(self, seats: Sequence[int]) -> int:
        tiles = 0
        for seat in seats:
            own = self.unseen
            for _, denied in self.passes[seat]:
                own &= ~denied
            tiles |= own
        return tiles

    def _can_be_dealt(self) -> bool:
        """Hall's condition: every group of seats has as many tiles open to it as it holds."""
        return all(self.may_hold(group).bit_count() >= sum(self.counts[seat] for seat in group) for group in _GROUPS)


def score_notes(record: Record) -> Result:
    table = _Table(record)
    for place, play in enumerate(record.plays, 1):
        table.note(place, play)
    pips = (record.pips or ()) if record.left is None else _count_left(table, record.left)
    if table.end is None or not pips:
        raise faults.unfinished()
    if record.left is None:
        _check_counts(table, table.end, pips)
    terms = record.rules, record.number, record.first_pass_paid, record.opener
    return settle(*terms, record.plays[: table.last_tile_at], table.other_end, table.end is End.BLOCK, pips)


def _count_left(table: _Table, left: Tiles) -> tuple[int, ...]:
    """The pips of the tiles shown at the end, which may also be what proves a block."""
    held = masks_of(table.record.rules, left, "left")
    for seat, tiles in enumerate(held):
        if played := tiles & ~table.unseen:
            raise bad_deal("left", say(gettext_noop("The tile %(tile)s is there twice."), tile=tiles_in(played)[0]))
        if tiles.bit_count() != table.counts[seat]:
            template = gettext_noop("By the plays, the number of tiles left with seat %(seat)s is %(tiles)s.")
            raise bad_deal("left", say(template, seat=seat, tiles=table.counts[seat]))
    for seat, tiles in enumerate(held):
        table.check_passes(seat, tiles)
    if table.end is None and table.ends and not sum(held) & table.fitting():
        table.end = End.BLOCK
    return tuple(map(pips_in, held))


def _check_counts(table: _Table, end: End, pips: tuple[int, ...]) -> None:
    rules = table.record.rules
    if end is End.BLOCK:
        check_block_can_be_decided(rules, pips)
    if sum(table.counts) == table.unseen.bit_count() and sum(pips) != pips_in(table.unseen):
        template = gettext_noop("The pips add up to %(pips)s, but those of the unplayed tiles add up to %(unplayed)s.")
        raise impossible("pips", say(template, pips=sum(pips), unplayed=pips_in(table.unseen)))
    counted: list[tuple[Sequence[int], int]] = list(zip(PAIRS, by_side(pips), strict=True))
    if len(pips) == 4:
        counted += [((seat,), pips[seat]) for seat in SEATS]
    for seats, count in counted:
        weights = sorted(WEIGHT[index] for index in indexes(table.may_hold(seats)))
        tiles = sum(table.counts[seat] for seat in seats)
        if not sum(weights[:tiles]) <= count <= sum(weights[len(weights) - tiles :]):
            template = gettext_noop("The count of %(pips)s does not fit the tiles that can be left. Count again.")
            raise impossible("pips", say(template, pips=count))
