"""Ways to write tables of four down and count them, and exact searches to check a seating against."""

from collections import Counter
from functools import cache
from itertools import combinations

from tournaments.pairing import Pairing


def written(text):
    """`"1+3-2+4 5"` is 1 and 3 against 2 and 4, while 5 rests."""
    seats = [[int(player) for player in word.replace("-", "+").split("+")] for word in text.split()]
    return tuple(table(*four) if four[1:] else Pairing(four[0], None) for four in seats)


def table(home, home_partner, away, away_partner):
    return Pairing(home, away, home_partner=home_partner, away_partner=away_partner)


def tables_in(*rounds):
    return [match.teams for matches in rounds for match in matches if match.away is not None]


def resting_in(*rounds):
    return [match.home for matches in rounds for match in matches if match.away is None]


def partners(tables):
    return Counter(frozenset(pair) for a, b, c, d in tables for pair in ((a, b), (c, d)))


def opponents(tables):
    return Counter(frozenset(two) for a, b, c, d in tables for two in ((a, c), (a, d), (b, c), (b, d)))


def rest_gap(players, history):
    rests = Counter(resting_in(*history))
    return max(rests[player] for player in players) - min(rests[player] for player in players)


def fewest_repeats(players, had):
    """Tries every way to make pairs of the players."""

    @cache
    def least(left):
        if not left:
            return 0
        first, *others = left
        return min(had[frozenset((first, one))] + least(tuple(p for p in others if p != one)) for one in others)

    return least(tuple(players))


def every_seating(players):
    """Each table lists its best player and their partner first."""
    if not players:
        yield []
        return
    a, *others = players
    for b, c, d in combinations(others, 3):
        for rest in every_seating([player for player in others if player not in (b, c, d)]):
            for four in (a, b, c, d), (a, c, b, d), (a, d, b, c):
                yield [four, *rest]
