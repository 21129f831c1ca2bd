"""Moves players between the seats of a round in which partners change. A draft and a published round share these."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tournaments.models import MATCH_TEAMS, Round
from tournaments.names import name_key
from tournaments.pairing import Pairing, Why
from tournaments.pairing.history import PastTables, meeting
from tournaments.past_rounds import history_of

AT_A_TABLE = 4


def traded(pairing: Pairing, one: int, other: int, why: Why) -> Pairing:
    """Puts each of the two in the other's place, if this pairing holds it."""
    trade = {one: other, other: one}
    seats = {seat: trade.get(team := getattr(pairing, seat), team) for seat in MATCH_TEAMS}
    return replace(pairing, why=why, **seats)


def partner_in(table: Pairing, player: int) -> int | None:
    return next((sum(pair) - player for pair in table.partnerships if player in pair), None)


def best_for_the_seat(round: Round, table: Pairing, leaving: int, resting: Sequence[int]) -> int:
    """Prefers a player who can move, then a new partner, then another club, then whoever has rested most."""
    tournament, past = round.tournament, _other_rounds(round)
    teams = tournament.teams.in_bulk([*table.teams, *resting])
    kept_apart = [
        teams[team].club for team in table.teams if team != leaving and round.number <= tournament.clubs_apart
    ]
    clubs = Counter(map(name_key, filter(None, kept_apart)))
    partner = partner_in(table, leaving) or leaving

    def drawbacks(player: int) -> tuple[int, ...]:
        team = teams[player]
        repeats = past.partnered[meeting(player, partner)]
        return bool(team.pinned_table), repeats, clubs[name_key(team.club)], -past.rests[player]

    return min(resting, key=drawbacks)


def best_table(round: Round, players: Sequence[int]) -> Pairing:
    """Seats four players so that the fewest partners repeat."""
    past, (first, *others) = _other_rounds(round), players
    tables = []
    for partner in others:
        away, away_partner = (player for player in others if player != partner)
        tables.append(Pairing(first, away, home_partner=partner, away_partner=away_partner))
    return min(tables, key=lambda table: sum(past.partnered[pair] for pair in table.partnerships))


def _other_rounds(round: Round) -> PastTables:
    history = history_of(round.tournament)
    return PastTables([*history[: round.number - 1], *history[round.number :]])
