"""A player's questions: which team is mine, where do we sit, and why do we stand there."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import OmitsNulls, asked
from scoring.api.rankings import AfterRoundQuery, NamedSerializer, ScoreboardView
from scoring.finding import find
from scoring.next_seats import next_match, seats_in
from scoring.ranking import Source
from scoring.reasons import totals_on, why_on
from scoring.scoreboard import Scoreboard
from tournaments import limits
from tournaments.models import Player, Team

WHERE_PARTNERS_CHANGE = "Only where partners change."


class FindQuery(serializers.Serializer):
    q = serializers.CharField(default="", allow_blank=True, max_length=limits.NAME_LENGTH)


class FoundSerializer(serializers.Serializer):
    team = NamedSerializer()
    player = NamedSerializer(allow_null=True)


class NextSeatSerializer(serializers.Serializer):
    pair = serializers.IntegerField()
    game = serializers.IntegerField(source="game.id")
    table = serializers.IntegerField(source="game.table")
    rotation = serializers.IntegerField(source="game.rotation")
    players = NamedSerializer(many=True)
    opponents = NamedSerializer(many=True)
    score = serializers.ListField(child=serializers.IntegerField(), help_text="The pair's own first.")
    later_tables = serializers.ListField(child=serializers.IntegerField())


class NextMatchSerializer(OmitsNulls):
    omitted_if_null = ("partner", "opponent_partner")

    id = serializers.IntegerField(source="match.pk")
    round = serializers.IntegerField(source="match.round.number")
    opponent = NamedSerializer()
    partner = NamedSerializer(required=False, help_text=WHERE_PARTNERS_CHANGE)
    opponent_partner = NamedSerializer(required=False, help_text=WHERE_PARTNERS_CHANGE)
    starts_at = serializers.DateTimeField(allow_null=True)
    venue = serializers.CharField(source="match.where")
    sitting = serializers.IntegerField(source="match.sitting")
    postponed = serializers.BooleanField(source="match.postponed")
    seats = NextSeatSerializer(many=True)


class NextSerializer(serializers.Serializer):
    match = NextMatchSerializer(allow_null=True)


class TermSerializer(OmitsNulls):
    omitted_if_null = ("opponent_partner",)

    round = serializers.IntegerField()
    opponent = serializers.IntegerField(allow_null=True)
    opponent_partner = serializers.IntegerField(required=False, help_text=WHERE_PARTNERS_CHANGE)
    match = serializers.IntegerField(allow_null=True)
    value = serializers.IntegerField()
    cut = serializers.BooleanField(help_text="Shown, but left out of the sum.")
    factors = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    kind = serializers.ChoiceField([source.value for source in Source], source="source")


class WorkingSerializer(serializers.Serializer):
    team = serializers.IntegerField()
    value = serializers.IntegerField()
    terms = TermSerializer(many=True)


class TotalSerializer(WorkingSerializer):
    criterion = serializers.CharField()


class ComparisonSerializer(serializers.Serializer):
    criterion = serializers.CharField()
    applies = serializers.BooleanField(help_text="False for a head to head among teams that have not all met.")
    above = WorkingSerializer()
    below = WorkingSerializer()


class WhySerializer(serializers.Serializer):
    above = serializers.IntegerField()
    below = serializers.IntegerField()
    level_on = ComparisonSerializer(many=True)
    parted_by = ComparisonSerializer(allow_null=True)
    unplaced = serializers.BooleanField(help_text="`below` is disqualified or annulled, so no figure is compared.")


class TeamView(ScoreboardView):
    def board_with(self, slug: str, *teams: int) -> Scoreboard:
        board = self.board(slug)
        if len(board.teams.keys() & teams) < len(teams):
            raise Http404
        return board


class FindView(ScoreboardView):
    @extend_schema(parameters=[FindQuery], responses=FoundSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The teams and players whose names hold every word of `q`, with accents or without."""
        found = find(self.board(slug), asked(FindQuery, request)["q"])
        # One letter finds thousands, too many for a serializer.
        return Response([{"team": _named(each.team), "player": each.player and _named(each.player)} for each in found])


def _named(named: Team | Player) -> dict[str, object]:
    return {"id": named.pk, "name": named.name}


class NextView(TeamView):
    @extend_schema(responses=NextSerializer)
    def get(self, request: Request, slug: str, team_id: int) -> Response:
        """The match that the team is playing or plays next, and the next table of each pair."""
        board = self.board_with(slug, team_id)
        match = next_match(board, team_id)
        found = match and {
            "match": match,
            **dict(zip(("opponent", "opponent_partner"), match.opponents_of(team_id).teams, strict=False)),
            "partner": match.partner_of(team_id),
            "starts_at": match.when,
            "seats": seats_in(board, match, team_id),
        }
        return Response(NextSerializer({"match": found}).data)


class TotalsView(TeamView):
    @extend_schema(parameters=[AfterRoundQuery], responses=TotalSerializer(many=True))
    def get(self, request: Request, slug: str, team_id: int) -> Response:
        """Each of the team's figures, with the terms that add up to it."""
        totals = totals_on(self.board_with(slug, team_id), team_id, **asked(AfterRoundQuery, request))
        return Response([{"criterion": name, **WorkingSerializer(working).data} for name, working in totals.items()])


class WhyView(TeamView):
    @extend_schema(parameters=[AfterRoundQuery], responses=WhySerializer)
    def get(self, request: Request, slug: str, team_id: int, other_id: int) -> Response:
        """The criteria on which two teams are level, and the one that parts them, if any does."""
        board = self.board_with(slug, team_id, other_id)
        return Response(WhySerializer(why_on(board, team_id, other_id, **asked(AfterRoundQuery, request))).data)
