"""A Swiss round of individuals: neighbours in the ranking share a table, first and third against the other two."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations, islice, takewhile
from random import Random

from django.utils.translation import gettext as _

from common.refusals import Conflict
from tournaments.pairing.history import History, Pairing, PastTables
from tournaments.pairing.individual.closest import CLUBMATES, Search, efforts_for
from tournaments.pairing.individual.lineup import SEATS, Lineup, Table, check_players, due_to_rest, pairs_of, splits
from tournaments.pairing.individual.one_table import lasting_tables
from tournaments.pairing.individual.partners import Outlook, choose_resting, face_off, has_room, newest_partners
from tournaments.pairing.reasons import Reason, Why, because

SEATINGS_TRIED = 30


def swiss_tables(
    ranked: Sequence[int],
    history: History,
    *,
    rounds: int,
    seed: int,
    clubs: Mapping[int, Hashable] | None = None,
    new_partners: bool = True,
    seeded: bool = False,
) -> tuple[Pairing, ...]:
    """Seats the round after `history`, of `rounds` in all, for the players now present, best first.

    The top table comes first, and those who rest come last. Round 1 is drawn by lot unless it is `seeded`. Players
    with the same entry in `clubs` are kept off one table; an empty entry is no club.
    """
    check_players(ranked)
    if len(history) >= rounds:
        raise Conflict(_("Every round of the Swiss has been paired."), code="no_rounds_left")
    chance = Random(f"{seed}/{len(history)}")
    players = ranked if history or seeded else chance.sample(sorted(ranked), len(ranked))
    past = PastTables(history)
    if not new_partners:
        past.partnered.clear()
        past.opposed.clear()
    lineup = Lineup(players, past, clubs)
    rounds_left = rounds - len(history) if new_partners else 1
    lasting = lasting_tables(lineup, rounds_left) if lineup.has_one_table else []
    resting = lineup.left_out_of(lasting) if lasting else choose_resting(lineup)
    search = Search(lineup, lineup.without(resting))
    chosen = closest = _closest(search, resting)
    if lasting:
        chosen = [min(lasting, key=search.price)]
    elif not has_room(lineup, rounds_left) and not lineup.repeats(pairs_of(closest)):
        chosen = _avoid_dead_end(search, Outlook(lineup, resting, chance), closest, rounds_left)
    account = _Account(search, closest, first_round=not history, seeded=seeded)
    return (
        *(lineup.table(table, account.of_table(table)) for table in sorted(chosen)),
        *(lineup.rest(place, account.of_rest(place)) for place in sorted(resting)),
    )


def _closest(search: Search, resting: Sequence[int]) -> list[Table]:
    plain = [splits(four)[0] for four in _fours(search.seated)]
    if search.total(plain) < CLUBMATES:
        return plain
    found = []
    for effort in efforts_for(len(search.seated)):
        found.append(next(search.seatings(effort)))
        if not search.has_needless_fault(found[-1]):
            break
    if all(search.lineup.repeats(pairs_of(tables)) for tables in found):
        # The search can miss the last new partners. A matching cannot.
        found.append(face_off(newest_partners(search.lineup, resting), search.rough_price))
    return min(found, key=search.total)


def _fours(places: Sequence[int]) -> list[Sequence[int]]:
    return [places[top : top + SEATS] for top in range(0, len(places), SEATS)]


def _avoid_dead_end(search: Search, outlook: Outlook, closest: list[Table], rounds_left: int) -> list[Table]:
    """Finds the closest seating after which most of the rounds left can still have new partners for all."""
    lineup = search.lineup
    for rounds in range(min(rounds_left, len(outlook.open) * 2 // len(search.seated)), 1, -1):
        if outlook.leaves_a_way(pairs_of(closest), rounds):
            return closest
        ways = outlook.ways_to_begin(rounds)
        if not ways:
            continue
        seatings = search.seatings(efforts_for(len(search.seated))[0])
        with_new_partners = takewhile(lambda tables: not lineup.repeats(pairs_of(tables)), seatings)
        for tables in islice(with_new_partners, SEATINGS_TRIED):
            if outlook.leaves_a_way(pairs_of(tables), rounds):
                return tables
        return min((face_off(pairs, search.rough_price) for pairs in ways), key=search.total)
    return closest


class _Account:
    """Says why each table was made, and why each resting player rests."""

    def __init__(self, search: Search, closest: Sequence[Table], *, first_round: bool, seeded: bool) -> None:
        self.lineup = search.lineup
        self.closest = set(closest)
        self.drawn = first_round and not seeded
        self.seeded = first_round and seeded
        self.due_to_rest = due_to_rest(self.lineup.rests)
        self.plain_four = {place: four for four in _fours(search.seated) for place in four}

    def of_table(self, table: Table) -> Why:
        (a, b), (c, d) = table
        if self.lineup.repeats(table):
            return because(Reason.TABLE_PARTNERS_AGAIN)
        if any(self.lineup.are_clubmates(*two) for two in combinations((a, b, c, d), 2)):
            return because(Reason.TABLE_CLUBMATES)
        if self.drawn:
            return because(Reason.DRAWN)
        return because(self._by_places(table), a=a + 1, b=b + 1, c=c + 1, d=d + 1)

    def _by_places(self, table: Table) -> Reason:
        (a, b), (c, d) = table
        if self.plain_four[a] == [a, c, b, d]:
            return Reason.TABLE_SEEDED if self.seeded else Reason.TABLE_NEIGHBOURS
        if table not in self.closest:
            return Reason.TABLE_LOOKED_AHEAD
        if self.plain_four[a] == sorted([a, b, c, d]):
            return Reason.TABLE_OTHER_PARTNERS
        if not self.lineup.partnered:
            return Reason.TABLE_CLUBS_APART
        return Reason.TABLE_NEAREST_APART if any(self.lineup.clubs) else Reason.TABLE_NEAREST

    def of_rest(self, place: int) -> Why:
        if self.drawn or self.seeded:
            return because(Reason.REST_DRAWN if self.drawn else Reason.REST_SEEDED)
        return because(Reason.REST_LOWEST if place in self.due_to_rest else Reason.REST_HIGHER, rank=place + 1)
