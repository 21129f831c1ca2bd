"""What each way of ending a hand is worth, in the form that a search can afford to ask for."""

from domino.bonuses import early_hand_points, is_capicua
from domino.counting import block_winner, pips_won, points_for
from domino.rules import Count, Rules
from domino.tiles import DOUBLE_BLANK, HALVES, Table, pips_in


class Stakes:
    """Values are for the side of the player who lays the tile. Hands are given from that player round the table."""

    def __init__(self, rules: Rules, number: int, opener: int) -> None:
        self._rules = rules
        self._opener = opener
        self._counts_all = rules.count is Count.ALL
        self._pips = Table(pips_in)
        self._for_domino = Table(lambda pips: points_for(rules, pips) + early_hand_points(rules, number, False))
        self._for_block = Table(lambda pips: points_for(rules, pips) + early_hand_points(rules, number, True))
        # passes[whether the game's first forced pass is still to come][passes in a row, or 4 for a block]
        self.passes = tuple(
            (0, first, first, first + rules.forced_pass + rules.pass_around, first + rules.forced_pass)
            for first in (rules.forced_pass, rules.first_forced_pass or rules.forced_pass)
        )

    def going_out(self, tile: int, following: int, partner: int, previous: int, left: int, right: int) -> int:
        rules, pips = self._rules, self._pips
        value = self._for_domino[pips[following] + pips[previous] + (pips[partner] if self._counts_all else 0)]
        if rules.capicua:
            high, low = HALVES[tile.bit_length() - 1]
            touching, other_end = (left, right) if left in (high, low) else (right, left)
            if is_capicua(rules, touching, high + low - touching, other_end):
                return value + rules.capicua
        return value + rules.chuchazo if tile == DOUBLE_BLANK else value

    def blocking(self, kept: int, following: int, partner: int, previous: int, side: int) -> tuple[int, int]:
        """1, 0 or -1 as the blocker wins, and the value without the passes that a block counts as."""
        pips = self._pips[kept], self._pips[following], self._pips[partner], self._pips[previous]
        winner = block_winner(self._rules, pips, 0, self._opener + side)
        if winner is None:
            return 0, 0
        value = self._for_block[pips_won(self._rules, pips, winner)]
        return (-1, -value) if winner else (1, value)
