"""The REST calls for a match's result in games alone, and for its award."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, validated
from desk.rounds.api.matches import MatchCall
from desk.rounds.api.publishing import MatchSerializer
from gameplay.awards import award_match, undo_award
from gameplay.match_results import enter_match_result, remove_match_result
from gameplay.match_serializers import GamesWonSerializer
from gameplay.models import Sides


class NewAwardSerializer(KnownFieldsOnly):
    winner = serializers.ChoiceField(Sides.choices)
    reason = serializers.CharField()


class MatchResultView(MatchCall):
    @extend_schema(request=GamesWonSerializer, responses=MatchSerializer)
    def put(self, request: Request, slug: str, match_id: int) -> Response:
        """Gives the games that each side won, with no points. A captain's result that is sent again is confirmed."""
        match, body = self.match(slug, match_id), validated(GamesWonSerializer, request)
        enter_match_result(match.round.tournament_id, match_id, body["games"], self.actor, body["reason"])
        return self.answer(slug, match_id)

    @extend_schema(responses={200: MatchSerializer})
    def delete(self, request: Request, slug: str, match_id: int) -> Response:
        """Removes the result in games, so that the match goes back to what its games add up to."""
        remove_match_result(self.match(slug, match_id).round.tournament_id, match_id, self.actor)
        return self.answer(slug, match_id)


class AwardView(MatchCall):
    @extend_schema(request=NewAwardSerializer, responses=MatchSerializer)
    def put(self, request: Request, slug: str, match_id: int) -> Response:
        """Gives a played match to one side, as if by walkover. Its sheet is kept."""
        match, body = self.match(slug, match_id), validated(NewAwardSerializer, request)
        award_match(match.round.tournament_id, match_id, Sides(body["winner"]), self.actor, body["reason"])
        return self.answer(slug, match_id)

    @extend_schema(responses={200: MatchSerializer})
    def delete(self, request: Request, slug: str, match_id: int) -> Response:
        """Lets the match count as it was played again."""
        undo_award(self.match(slug, match_id).round.tournament_id, match_id, self.actor)
        return self.answer(slug, match_id)
