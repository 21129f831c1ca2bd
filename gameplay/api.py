"""The REST calls for a game."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import validated
from common.prepared import prepared
from gameplay.changes import changing_game
from gameplay.confirmation import confirm_game, dispute_game
from gameplay.facts import with_facts
from gameplay.hands import add_hand_once, correct_hand, undo_hand
from gameplay.mixups import swap_games, swap_sides
from gameplay.models import Game, Penalty, Sides
from gameplay.penalties import give_penalty, withdraw_penalty
from gameplay.results import clear_result, enter_result
from gameplay.seat_corrections import correct_seats
from gameplay.seating import seat_ids
from gameplay.serializers import (
    CorrectedHandSerializer,
    DisputeSerializer,
    GamePlayersSerializer,
    GameSerializer,
    NewHandSerializer,
    NewPenaltySerializer,
    ResultSerializer,
    SeenSerializer,
    SwapSerializer,
    hand_entry,
    penalty_entry,
    result_entry,
)
from tournaments.api import TournamentView
from tournaments.models import Role

# A DELETE has no body.
REASON = OpenApiParameter("reason", str)


@prepared
def _directors_of(game_id: int) -> QuerySet[Role, Any]:
    directors = Role.objects.filter(kind=Role.Kind.DIRECTOR, tournament__round__matches__games=game_id)
    return directors.order_by().values_list("user", "tournament")


class GameCall(TournamentView):
    def check_access(self, game_id: int) -> int:
        """Returns the id of the game's tournament."""
        # One plain query settles the usual case, in which a director enters a hand.
        directed: int | None = dict(_directors_of(game_id)).get(self.request.user.pk)
        return directed or self.tournament(round__matches__games=game_id).pk

    def answer(self, game_id: int, code: int = status.HTTP_200_OK) -> Response:
        return Response(GameSerializer(with_facts(Game.objects.filter(pk=game_id)).get()).data, code)


class GameView(GameCall):
    @extend_schema(responses=GameSerializer)
    def get(self, request: Request, game_id: int) -> Response:
        self.check_access(game_id)
        return self.answer(game_id)


class HandsView(GameCall):
    @extend_schema(request=NewHandSerializer, responses={201: GameSerializer, 200: GameSerializer})
    def post(self, request: Request, game_id: int) -> Response:
        """Enters the next hand. The same `key` again is answered with 200, and stores nothing."""
        tournament_id = self.check_access(game_id)
        entry = hand_entry(validated(NewHandSerializer, request))
        # The busiest call, so it answers with the game that the door already holds.
        with changing_game(game_id, self.actor, tournament_id) as change:
            stored = add_hand_once(change, entry)
        return Response(GameSerializer(change.game).data, status.HTTP_201_CREATED if stored else status.HTTP_200_OK)


class HandView(GameCall):
    @extend_schema(request=CorrectedHandSerializer, responses=GameSerializer)
    def put(self, request: Request, game_id: int, number: int) -> Response:
        """Corrects a hand. In a finished game this needs a `reason`."""
        self.check_access(game_id)
        body = validated(CorrectedHandSerializer, request)
        correct_hand(game_id, hand_entry(body | {"number": number}), self.actor, body["reason"])
        return self.answer(game_id)

    @extend_schema(parameters=[REASON], responses={200: GameSerializer})
    def delete(self, request: Request, game_id: int, number: int) -> Response:
        """Undoes the last hand."""
        self.check_access(game_id)
        undo_hand(game_id, number, self.actor, request.query_params.get("reason", ""))
        return self.answer(game_id)


