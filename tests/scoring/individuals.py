"""An individual event of nine, with one round played and the second published."""

from tests import builders


def under_way(**settings):
    """P1 and P3 beat P2 and P4 by 230 to 150, P6 and P8 beat P5 and P7 by 200 to nil, and P9 rests."""
    cup = builders.individual_event(9, clubs=["Norte", "Sur"], **settings)
    first, second = builders.games_of(builders.seated_round(cup, (1, 3, 2, 4), (5, 7, 6, 8), (9,)))
    builders.result(first, 230, 150)
    for points in 90, 60, 50:
        builders.hand(second, "away", points)
    builders.seated_round(cup, (6, 9, 8, 1), (3, 4, 2, 5), (7,))
    return cup


def ids_of(cup):
    return dict(cup.teams.values_list("number", "pk"))
