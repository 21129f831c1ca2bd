"""A Swiss round: the cheapest pairing of the field that leaves a way to pair the rounds after it."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence, Set
from itertools import combinations, islice
from random import Random

from django.utils.translation import gettext as _

from common.refusals import Conflict
from tournaments.pairing.history import History, Meeting, Pairing, Past, check_field, meeting
from tournaments.pairing.lookahead import is_full, plan_rounds
from tournaments.pairing.matching import Prices, cheapest_round, rounds_by_price
from tournaments.pairing.reasons import Reason, Why, because

PAIRED_WHOLE = 200
SLICE = 48
ROUNDS_TRIED = 30
HOME_SURPLUS_LIMIT = 2
LOT_BITS = 24


def swiss_round(
    ranked: Sequence[int],
    history: History,
    *,
    rounds: int,
    seed: int,
    clubs: Mapping[int, Hashable] | None = None,
    walkover_winners: Set[int] = frozenset(),
    seeded: bool = False,
) -> tuple[Pairing, ...]:
    """The round after `history`, of `rounds` in all, for the teams now present, best first. The top match comes first.

    Teams with the same entry in `clubs` are kept apart; an empty entry is no club. `walkover_winners` have had a win
    without play already, so they get the bye after the others. Round 1 is drawn by lot, unless it is `seeded`.
    """
    check_field(ranked)
    if len(history) >= rounds:
        raise Conflict(_("Every round of the Swiss has been paired."), code="no_rounds_left")
    chance = Random(f"{seed}/{len(history)}")
    seeded = seeded and not history
    teams = ranked if history else _halves_in_turn(ranked) if seeded else chance.sample(sorted(ranked), len(ranked))
    field = _Field(teams, Past(history), clubs or {}, walkover_winners, chance, seeded=seeded)
    cheapest = _pair_in_slices(field, len(history))
    chosen = _avoid_dead_end(field, cheapest, rounds - len(history))
    pairings = []
    for both in sorted(chosen, key=lambda both: (both[1] == field.bye, field.ranks_of(both))):
        why = _why(field, both, first=not history, looked_ahead=both not in cheapest)
        if both[1] == field.bye:
            pairings.append(Pairing(teams[both[0]], None, why))
        else:
            pairings.append(Pairing(*field.past.sides(*chance.sample([teams[place] for place in both], 2)), why))
    return tuple(pairings)


def _halves_in_turn(seeds: Sequence[int]) -> list[int]:
    """Puts each seed of the upper half next to its opponent: 1, 5, 2, 6 and so on. An odd last seed stays last."""
    half = len(seeds) // 2
    return [*(team for both in zip(seeds[:half], seeds[half:], strict=False) for team in both), *seeds[2 * half :]]


class _Field:
    """The teams by their place in the ranking, from 0. In an odd field the bye is one more place, the last."""

    def __init__(
        self,
        teams: Sequence[int],
        past: Past,
        clubs: Mapping[int, Hashable],
        walkover_winners: Set[int],
        chance: Random,
        *,
        seeded: bool,
    ) -> None:
        self.teams = teams
        self.seeded = seeded
        self.ranks = _halves_in_turn(range(1, len(teams) + 1)) if seeded else range(1, len(teams) + 1)
        self.past = past
        self.chance = chance
        self.bye = len(teams)
        self.places = len(teams) + len(teams) % 2
        self.clubs = [clubs.get(team) or None for team in teams]
        self.home_surplus = [past.home_surplus[team] for team in teams]
        fewest_byes = min(past.byes[team] for team in teams)
        # How far each place is from the head of the queue for the bye.
        self.wait = [self.bye - 1 - place + self.bye * (team in walkover_winners) for place, team in enumerate(teams)]
        self.may_rest = [place for place, team in enumerate(teams) if past.byes[team] == fewest_byes]
        self.due_to_rest = min(self.may_rest, key=self.wait.__getitem__)
        place_of = {team: place for place, team in enumerate(teams)}
        self.met = {
            meeting(place_of[one], place_of[other]): times
            for (one, other), times in past.met.items()
            if one in place_of and other in place_of
        }
        # Each price is more than a whole round can spend on all those before it.
        self.like_sides = self.places << LOT_BITS
        self.gap = self.like_sides * self.places
        self.lopsided = self.gap * self.places**3
        self.clubmates = self.lopsided * self.places
        self.higher_bye = self.clubmates * self.places
        self.rematch = self.higher_bye * 2 * self.places
        if not past.met and not past.byes and not seeded:
            # Nobody is lowest in a draw, so the bye may go to a team that would otherwise meet its own club.
            self.higher_bye = self.lopsided

    def ranks_of(self, both: Meeting) -> list[int]:
        """Returns the ranks, or in a seeded round the seeds, of a meeting's teams, the better first."""
        return sorted(self.ranks[place] for place in both if place != self.bye)

    def are_clubmates(self, one: int, other: int) -> bool:
        return self.clubs[one] is not None and self.clubs[one] == self.clubs[other]

    def prices(self, places: Sequence[int]) -> dict[Meeting, int]:
        teams = [place for place in places if place != self.bye]
        prices = {both: self._price(*both) for both in combinations(teams, 2)}
        if len(teams) < len(places):
            for place in set(teams).intersection(self.may_rest):
                prices[place, self.bye] = self.wait[place] * self.higher_bye
        return prices

    def _price(self, one: int, other: int) -> int:
        # A lot settles ties, which the matching library would settle in no fixed way.
        price = (other - one) ** 2 * self.gap + self.chance.getrandbits(LOT_BITS)
        surplus, other_surplus = self.home_surplus[one], self.home_surplus[other]
        if surplus * other_surplus > 0:
            at_limit = min(abs(surplus), abs(other_surplus)) >= HOME_SURPLUS_LIMIT
            price += self.lopsided if at_limit else self.like_sides
        if self.seeded and one % 2 == other % 2:
            # Both are of one half. Nobody has been at home yet, so this price is free for it.
            price += self.lopsided
        if self.are_clubmates(one, other):
            price += self.clubmates
        return price + self.met.get((one, other), 0) * self.rematch


