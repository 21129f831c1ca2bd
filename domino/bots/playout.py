"""Plays a guessed deal to its end, with every seat following its habits."""

from collections.abc import Sequence

from domino.bonuses import banked
from domino.bots.habits import Habits
from domino.bots.table import LACKS, LED, NO_END, Move, Turn, moves_of
from domino.stakes import Stakes
from domino.tiles import SUIT
from domino.view import View

# The habits of a seat that follows its partner and of one that leads, or none for one that lays its heaviest tile.
Style = tuple[Habits, Habits] | None


def _pips(move: Move) -> int:
    return move[1] + move[2]


class Playout:
    def __init__(self, view: View, now: Turn) -> None:
        self._now = now
        self._stakes = Stakes(view.rules, view.number, view.opener)
        self._opening_pass = view.rules.opening_pass
        self._banked, self._unpaid = banked(view.rules, view.opener, view.plays, view.first_pass_paid)

    def run(self, deal: Sequence[int], move: Move, styles: Sequence[Style]) -> tuple[int, int]:
        """After `move`, for the side that makes it: 1, 0 or -1 as it wins the hand, and its score less the other's."""
        seat, left, _, unplayed, shown, _ = self._now
        held, marks, stakes = list(deal), list(shown), self._stakes
        gains, for_home = stakes.passes[self._unpaid], self._banked
        if left == NO_END:
            marks[move[1]] |= LED << seat
            if not held[seat - 3] & (SUIT[move[1]] | SUIT[move[2]]):
                for_home += -self._opening_pass if seat & 1 else self._opening_pass
        while True:
            bit, touching, left, right, _ = move
            held[seat] ^= bit
            if not held[seat]:
                won, value = 1, stakes.going_out(bit, held[seat - 3], held[seat - 2], held[seat - 1], touching, right)
                break
            unplayed ^= bit
            marks[left] |= LED << seat
            fitting = SUIT[left] | SUIT[right]
            if held[seat - 3] & fitting:
                seat = (seat + 1) & 3
            elif (held[seat - 2] | held[seat - 1] | held[seat]) & fitting:
                laid_by, seat = seat, (seat + 1) & 3
                while not held[seat] & fitting:
                    marks[left] |= LACKS << seat
                    marks[right] |= LACKS << seat
                    seat = (seat + 1) & 3
                gain, gains = gains[(seat - laid_by - 1) & 3], stakes.passes[False]
                for_home += -gain if laid_by & 1 else gain
            else:
                won, value = stakes.blocking(held[seat], held[seat - 3], held[seat - 2], held[seat - 1], seat & 1)
                value += gains[4]
                break
            tiles = held[seat]
            moves = moves_of(tiles, left, right)
            if len(moves) == 1:
                move = moves[0]
            elif style := styles[seat]:
                habits = style[tiles.bit_count() <= held[seat - 2].bit_count()]
                ratings = habits.rate(moves, tiles, seat, unplayed, marks)
                move = max(zip(ratings, moves, strict=True))[1]
            else:
                move = max(moves, key=_pips)
        own = self._now.seat & 1
        banked_for_us = -for_home if own else for_home
        return (won, banked_for_us + value) if seat & 1 == own else (-won, banked_for_us - value)
