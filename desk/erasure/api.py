"""The REST calls that erase a player's personal details."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, validated
from desk.erasure.erasing import MOST_OTHER_NAMES, erase_player, try_erasing
from tournaments.api import TournamentView
from tournaments.models import Player


class ErasablePlayerSerializer(serializers.ModelSerializer):
    class Meta:
        model = Player
        fields = ["id", "team", "number", "name"]


class EraseSerializer(KnownFieldsOnly):
    also = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        max_length=MOST_OTHER_NAMES,
        help_text="Nicknames and other spellings.",
    )
    dry_run = serializers.BooleanField(default=False)


class ErasureSerializer(serializers.Serializer):
    name = serializers.CharField(source="stand_in")
    team_name = serializers.CharField()
    texts = serializers.DictField(child=serializers.CharField(), help_text="Each old text, and what replaces it.")
    still_stands = serializers.ListField(child=serializers.CharField(), help_text="Where the name is left.")
    also_erased = serializers.ListField(child=serializers.CharField(), help_text="What it reaches through a season.")


class ErasablePlayersView(TournamentView):
    directors_only = True

    @extend_schema(operation_id="erasure_list", responses=ErasablePlayerSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every player whose details are stored, those who have left their team too."""
        players = Player.objects.filter(team__tournament=self.tournament(slug=slug)).order_by("team__number", "number")
        return Response(ErasablePlayerSerializer(players, many=True).data)


class EraseView(TournamentView):
    @extend_schema(request=EraseSerializer, responses=ErasureSerializer)
    def post(self, request: Request, slug: str, player_id: int) -> Response:
        """Cannot be undone. The results stay."""
        tournament = self.tournament(slug=slug)
        player = get_object_or_404(Player, team__tournament=tournament, pk=player_id)
        body = validated(EraseSerializer, request)
        erase = try_erasing if body["dry_run"] else erase_player
        return Response(ErasureSerializer(erase(tournament.pk, player.pk, self.actor, body["also"])).data)