def _pair_in_slices(field: _Field, played: int) -> set[Meeting]:
    """Pairs the top of a large field exactly, keeps the half of the matches furthest from the cut, and goes on down."""
    # Where nobody has met half of the others, a pairing with no rematch exists (Dirac's theorem).
    least = max(SLICE, 2 * played + 4)
    waiting = list(range(field.places))
    if field.places > field.bye:
        # The team that is due to rest must be in the last slice, where the bye is.
        waiting.append(waiting.pop(field.due_to_rest))
    meetings: set[Meeting] = set()
    size = least
    while field.places > PAIRED_WHOLE and len(waiting) >= size + 2 * least:
        top = cheapest_round(field.prices(waiting[:size]))
        apart = [both for both in top if not field.are_clubmates(*both)]
        if 2 * len(apart) < len(top) and size < PAIRED_WHOLE:
            size *= 2
            continue
        meetings.update((apart or top)[: size // 4])
        paired = {place for both in meetings for place in both}
        waiting = [place for place in waiting if place not in paired]
        size = least
    return meetings.union(cheapest_round(field.prices(sorted(waiting))))


def _avoid_dead_end(field: _Field, cheapest: set[Meeting], rounds_left: int) -> set[Meeting]:
    """The cheapest round after which most of the rounds left can still be paired with no rematch."""
    if rounds_left == 1 or _has_room(field, rounds_left):
        return cheapest
    prices = _open_meetings(field)
    choices = Counter(place for both in prices for place in both)
    for rounds in range(min(rounds_left, *(choices[place] for place in range(field.places))), 1, -1):
        if cheapest <= prices.keys() and _leaves_a_way(field, prices, cheapest, rounds - 1):
            return cheapest
        plan = plan_rounds(field.places, list(prices), rounds, field.chance)
        if not is_full(plan, field.places):
            continue
        for meetings in islice(rounds_by_price(prices, field.places), ROUNDS_TRIED):
            if _leaves_a_way(field, prices, set(meetings), rounds - 1):
                return set(meetings)
        return set(min(plan, key=lambda meetings: sum(prices[both] for both in meetings)))
    return cheapest


def _has_room(field: _Field, rounds_left: int) -> bool:
    """Whether every team is sure to have half the field left to meet in the last round, which is always enough."""
    closed = Counter(place for both in field.met for place in both)
    if field.places > field.bye:
        rested = set(range(field.bye)).difference(field.may_rest)
        closed.update(rested)
        closed[field.bye] = len(rested)
    return field.places - max(closed.values(), default=0) - rounds_left >= field.places // 2


def _open_meetings(field: _Field) -> dict[Meeting, int]:
    """Lists the meetings not yet played. Once all have been, the field starts on a second lap."""
    laps = min(field.met.get(both, 0) for both in combinations(range(field.bye), 2))
    return {both: price for both, price in field.prices(range(field.places)).items() if field.met.get(both, 0) <= laps}


def _leaves_a_way(field: _Field, prices: Prices, meetings: set[Meeting], rounds: int) -> bool:
    rest = [both for both in prices if both not in meetings]
    return is_full(plan_rounds(field.places, rest, rounds, field.chance), field.places)


def _why(field: _Field, both: Meeting, *, first: bool, looked_ahead: bool) -> Why:
    one, other = both
    if other == field.bye:
        if first:
            return because(Reason.SEEDED_BYE if field.seeded else Reason.DRAWN_BYE)
        if field.past.byes[field.teams[one]]:
            return because(Reason.BYE_AGAIN, rank=one + 1)
        if one != field.due_to_rest:
            return because(Reason.BYE_HIGHER, rank=one + 1)
        return because(Reason.BYE_LOWEST if one == field.may_rest[-1] else Reason.BYE_NO_WALKOVER, rank=one + 1)
    if both in field.met:
        reason = Reason.REMATCH
    elif field.are_clubmates(one, other):
        return because(Reason.CLUBMATES)
    elif field.seeded:
        higher, lower = field.ranks_of(both)
        as_due = lower - higher == len(field.teams) // 2
        return because(Reason.SEEDED if as_due else Reason.SEEDED_APART, higher=higher, lower=lower)
    elif first:
        return because(Reason.DRAWN)
    elif other - one == 1:
        reason = Reason.NEIGHBOURS
    else:
        reason = Reason.LOOKED_AHEAD if looked_ahead else Reason.NEAREST
    return because(reason, higher=one + 1, lower=other + 1)
