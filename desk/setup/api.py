"""The REST calls for a tournament and its settings."""

from copy import deepcopy

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, validated
from common.refusals import Refusal
from desk.setup.finishing import delete_tournament, finish_tournament, reopen_tournament, still_open
from desk.setup.setting_effects import GameEffect
from desk.setup.settings.declared import SETTINGS
from desk.setup.starting_points import STARTING_POINTS, USUAL_START, copy_tournament
from desk.setup.tournaments import change_settings, create_tournament, try_settings
from gameplay.serializers import two_scores
from scoring.in_play import rounds_in_play
from tournaments.access import managed_by, visible_to
from tournaments.api import TournamentView
from tournaments.models import Tournament
from tournaments.schedule import planned_rounds


class TournamentSerializer(KnownFieldsOnly, serializers.ModelSerializer):
    planned_rounds = serializers.SerializerMethodField()
    round_in_play = serializers.SerializerMethodField()

    class Meta:
        model = Tournament
        fields = [*SETTINGS, "planned_rounds", "round_in_play", "demo", "revision", "finished_at"]
        read_only_fields = ["demo", "finished_at"]
        # That a slug is free is for the door to find, as only it can do so without a race.
        extra_kwargs = {"slug": {"required": False, "validators": []}}

    def get_fields(self) -> dict[str, serializers.Field]:
        return super().get_fields() | {
            name: deepcopy(each.api_field) for name, each in SETTINGS.items() if each.api_field
        }

    def get_planned_rounds(self, tournament: Tournament) -> int:
        return planned_rounds(tournament)

    def get_round_in_play(self, tournament: Tournament) -> int | None:
        return rounds_in_play([tournament])[tournament.pk]


class NewTournamentSerializer(TournamentSerializer):
    start = serializers.ChoiceField(list(STARTING_POINTS), required=False)
    copy_of = serializers.SlugField(required=False, help_text="The slug of a tournament that you direct.")
    with_teams = serializers.BooleanField(required=False)
    final_order = serializers.BooleanField(required=False, help_text="Seeds the copied teams by their final places.")

    class Meta(TournamentSerializer.Meta):
        fields = [*TournamentSerializer.Meta.fields, "start", "copy_of", "with_teams", "final_order"]


class ChangeSerializer(TournamentSerializer):
    keep_played_targets = serializers.BooleanField(
        required=False, help_text="The rounds that have begun keep the old target."
    )

    class Meta(TournamentSerializer.Meta):
        fields = [*TournamentSerializer.Meta.fields, "keep_played_targets"]
        extra_kwargs = TournamentSerializer.Meta.extra_kwargs | {"name": {"required": False}}


class ChangedGameSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    round = serializers.IntegerField()
    table = serializers.IntegerField()
    rotation = serializers.IntegerField()
    effect = serializers.ChoiceField(GameEffect.values)
    before = two_scores()
    after = two_scores()


class MovedTeamSerializer(serializers.Serializer):
    team = serializers.IntegerField()
    name = serializers.CharField()
    before = serializers.IntegerField()
    after = serializers.IntegerField()


class EffectsSerializer(serializers.Serializer):
    before = serializers.DictField()
    after = serializers.DictField()
    games = ChangedGameSerializer(many=True)
    ranks = MovedTeamSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())


class FinishSerializer(KnownFieldsOnly):
    anyway = serializers.BooleanField(default=False, help_text="Finish although something is still open.")


class StillOpenSerializer(serializers.Serializer):
    finished_at = serializers.DateTimeField(allow_null=True)
    still_open = serializers.ListField(child=serializers.CharField())


class ReopenSerializer(KnownFieldsOnly):
    reason = serializers.CharField(default="", allow_blank=True)


class ListedTournamentSerializer(serializers.ModelSerializer):
    class Meta:
        model = Tournament
        fields = ["slug", "name", "public", "demo"]


class TournamentsView(TournamentView):
    @extend_schema(operation_id="tournaments_list", responses=ListedTournamentSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(ListedTournamentSerializer(visible_to(request.user), many=True).data)

    @extend_schema(request=NewTournamentSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request) -> Response:
        if not getattr(request.user, "is_director", False):
            self.permission_denied(request, _("Only a director may make a tournament."))
        settings = validated(NewTournamentSerializer, request)
        start, copy_of = settings.pop("start", None), settings.pop("copy_of", None)
        taken = {name: settings.pop(name, False) for name in ("with_teams", "final_order")}
        if copy_of or any(taken.values()):
            source = managed_by(request.user).filter(slug=copy_of).first()
            if source is None:
                raise Refusal(_("Name a tournament that you direct."), field="copy_of")
            if start:
                raise Refusal(_("Give either a starting point or a tournament to copy."), field="start")
            tournament = copy_tournament(source, settings, self.actor, **taken)
        else:
            tournament = create_tournament({**STARTING_POINTS[start or USUAL_START].settings, **settings}, self.actor)
        return Response(TournamentSerializer(tournament).data, status.HTTP_201_CREATED)


class SettingsView(TournamentView):
    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(TournamentSerializer(self.tournament(slug=slug)).data)

    @extend_schema(request=ChangeSerializer, responses=TournamentSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Changes settings. Games that have been played are scored again under the new ones."""
        tournament = self.tournament(slug=slug)
        settings = validated(ChangeSerializer, request, partial=True)
        keep = settings.pop("keep_played_targets", False)
        changed = change_settings(tournament.pk, settings, self.actor, keep_played_targets=keep)
        return Response(TournamentSerializer(changed).data)

    @extend_schema(
        parameters=[OpenApiParameter("confirm", str, required=True, description="The slug once more.")],
        responses={204: None},
    )
    def delete(self, request: Request, slug: str) -> Response:
        """For good. A tournament under way must be finished first."""
        delete_tournament(self.tournament(slug=slug).pk, request.query_params.get("confirm", ""))
        return Response(status=status.HTTP_204_NO_CONTENT)


class DryRunView(TournamentView):
    @extend_schema(request=ChangeSerializer, responses=EffectsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """What a PATCH of the tournament with this body would change. Nothing is stored."""
        tournament = self.tournament(slug=slug)
        settings = validated(ChangeSerializer, request, partial=True)
        keep = settings.pop("keep_played_targets", False)
        effects = try_settings(tournament.pk, settings, keep_played_targets=keep)
        return Response(EffectsSerializer(effects).data)


class FinishView(TournamentView):
    directors_only = True

    @extend_schema(responses=StillOpenSerializer)
    def get(self, request: Request, slug: str) -> Response:
        tournament = self.tournament(slug=slug)
        answer = {"finished_at": tournament.finished_at, "still_open": still_open(tournament)}
        return Response(StillOpenSerializer(answer).data)

    @extend_schema(request=FinishSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Locks the tournament. 409 while anything is open, unless `anyway`."""
        finish_tournament(self.tournament(slug=slug).pk, self.actor, **validated(FinishSerializer, request))
        return Response(TournamentSerializer(self.tournament(slug=slug)).data)


class ReopenView(TournamentView):
    @extend_schema(request=ReopenSerializer, responses=TournamentSerializer)
    def post(self, request: Request, slug: str) -> Response:
        reopen_tournament(self.tournament(slug=slug).pk, self.actor, **validated(ReopenSerializer, request))
        return Response(TournamentSerializer(self.tournament(slug=slug)).data)
