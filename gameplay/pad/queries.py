"""What is read for a pad's state. Every entry is answered with that state, so the queries are prepared."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from common.prepared import prepared
from gameplay.basis import with_moves
from gameplay.facts import for_loading
from gameplay.models import SEATS, Alert, Clock, Game, Hand, Receipt
from tournaments.models import GAME_TEAMS, Tournament, any_of

IN_ORDER_OF_PLAY = ("match__round__number", "match__sitting", "match__number", "rotation")
# Where partners are fixed, a hand is spared the joins of the two empty columns.
FIXED_SIDES = ("match__home", "match__away")
NEEDED = Game.objects.exclude(state=Game.State.UNNEEDED).order_by(*IN_ORDER_OF_PLAY)


@prepared
def revision_of(tournament_id: int) -> QuerySet[Tournament, Any]:
    return Tournament.objects.filter(pk=tournament_id).order_by().values_list("revision")


@prepared
def open_alerts_at(tournament_id: int, table: int) -> QuerySet[Alert]:
    return Alert.objects.filter(tournament=tournament_id, table=table, settled_at=None)


@prepared
def states_at(tournament_id: int, table: int) -> QuerySet[Game, Any]:
    games = NEEDED.filter(match__round__tournament=tournament_id, table=table)
    return games.values_list("pk", "state", "absent", "confirmed_at")


@prepared
def games_with_names(ids: list[int]) -> QuerySet[Game]:
    return _with_names(ids, FIXED_SIDES)


@prepared
def games_with_partners(ids: list[int]) -> QuerySet[Game]:
    return _with_names(ids, GAME_TEAMS)


def _with_names(ids: list[int], teams: tuple[str, ...]) -> QuerySet[Game]:
    return with_moves(for_loading(NEEDED.filter(pk__in=ids).select_related("match__round", *teams, *SEATS)))


@prepared
def keys_received(tournament_id: int, games: list[UUID]) -> QuerySet[Receipt, Any]:
    receipts = Receipt.objects.filter(tournament=tournament_id, game_uuid__in=games)
    return receipts.order_by("pk").values_list("game_uuid", "key")


@prepared
def hands_replaced(games: list[int]) -> QuerySet[Hand, Any]:
    hands = Hand.objects.filter(game__in=games).exclude(replaced_at=None)
    return hands.values_list("game", "number", "home_points", "away_points")


@prepared
def clocks_of(rounds: list[int]) -> QuerySet[Clock]:
    return Clock.objects.filter(round__in=rounds)


@prepared
def seats_of(teams: list[int], first_round: int, last_round: int) -> QuerySet[Game, Any]:
    games = _to_be_sat(first_round, last_round).filter(any_of(FIXED_SIDES, teams))
    columns = "match__round__number", "rotation", "table", "match__home", "home_pair", "match__away", "away_pair"
    return games.values_list(*columns)


@prepared
def seats_of_individuals(players: list[int], first_round: int, last_round: int) -> QuerySet[Game, Any]:
    games = _to_be_sat(first_round, last_round).filter(any_of(SEATS, players))
    return games.values_list("match__round__number", "rotation", "table", *SEATS)


def _to_be_sat(first_round: int, last_round: int) -> QuerySet[Game]:
    return NEEDED.filter(absent="", match__round__number__gte=first_round, match__round__number__lte=last_round)
