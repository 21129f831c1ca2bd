"""The REST calls that give a post: its text, and all that its pictures show."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import asked
from scoring.api.rankings import ScoreboardView, TagQuery
from scoring.fixed_partners import check_fixed_partners
from scoring.lookups import match_or_404, round_or_404
from scoring.scoreboard import Scoreboard
from scoring.share.match_posts import match_post, round_post, table_post
from scoring.share.parcel import parcel_of
from scoring.share.post import Layout, Post
from scoring.share.table_posts import TABLE_POSTS, podium_post


class TableQuery(TagQuery):
    of = serializers.ChoiceField(list(TABLE_POSTS), default="standings")


class PostSectionSerializer(serializers.Serializer):
    layout = serializers.ChoiceField([layout.value for layout in Layout])
    title = serializers.CharField(allow_blank=True)
    headings = serializers.ListField(child=serializers.DictField(), help_text="name, short, label, leads.")
    lines = serializers.ListField(
        child=serializers.DictField(), help_text="place, name, note, figures; or home, away, score, winner, note."
    )


class PostSerializer(serializers.Serializer):
    text = serializers.CharField(allow_blank=True, help_text="For WhatsApp. Empty if there is nothing to tell yet.")
    address = serializers.CharField(allow_blank=True, help_text="Empty if nobody outside the hall could open it.")
    event = serializers.CharField()
    title = serializers.CharField()
    subtitle = serializers.CharField(allow_blank=True)
    sections = PostSectionSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())
    logo = serializers.CharField(allow_null=True)
    sponsors = serializers.ListField(child=serializers.CharField())


def _answer(board: Scoreboard, post: Post) -> Response:
    return Response(parcel_of(board.tournament, post))


class TablePostView(ScoreboardView):
    @extend_schema(parameters=[TableQuery], responses=PostSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A table, to share."""
        board, query = self.board(slug), asked(TableQuery, request)
        if query["of"] == "pairs":
            check_fixed_partners(board.tournament)
        return _answer(board, table_post(board, **query))


class PodiumPostView(ScoreboardView):
    @extend_schema(responses=PostSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The podium, to share. It has no sections until the tournament is over."""
        board = self.board(slug)
        return _answer(board, podium_post(board))


class RoundPostView(ScoreboardView):
    @extend_schema(responses=PostSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        """A published round, to share. Its text goes on to the table and the next round."""
        board = self.board(slug)
        return _answer(board, round_post(board, round_or_404(board, number)))


class MatchPostView(ScoreboardView):
    @extend_schema(responses=PostSerializer)
    def get(self, request: Request, slug: str, match_id: int) -> Response:
        """A match and its games, to share."""
        board = self.board(slug)
        return _answer(board, match_post(board, match_or_404(board, match_id)))
