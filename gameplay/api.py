"""The REST calls for a game."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from gameplay.hands import correct_hand, record_hand, undo_hand
from gameplay.models import Game
from gameplay.recount import with_facts
from gameplay.results import ResultEntry, clear_result, enter_result
from gameplay.serializers import (
    CorrectedHandSerializer,
    GameSerializer,
    NewHandSerializer,
    ResultSerializer,
    hand_entry,
)
from tournaments.api import TournamentView, validated

# A DELETE has no body.
REASON = OpenApiParameter("reason", str)


class GameCall(TournamentView):
    def check_access(self, game_id: int) -> None:
        self.tournament(round__matches__games=game_id)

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
        self.check_access(game_id)
        stored = record_hand(game_id, hand_entry(validated(NewHandSerializer, request)), self.actor)
        return self.answer(game_id, status.HTTP_201_CREATED if stored else status.HTTP_200_OK)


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
        entry = ResultEntry(body.get("score"), body["time_up"], body.get("absent") or "")
        enter_result(game_id, entry, self.actor, body["reason"])
        return self.answer(game_id)

    @extend_schema(parameters=[REASON], responses={200: GameSerializer})
    def delete(self, request: Request, game_id: int) -> Response:
        """Removes the final score, so that the game's hands count again."""
        self.check_access(game_id)
        clear_result(game_id, self.actor, request.query_params.get("reason", ""))
        return self.answer(game_id)
