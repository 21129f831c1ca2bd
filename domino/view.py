"""What one seat can see of a hand."""

from dataclasses import dataclass

from domino.rules import Rules
from domino.seats import SEATS
from domino.tiles import PASS, PLAYS


@dataclass(frozen=True, slots=True)
class View:
    """A seat's own tiles and what happened on the table. It holds no way back to the other seats' tiles."""

    rules: Rules
    number: int
    first_pass_paid: bool
    opener: int
    seat: int
    tiles: tuple[str, ...]
    plays: tuple[str, ...]
    """With every pass, so play `i`, counted from 0, is that of seat `(opener + i) % 4`."""
    ends: tuple[int, int] | None
    turn: int | None
    legal: tuple[str, ...]
    """Empty unless it is this seat's turn."""

    @property
    def counts(self) -> tuple[int, ...]:
        """How many tiles each seat holds."""
        by_seat = (self.plays[(seat - self.opener) % 4 :: 4] for seat in SEATS)
        return tuple(self.rules.tiles - len(plays) + plays.count(PASS) for plays in by_seat)

    @property
    def lacks(self) -> tuple[frozenset[int], ...]:
        """The suits on which each seat has passed."""
        lacks: list[set[int]] = [set() for _ in SEATS]
        ends: list[int] = []
        for turn, play in enumerate(self.plays, self.opener):
            if play == PASS:
                lacks[turn % 4].update(ends)
            elif ends:
                ends[ends.index(PLAYS[play][0])] = PLAYS[play][1]
            else:
                ends = list(PLAYS[play][:2])
        return tuple(map(frozenset, lacks))
