"""What the pictures are drawn from, and the records."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import OmitsNulls
from scoring.api.rankings import NamedSerializer, PairStandingSerializer, ScoreboardView
from scoring.bracket import bracket_of
from scoring.crosstable import Result, crosstables_on
from scoring.highlights import highlights_on
from scoring.ranking import TieVerdict
from scoring.reasons import ranks_on


class MeetingSerializer(serializers.Serializer):
    match = serializers.IntegerField()
    round = serializers.IntegerField()
    opponent = serializers.IntegerField(source="opponent.pk", allow_null=True)
    at_home = serializers.BooleanField()
    result = serializers.ChoiceField([result.value for result in Result])
    scored = serializers.IntegerField()
    conceded = serializers.IntegerField()
    walkover = serializers.BooleanField()
    annulled = serializers.BooleanField()


class CrossRowSerializer(serializers.Serializer):
    rank = serializers.IntegerField(source="standing.row.rank")
    team = NamedSerializer(source="standing.team")
    group = serializers.IntegerField(source="standing.row.group", allow_null=True)
    meetings = MeetingSerializer(many=True)


class BracketLineSerializer(serializers.Serializer):
    team = NamedSerializer()
    seed = serializers.IntegerField()
    scores = serializers.ListField(child=serializers.IntegerField(), help_text="One for each leg that has begun.")


class BracketTieSerializer(serializers.Serializer):
    stage = serializers.IntegerField()
    position = serializers.IntegerField()
    name = serializers.CharField()
    third_place = serializers.BooleanField()
    upper = BracketLineSerializer(allow_null=True)
    lower = BracketLineSerializer(allow_null=True)
    decided = serializers.BooleanField()
    winner = serializers.IntegerField(source="winner.pk", allow_null=True)
    verdict = serializers.ChoiceField([verdict.value for verdict in TieVerdict], allow_null=True)
    matches = serializers.ListField(child=serializers.IntegerField(), source="match_ids")


class RankAfterRoundSerializer(serializers.Serializer):
    round = serializers.IntegerField()
    team = serializers.IntegerField()
    rank = serializers.IntegerField()


class FeatSerializer(OmitsNulls):
    omitted_if_null = ("partner", "opponent_partner")

    points = serializers.IntegerField()
    team = serializers.IntegerField(source="team.pk")
    pair = serializers.IntegerField()
    players = NamedSerializer(many=True)
    opponent = serializers.IntegerField(source="opponent.pk")
    partner = serializers.IntegerField(source="side.partner_id", required=False)
    opponent_partner = serializers.IntegerField(source="opponents.partner_id", required=False)
    round = serializers.IntegerField()
    game = serializers.IntegerField()
    hand = serializers.IntegerField(allow_null=True)


class RecordsSerializer(serializers.Serializer):
    best_pairs = PairStandingSerializer(many=True)
    biggest_hands = FeatSerializer(many=True)
    pollonas = FeatSerializer(many=True)


class CrosstableView(ScoreboardView):
    @extend_schema(responses=CrossRowSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Each team with its matches as it saw them, group by group in rank order."""
        rows = [row for table in crosstables_on(self.board_of_fixed_partners(slug)) for row in table.rows]
        return Response(CrossRowSerializer(rows, many=True).data)


class BracketView(ScoreboardView):
    @extend_schema(responses=BracketTieSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every tie of the knockout or the playoff; none until its first round is published."""
        bracket = bracket_of(self.tournament(slug=slug))
        return Response(BracketTieSerializer(bracket.ties if bracket else [], many=True).data)


class RanksView(ScoreboardView):
    @extend_schema(responses=RankAfterRoundSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Each team's rank after each round that has results; where there are groups, its rank in its group."""
        rounds = ranks_on(self.board(slug)).items()
        return Response(
            [{"round": n, "team": team, "rank": rank} for n, ranks in rounds for team, rank in ranks.items()]
        )


class RecordsView(ScoreboardView):
    @extend_schema(responses=RecordsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The best pair, the five biggest hands, and the games won to nil."""
        return Response(RecordsSerializer(highlights_on(self.board(slug))).data)
