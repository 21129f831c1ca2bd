"""A round robin of individuals: the schedule, and a way to finish once the players or the rounds have left it."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random

from django.utils.translation import gettext as _

from common.refusals import Conflict
from tournaments.pairing.history import History, Meeting, Pairing, PastTables, meeting
from tournaments.pairing.individual.lineup import SEATS, Lineup, check_players, pairs_of
from tournaments.pairing.individual.one_table import lasting_tables
from tournaments.pairing.individual.partners import Outlook, choose_resting, face_off_evenly, has_room, newest_partners
from tournaments.pairing.individual.whist import rounds_of_new_partners, schedule
from tournaments.pairing.reasons import Reason, because

MOST_PLAYERS = 100


def check_round_robin(players: Sequence[int]) -> None:
    check_players(players)
    check_size(len(players))


def check_size(players: int) -> None:
    if players > MOST_PLAYERS:
        message = _("A round robin takes at most %(limit)s individuals. Play a Swiss.")
        raise Conflict(message % {"limit": MOST_PLAYERS}, code="limit")


def rounds_owed(players: Sequence[int], history: History) -> int:
    """Counts the rounds left. There are none once a full round of new partners cannot be made.

    Off the schedule this is the most that there can be, and the last of them may turn out impossible.
    """
    if len(players) < SEATS or not history:
        return rounds_of_new_partners(len(players))
    lineup = Lineup(players, PastTables(history))
    rounds = _most_rounds_left(lineup)
    if not rounds or has_room(lineup, 1) or follows_schedule(players, history):
        return rounds
    return 0 if lineup.repeats(newest_partners(lineup, choose_resting(lineup))) else rounds


def _most_rounds_left(lineup: Lineup) -> int:
    players = lineup.players
    had = Counter(place for pair in lineup.partnered for place in pair)
    owed = {place: len(players) - 1 - had[place] for place in lineup.places}
    in_all, each_round = sum(owed.values()) // 2, len(players) // SEATS * 2
    for rounds in range(in_all // each_round, 0, -1):
        # A late player is owed more partners than there are rounds to have them in.
        late = [place for place in lineup.places if owed[place] > rounds]
        shared = sum(pair not in lineup.partnered for pair in combinations(late, 2))
        excess = sum(owed[place] - rounds for place in late)
        if in_all - excess + min(shared, excess // 2) >= rounds * each_round:
            return rounds
    return 0


def round_robin_tables(players: Sequence[int], history: History, *, seed: int = 0) -> tuple[Pairing, ...]:
    """Seats the round after `history` for the players now present, who keep their order from round to round."""
    check_round_robin(players)
    rounds_left = rounds_owed(players, history)
    if not rounds_left:
        raise Conflict(_("Every round of the round robin has been paired."), code="no_rounds_left")
    lineup = Lineup(players, PastTables(history))
    if unplayed := _unplayed(players, history):
        due = unplayed[0]
        seated = [(table, because(Reason.TABLE_SCHEDULE, round=due + 1)) for table in schedule(len(players))[due]]
    else:
        pairs = _owed_partners(lineup, rounds_left, Random(f"{seed}/{len(history)}"))
        seated = [(table, because(Reason.TABLE_OWED)) for table in face_off_evenly(pairs, lineup.opposed)]
    resting = lineup.left_out_of([table for table, _why in seated])
    return (
        *(lineup.table(table, why) for table, why in seated),
        *(lineup.rest(place, because(Reason.REST_IN_TURN)) for place in resting),
    )


def follows_schedule(players: Sequence[int], history: History) -> bool:
    return not history or _unplayed(players, history) is not None


def _unplayed(players: Sequence[int], history: History) -> list[int] | None:
    """Lists the schedule's unplayed rounds, if each round so far had the partners of one of its own."""
    unplayed = {
        frozenset(meeting(players[one], players[other]) for one, other in pairs_of(tables)): index
        for index, tables in enumerate(schedule(len(players)))
    }
    for pairings in history:
        if unplayed.pop(frozenset(pair for pairing in pairings for pair in pairing.partnerships), None) is None:
            return None
    return list(unplayed.values())


def _owed_partners(lineup: Lineup, rounds_left: int, chance: Random) -> list[Meeting]:
    """Takes the pairs of one round from a plan for as many of the rounds left as can have new partners for all."""
    if lineup.has_one_table:
        return list(lasting_tables(lineup, rounds_left)[0])
    resting = choose_resting(lineup)
    if not has_room(lineup, rounds_left):
        outlook = Outlook(lineup, resting, chance)
        for rounds in range(rounds_left, 1, -1):
            if ways := outlook.ways_to_begin(rounds):
                return ways[0]
    return newest_partners(lineup, resting)
