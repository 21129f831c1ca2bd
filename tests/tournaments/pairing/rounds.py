"""Ways to write rounds down and read them back, and a brute force to check the pairing against."""

from collections import Counter

from tournaments.pairing import Pairing


def written(text):
    """`"1-6 2-5 3"` is two matches and a bye."""
    sides = [[int(team) for team in match.split("-")] for match in text.split()]
    return tuple(Pairing(teams[0], teams[1] if teams[1:] else None) for teams in sides)


def teams_in(pairings):
    return sorted(team for pairing in pairings for team in (pairing.home, pairing.away) if team is not None)


def met(history):
    """How often each two teams met. A bye is a meeting with None."""
    return Counter(frozenset((pairing.home, pairing.away)) for pairings in history for pairing in pairings)


def every_round(teams, barred=()):
    """Every way to pair the teams with none of the barred meetings."""
    teams = [*teams, None] if len(teams) % 2 else list(teams)
    if not teams:
        yield frozenset()
        return
    for other in teams[1:]:
        both = frozenset((teams[0], other))
        if both not in barred:
            for rest in every_round([team for team in teams if team not in both], barred):
                yield rest | {both}


def can_finish(teams, barred, rounds):
    """Whether that many more rounds can be paired with no rematch and no second bye."""

    def choose(candidates, left):
        return left == 0 or any(
            choose([later for later in candidates[index + 1 :] if not later & first], left - 1)
            for index, first in enumerate(candidates)
        )

    return choose(list(every_round(teams, barred)), rounds)


def at_random(teams, history, chance):
    """A round such as a director might make by hand, with no rematch; None if there is no such round."""
    rounds = list(every_round(teams, met(history)))
    if not rounds:
        return None
    return tuple(Pairing(*sorted(both, key=lambda team: (team is None, team))) for both in chance.choice(rounds))
