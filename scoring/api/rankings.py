"""The standings of teams, of pairs, of players and of clubs."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import GivesWay, asked
from scoring.club_table import clubs_as_data
from scoring.fixed_partners import check_fixed_partners
from scoring.pairs import pairs_on, players_on
from scoring.ranking import CRITERIA, club_ranking
from scoring.scoreboard import Scoreboard, scoreboard_of
from scoring.standings import ALWAYS_SHOWN, COUNTS, standings_as_data
from tournaments import limits
from tournaments.api import TournamentView
from tournaments.models import Team

PLACED = "False after a disqualification or an annulment. Such rows come last, and their rank is no place."


class ScoreboardView(TournamentView):
    def board(self, slug: str) -> Scoreboard:
        return scoreboard_of(self.tournament(slug=slug))

    def board_of_fixed_partners(self, slug: str) -> Scoreboard:
        board = self.board(slug)
        check_fixed_partners(board.tournament)
        return board


class AfterRoundQuery(serializers.Serializer):
    after_round = serializers.IntegerField(required=False, min_value=1, max_value=limits.ROUNDS)


class TagQuery(AfterRoundQuery):
    tag = serializers.CharField(required=False, max_length=limits.NAME_LENGTH)


class GroupQuery(TagQuery):
    group = serializers.IntegerField(required=False, min_value=1, max_value=limits.TEAMS)


class NamedSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class StandingSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    team = serializers.IntegerField()
    name = serializers.CharField()
    club = serializers.CharField(required=False, help_text="Only where partners change.")
    group = serializers.IntegerField(allow_null=True)
    status = serializers.ChoiceField(Team.Status.choices)
    placed = serializers.BooleanField(help_text=PLACED)
    annulled = serializers.BooleanField()
    adjusted = serializers.BooleanField()
    parted_by = serializers.CharField(allow_null=True, help_text="The criterion that parts it from the row above.")

    def get_fields(self) -> dict[str, serializers.Field]:
        always = (*ALWAYS_SHOWN, *COUNTS)
        figures = {name: serializers.IntegerField(required=name in always) for name in (*CRITERIA, *COUNTS)}
        return super().get_fields() | figures


class PairStandingSerializer(GivesWay):
    rank = serializers.IntegerField(source="row.rank")
    placed = serializers.BooleanField(source="row.placed", help_text=PLACED)
    team = serializers.IntegerField(source="row.team")
    pair = serializers.IntegerField(source="row.pair")
    players = NamedSerializer(many=True)
    played = serializers.IntegerField(source="row.played")
    pollonas = serializers.IntegerField(source="row.pollonas")

    def get_fields(self) -> dict[str, serializers.Field]:
        names = [name for name, criterion in CRITERIA.items() if criterion.of_games]
        return super().get_fields() | {name: serializers.IntegerField(source=f"row.values.{name}") for name in names}


class ClubStandingSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    club = serializers.CharField()
    counted = serializers.ListField(child=serializers.IntegerField(), help_text="The entrants summed, best first.")
    parted_by = serializers.CharField(allow_null=True, help_text="The criterion that parts it from the row above.")

    def get_fields(self) -> dict[str, serializers.Field]:
        always, names = (*ALWAYS_SHOWN, *COUNTS), (*club_ranking(list(CRITERIA)), *COUNTS)
        return super().get_fields() | {name: serializers.IntegerField(required=name in always) for name in names}


class StandingsView(ScoreboardView):
    @extend_schema(parameters=[GroupQuery], responses=StandingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The teams in rank order, each with every criterion of the tournament's ranking."""
        return Response(standings_as_data(self.tournament(slug=slug), **asked(GroupQuery, request)))


class PairsView(ScoreboardView):
    @extend_schema(parameters=[TagQuery], responses=PairStandingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The pairs that have finished a game, in rank order."""
        pairs = pairs_on(self.board_of_fixed_partners(slug), **asked(TagQuery, request))
        return Response(PairStandingSerializer(pairs, many=True).data)


class PlayersView(ScoreboardView):
    @extend_schema(parameters=[TagQuery], responses=PairStandingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The players who have finished a game, in rank order. Each row's `players` holds one."""
        return Response(
            PairStandingSerializer(players_on(self.board(slug), **asked(TagQuery, request)), many=True).data
        )


class ClubsView(ScoreboardView):
    @extend_schema(parameters=[TagQuery], responses=ClubStandingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The clubs in rank order, each with the sums of its entrants' figures, or of its best `club_best`."""
        return Response(clubs_as_data(self.board(slug), **asked(TagQuery, request)))