class ResultView(GameCall):
    @extend_schema(request=ResultSerializer, responses=GameSerializer)
    def put(self, request: Request, game_id: int) -> Response:
        """Enters a final score or a walkover. Sent again, it is a correction."""
        self.check_access(game_id)
        body = validated(ResultSerializer, request)
        enter_result(game_id, result_entry(body), self.actor, body["reason"])
        return self.answer(game_id)

    @extend_schema(parameters=[REASON], responses={200: GameSerializer})
    def delete(self, request: Request, game_id: int) -> Response:
        """Removes the final score, so that the game's hands count again."""
        self.check_access(game_id)
        clear_result(game_id, self.actor, request.query_params.get("reason", ""))
        return self.answer(game_id)


class PenaltiesView(GameCall):
    @extend_schema(request=NewPenaltySerializer, responses={201: GameSerializer, 200: GameSerializer})
    def post(self, request: Request, game_id: int) -> Response:
        """Gives a penalty, a card, or both. The same `key` again is answered with 200, and stores nothing."""
        self.check_access(game_id)
        stored = give_penalty(game_id, penalty_entry(validated(NewPenaltySerializer, request)), self.actor)
        return self.answer(game_id, status.HTTP_201_CREATED if stored else status.HTTP_200_OK)


class PenaltyView(GameCall):
    @extend_schema(parameters=[REASON], responses={200: GameSerializer})
    def delete(self, request: Request, game_id: int, penalty_id: int) -> Response:
        """Withdraws a penalty. In a confirmed game this needs a `reason`."""
        self.check_access(game_id)
        get_object_or_404(Penalty, game=game_id, pk=penalty_id)
        withdraw_penalty(game_id, penalty_id, self.actor, request.query_params.get("reason", ""))
        return self.answer(game_id)


class ConfirmView(GameCall):
    @extend_schema(request=SeenSerializer, responses=GameSerializer)
    def post(self, request: Request, game_id: int) -> Response:
        """Confirms a finished game, which also settles a dispute about it."""
        self.check_access(game_id)
        body = validated(SeenSerializer, request)
        confirm_game(game_id, self.actor, body.get("score"), body["reason"])
        return self.answer(game_id)


class DisputeView(GameCall):
    @extend_schema(request=DisputeSerializer, responses=GameSerializer)
    def post(self, request: Request, game_id: int) -> Response:
        """Takes a finished game out of the standings until it is confirmed or corrected."""
        self.check_access(game_id)
        dispute_game(game_id, self.actor, **validated(DisputeSerializer, request))
        return self.answer(game_id)


class SwapView(GameCall):
    @extend_schema(request=SwapSerializer, responses=GameSerializer)
    def post(self, request: Request, game_id: int) -> Response:
        """Exchanges all that was entered with another game of the round. Where that game has nothing, it is a move."""
        self.check_access(game_id)
        body = validated(SwapSerializer, request)
        swap_games(game_id, body["game"], self.actor, body["reason"], body.get("score"))
        return self.answer(game_id)


class SwapSidesView(GameCall):
    @extend_schema(request=SeenSerializer, responses=GameSerializer)
    def post(self, request: Request, game_id: int) -> Response:
        """Gives each pair what was entered for the other."""
        self.check_access(game_id)
        body = validated(SeenSerializer, request)
        swap_sides(game_id, self.actor, body["reason"], body.get("score"))
        return self.answer(game_id)


class GamePlayersView(GameCall):
    directors_only = True

    @extend_schema(responses=GamePlayersSerializer)
    def get(self, request: Request, game_id: int) -> Response:
        """Tells who sits in the game."""
        self.check_access(game_id)
        seated = seat_ids(get_object_or_404(Game, pk=game_id))
        return Response(GamePlayersSerializer({"home": seated[0::2], "away": seated[1::2]}).data)

    @extend_schema(request=GamePlayersSerializer, responses=GamePlayersSerializer)
    def patch(self, request: Request, game_id: int) -> Response:
        """Corrects who sat on either side, or on both. The score stays."""
        self.check_access(game_id)
        body = validated(GamePlayersSerializer, request)
        correct_seats(game_id, {side: body[side] for side in Sides if side in body}, self.actor, body["reason"])
        return self.get(request, game_id)
