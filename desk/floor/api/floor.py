"""The REST calls for the floor: its tables, clocks and alerts, and a game's history."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, asked, validated
from desk.floor.overview import Status, floor_of
from desk.log.versions import history_of
from gameplay.alerts import open_alerts
from gameplay.choosing import choose_sheet
from gameplay.clocks import clocks_in, work_the_clock
from gameplay.comparison import Choice
from gameplay.confirmation import confirm_game, confirm_games
from gameplay.models import PARTED, PARTED_LATE, Alert, Clock, Game
from gameplay.refused import keep_stored, use_entries, with_those_after
from gameplay.serializers import ReasonSerializer, an_id, two_scores
from tournaments import limits
from tournaments.api import TournamentView
from tournaments.models import Round


class TableStateSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    status = serializers.ChoiceField(Status.choices)
    game = serializers.IntegerField(source="game.pk")
    score = two_scores(source="game.score")
    silent_minutes = serializers.IntegerField(allow_null=True)


class FloorSerializer(serializers.Serializer):
    """The three lists of games are what stands in the way of the next round."""

    tables = TableStateSerializer(many=True)
    unfinished = serializers.ListField(child=serializers.IntegerField())
    unconfirmed = serializers.ListField(child=serializers.IntegerField())
    disputed = serializers.ListField(child=serializers.IntegerField())


class ClockSerializer(serializers.ModelSerializer):
    match = serializers.IntegerField(source="match_id", allow_null=True, help_text="Null but for a match's own clock.")

    class Meta:
        model = Clock
        fields = ["sitting", "rotation", "match", "started_at", "ends_at", "paused_at"]


class ClockStepSerializer(KnownFieldsOnly):
    step = serializers.ChoiceField(["start", "pause", "add", "reset"])
    sitting = serializers.IntegerField(min_value=1, max_value=limits.TEAMS, default=1)
    rotation = serializers.IntegerField(min_value=1, max_value=limits.ROTATIONS + 1, default=1)
    match = an_id(required=False, help_text="For the own clock of a match that is put off.")
    minutes = serializers.IntegerField(required=False, help_text="For `add`. Below 0 it takes time off.")


class AlertSerializer(serializers.ModelSerializer):
    entry = serializers.CharField(source="sent", help_text="A refused entry as it was sent, as JSON text.")

    class Meta:
        model = Alert
        fields = [
            *("id", "kind", "table", "game", "raised_by", "raised_at", "note", "cause", "entry"),
            *("settled_at", "settled_by", "outcome"),
        ]


class AlertsQuery(serializers.Serializer):
    all = serializers.BooleanField(default=False)


class SettlementSerializer(KnownFieldsOnly, ReasonSerializer):
    use = serializers.BooleanField(default=False, help_text="Use a refused entry. Otherwise what is stored stands.")
    game = an_id(required=False, help_text="Use it in this game, after the last hand.")
    later = serializers.BooleanField(default=False, help_text="Do the same with the sender's later entries.")
    choice = serializers.ChoiceField(
        [choice.value for choice in Choice],
        required=False,
        help_text="For a phone's sheet that has parted from the stored one: which stands, or both in which order.",
    )


class SeenGameSerializer(KnownFieldsOnly):
    id = an_id()
    score = two_scores()


class SeenGamesSerializer(KnownFieldsOnly):
    games = SeenGameSerializer(many=True)


class ConfirmedSerializer(serializers.Serializer):
    confirmed = serializers.ListField(child=serializers.IntegerField())


class VersionSerializer(serializers.Serializer):
    at = serializers.DateTimeField()
    what = serializers.CharField()
    by = serializers.CharField()
    reason = serializers.CharField()
    replaced = serializers.BooleanField()


class RoundCall(TournamentView):
    def round(self, slug: str, number: int) -> Round:
        return get_object_or_404(self.tournament(slug=slug).round_set.published(), number=number)


class FloorView(RoundCall):
    directors_only = True

    @extend_schema(responses=FloorSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        floor = floor_of(self.round(slug, number))
        in_the_way = {
            name: [game.pk for game in getattr(floor, name)] for name in ("unfinished", "unconfirmed", "disputed")
        }
        return Response(FloorSerializer({"tables": floor.tables, **in_the_way}).data)


class ClocksView(RoundCall):
    @extend_schema(responses=ClockSerializer(many=True))
    def get(self, request: Request, slug: str, number: int) -> Response:
        """The clocks that have been started. During a pause, the time left is `ends_at` less `paused_at`."""
        return Response(ClockSerializer(clocks_in(self.round(slug, number)), many=True).data)

    @extend_schema(request=ClockStepSerializer, responses={200: ClockSerializer(many=True)})
    def post(self, request: Request, slug: str, number: int) -> Response:
        work_the_clock(self.round(slug, number), self.actor, **validated(ClockStepSerializer, request))
        return self.get(request, slug, number)


class AlertsView(TournamentView):
    directors_only = True

    @extend_schema(parameters=[AlertsQuery], responses=AlertSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The open alerts; with `all=true`, the settled ones too."""
        tournament = self.tournament(slug=slug)
        alerts = tournament.alerts.all() if asked(AlertsQuery, request)["all"] else open_alerts(tournament)
        return Response(AlertSerializer(alerts, many=True).data)


class SettleView(TournamentView):
    @extend_schema(request=SettlementSerializer, responses=AlertSerializer)
    def post(self, request: Request, slug: str, alert_id: int) -> Response:
        """Answers a call, confirms a disputed game as it stands, or settles a refused entry."""
        alert = get_object_or_404(self.tournament(slug=slug).alerts, pk=alert_id)
        body = validated(SettlementSerializer, request)
        alerts = with_those_after(alert) if body["later"] else [alert]
        if body["use"] and "game" not in body and alert.game_id and alert.cause in (PARTED, PARTED_LATE):
            body.setdefault("choice", Choice.PHONE)
        if "choice" in body:
            choose_sheet(alert, Choice(body["choice"]), self.actor, reason=body["reason"])
        elif body["use"] or "game" in body:
            use_entries(alerts, self.actor, body.get("game"), body["reason"])
        elif alert.kind == Alert.Kind.DISPUTE and alert.game_id and not alert.settled_at:
            confirm_game(alert.game_id, self.actor, reason=body["reason"])
        else:
            keep_stored(alerts, self.actor, body["reason"])
        alert.refresh_from_db()
        return Response(AlertSerializer(alert).data)


class ConfirmAllView(TournamentView):
    @extend_schema(request=SeenGamesSerializer, responses=ConfirmedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Confirms those of the games that await it, are not disputed, and still have the score given."""
        tournament = self.tournament(slug=slug)
        seen = {game["id"]: game["score"] for game in validated(SeenGamesSerializer, request)["games"]}
        return Response({"confirmed": confirm_games(tournament.pk, seen, self.actor)})


class VersionsView(TournamentView):
    directors_only = True

    @extend_schema(responses=VersionSerializer(many=True))
    def get(self, request: Request, game_id: int) -> Response:
        """Every version of what was entered for a game, and every decision about it, the oldest first."""
        self.tournament(round__matches__games=game_id)
        history = history_of(get_object_or_404(Game, pk=game_id))
        return Response(VersionSerializer([step for step, _name in history], many=True).data)
