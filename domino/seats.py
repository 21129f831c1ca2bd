"""Four seats in the order of play, 0 to 3. Seats 0 and 2 are the home pair."""

from enum import StrEnum

SEATS = (0, 1, 2, 3)


class Side(StrEnum):
    HOME = "home"
    AWAY = "away"

    @staticmethod
    def of(seat: int) -> "Side":
        return SIDES[seat % 2]

    @property
    def number(self) -> int:
        """Its place in a score: 0 or 1."""
        return SIDES.index(self)

    @property
    def other(self) -> "Side":
        return SIDES[1 - self.number]

    @property
    def seats(self) -> tuple[int, int]:
        return PAIRS[self.number]


SIDES = (Side.HOME, Side.AWAY)
PAIRS = ((0, 2), (1, 3))


def right_of(seat: int) -> int:
    """Play runs counter-clockwise, so this is the seat that plays next."""
    return (seat + 1) % 4
