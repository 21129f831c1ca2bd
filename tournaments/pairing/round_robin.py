"""Round robins: the Berger schedule, and a way to finish when the rounds so far have left it."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random

from django.utils.translation import gettext as _

from common.refusals import Conflict
from tournaments.pairing.groups import Groups
from tournaments.pairing.history import History, Meeting, Pairing, Past, check_field, meeting, meetings_in
from tournaments.pairing.lookahead import is_full, plan_rounds
from tournaments.pairing.reasons import Reason, Why, because

# The last few rounds of a large group often fit together in very few ways, and a miss costs teams their match.
PATIENCE = 200
# Stored with each match of a schedule whose rounds are exchanged. An event begun without it keeps the plain order.
EXCHANGED = {"exchanged": 1}


def round_robin_length(groups: Groups, *, cycles: int = 1) -> int:
    """The rounds that it takes for all teams of each group to meet `cycles` times."""
    return cycles * max((_cycle_length(group) for group in groups), default=0)


def leaves_unequal_matches(groups: Groups, rounds: int, *, cycles: int = 1) -> bool:
    """Whether stopping early leaves some teams of a group with fewer matches than others: not all have rested."""
    return any(len(group) % 2 and rounds < cycles * len(group) and rounds % len(group) for group in groups)


def round_robin_round(groups: Groups, history: History, *, cycles: int = 1, seed: int = 0) -> tuple[Pairing, ...]:
    """The round after `history`, group by group. A group that has played all its rounds is left out.

    Each group keeps its order from round to round, with withdrawn teams still in it and a late team last.
    """
    check_field([team for group in groups for team in group])
    if len(history) >= round_robin_length(groups, cycles=cycles):
        raise Conflict(_("Every round of the round robin has been paired."), code="no_rounds_left")
    past, exchanged = Past(history), cycles > 1 and not _begun_in_plain_order(history)
    pairings: list[Pairing] = []
    for group in groups:
        if len(history) >= cycles * _cycle_length(group):
            continue
        schedule = _schedule(group, cycles, exchanged)
        due = _next_on_schedule(group, schedule, history)
        if due is None:
            pairings += _owed_round(group, past, len(history), cycles, Random(f"{seed}/{len(history)}"))
        else:
            pairings += (
                pairing
                if pairing.away is None
                else Pairing(*past.return_sides(pairing.home, pairing.away), pairing.why)
                for pairing in due
            )
    return tuple(pairings)


def taking_turns_at_home(group: Sequence[int], pairs: Sequence[tuple[int, int]]) -> list[int]:
    """Orders a group so that no pair is at home together: in Berger's tables, that is half the field apart."""
    half = (len(group) + 1) // 2
    paired = {team for pair in pairs for team in pair}
    others = [team for team in group if team not in paired]
    upper = half - len(pairs)
    return [*(one for one, _ in pairs), *others[:upper], *(other for _, other in pairs), *others[upper:]]


def _cycle_length(group: Sequence[int]) -> int:
    return len(group) if len(group) % 2 else max(len(group) - 1, 0)


def _begun_in_plain_order(history: History) -> bool:
    whys = (pairing.why for pairings in history for pairing in pairings)
    return any(why.get("code") == Reason.SCHEDULE and not why.keys() >= EXCHANGED.keys() for why in whys)


def _schedule(group: Sequence[int], cycles: int, exchanged: bool) -> list[list[Pairing]]:
    """Exchanges the first half's last two rounds, or two teams would be at home, or away, three times running."""
    length = _cycle_length(group)
    order = list(range(cycles * length))
    if exchanged and length > 1:
        order[length - 2 : length] = length - 1, length - 2
    mark = EXCHANGED if exchanged else {}
    return [
        _berger_round(group, index, because(Reason.SCHEDULE, round=number, **mark))
        for number, index in enumerate(order, 1)
    ]


def _berger_round(group: Sequence[int], index: int, why: Why) -> list[Pairing]:
    """All but the last place turn in a circle. In an odd group the last place is the bye."""
    circle = _cycle_length(group)
    cycle, turn = divmod(index, circle)
    half = (circle + 1) // 2
    facing_last = turn * half % circle
    places = [((facing_last + step) % circle, (facing_last - step) % circle) for step in range(1, half)]
    if len(group) > circle:
        places.insert(0, (circle, facing_last) if turn % 2 else (facing_last, circle))
    if cycle % 2:
        places = [(away, home) for home, away in places]
    pairings = [Pairing(group[home], group[away], why) for home, away in places]
    if len(group) == circle:
        pairings.append(Pairing(group[facing_last], None, because(Reason.SCHEDULE_BYE)))
    return pairings


def _next_on_schedule(group: Sequence[int], schedule: list[list[Pairing]], history: History) -> list[Pairing] | None:
    """The schedule's first unplayed round, if each round so far was one of its own, in any order, whole or in part."""
    members = set(group)
    unplayed = {index: meetings_in(pairings) for index, pairings in enumerate(schedule)}
    for pairings in history:
        played = {both for both in meetings_in(pairings) if members.issuperset(both)}
        index = next((index for index, meetings in unplayed.items() if played <= meetings), None)
        if index is None:
            return None
        del unplayed[index]
    return schedule[min(unplayed)]


def _owed_round(group: Sequence[int], past: Past, played: int, cycles: int, chance: Random) -> list[Pairing]:
    """The first round of a plan for all that are left. The plan ends the present cycle first, if it can."""
    length = _cycle_length(group)
    for cycle in range(played // length + 1, cycles + 1):
        owed = _owed_meetings(group, past, cycle)
        plan = plan_rounds(length + 1, owed, cycle * length - played, chance, extra_steps=PATIENCE * length**2)
        if is_full(plan, length + 1):
            break
    rests = [Pairing(group[one], None, because(Reason.SCHEDULE_BYE)) for one, other in plan[0] if other == len(group)]
    matches = [
        Pairing(*past.sides(group[one], group[other]), because(Reason.OWED))
        for one, other in plan[0]
        if other < len(group)
    ]
    paired = {place for both in plan[0] for place in both}
    idle = [Pairing(team, None, because(Reason.NONE_OWED)) for place, team in enumerate(group) if place not in paired]
    return matches + rests + idle


def _owed_meetings(group: Sequence[int], past: Past, times: int) -> list[Meeting]:
    """Counts the meetings owed between places in the group. A rest is a meeting with the place after the last."""
    owed: Counter[Meeting] = Counter()
    for one, other in combinations(range(len(group)), 2):
        owed[one, other] = times - past.met[meeting(group[one], group[other])]
    if len(group) % 2:
        for place, team in enumerate(group):
            owed[place, len(group)] = times - past.byes[team]
    return list(owed.elements())
