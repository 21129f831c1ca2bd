"""The REST calls for a tournament's mirror: the desk's, the public's, and those that the sender makes."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import authentication, exceptions, serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import KnownFieldsOnly, asked, validated
from publishing.mirror import receiving
from publishing.mirror.lag import Hearing, Lag
from publishing.mirror.pieces import CONTENT_TYPE, KEY_SCHEME
from publishing.mirror.serializers import (
    HeldSerializer,
    MirrorKeySerializer,
    NewMirrorSerializer,
    SinceQuery,
    StampSerializer,
)
from publishing.mirror.setting_up import change_mirror, check_is_owner, mirror_of, remove_mirror, start_mirror
from publishing.models import Fault, Source
from tournaments import limits
from tournaments.api import TournamentView
from tournaments.models import User


class MirrorAddressSerializer(KnownFieldsOnly):
    url = serializers.CharField(help_text="Of the other Capicúa: https, or loopback.")
    token = serializers.CharField(help_text="Of a director there. It is exchanged for a key, and not kept.")


class MirrorChangeSerializer(KnownFieldsOnly):
    stopped = serializers.BooleanField(required=False)
    links = serializers.BooleanField(required=False, help_text="The projector's code and shared links lead to it.")


class RemovalQuery(serializers.Serializer):
    only_here = serializers.BooleanField(default=False, help_text="Forget the mirror, and leave it as it is.")


class MirrorSerializer(serializers.Serializer):
    url = serializers.CharField(source="mirror.url")
    stopped = serializers.BooleanField(source="mirror.stopped")
    links = serializers.BooleanField(source="mirror.tournament.links_lead_to")
    up_to_date = serializers.BooleanField()
    changes_behind = serializers.IntegerField(source="changes")
    seconds_behind = serializers.IntegerField(source="seconds")
    arrived_at = serializers.DateTimeField(source="mirror.arrived_at", allow_null=True)
    fault = serializers.ChoiceField(Fault.values, source="mirror.fault", allow_blank=True)
    warning = serializers.BooleanField()
    summary = serializers.CharField()


class HearingSerializer(serializers.Serializer):
    heard_at = serializers.DateTimeField(allow_null=True)
    warning = serializers.BooleanField()
    summary = serializers.CharField(allow_blank=True)


class MirrorView(TournamentView):
    directors_only = True

    @extend_schema(responses=MirrorSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """How far behind the mirror is, and why. 404 if there is none."""
        if mirror := mirror_of(self.tournament(slug=slug)):
            return Response(MirrorSerializer(Lag.of(mirror)).data)
        raise Http404

    @extend_schema(request=MirrorAddressSerializer, responses=MirrorSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Starts the mirror, or renews its key. Only for a director who is also the installation's owner."""
        tournament = self.tournament(slug=slug)
        check_is_owner(request.user)
        start_mirror(tournament, user=request.user, **validated(MirrorAddressSerializer, request))
        return self.get(request, slug)

    @extend_schema(request=MirrorChangeSerializer, responses=MirrorSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        change_mirror(self.tournament(slug=slug).pk, self.actor, **validated(MirrorChangeSerializer, request))
        return self.get(request, slug)

    @extend_schema(parameters=[RemovalQuery], responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """Deletes the tournament at the other end."""
        remove_mirror(self.tournament(slug=slug), self.actor, **asked(RemovalQuery, request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class HeardView(TournamentView):
    @extend_schema(responses=HearingSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """When a mirror last heard from its sender. All is empty for a tournament that is not a mirror."""
        return Response(HearingSerializer(Hearing.of(self.tournament(slug=slug))).data)


class MirrorsView(APIView):
    @extend_schema(request=NewMirrorSerializer, responses={201: MirrorKeySerializer})
    def post(self, request: Request) -> Response:
        """For another Capicúa: makes a mirror here, and gives the key to it."""
        if not (isinstance(request.user, User) and request.user.is_director):
            self.permission_denied(request, _("Only a director may make a tournament."))
        token = request.headers.get("Authorization", "")
        key = receiving.make_mirror(request.user, token, **validated(NewMirrorSerializer, request))
        return Response({"key": key}, status.HTTP_201_CREATED)


class KeyAuthentication(authentication.TokenAuthentication):
    keyword = KEY_SCHEME

    def authenticate_credentials(self, key: str) -> tuple[User, Source]:
        if source := receiving.source_with(key):
            return source.director, source
        raise exceptions.AuthenticationFailed(_("This token is not valid."))


class KeyInSchema(OpenApiAuthenticationExtension):
    target_class = KeyAuthentication
    name = "mirrorKey"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": f"{KEY_SCHEME} KEY"}


class OwnMirrorView(APIView):
    """The key says which mirror is meant, since the tournament's slug may change."""

    authentication_classes = [KeyAuthentication]
    permission_classes = [IsAuthenticated]

    @property
    def source(self) -> Any:
        return self.request.auth

    @extend_schema(parameters=[SinceQuery], responses=HeldSerializer)
    def get(self, request: Request) -> Response:
        """For the sender: what the mirror holds."""
        return Response(receiving.what_is_held(self.source, **asked(SinceQuery, request)))

    @extend_schema(request={CONTENT_TYPE: OpenApiTypes.BINARY}, responses=StampSerializer)
    def post(self, request: Request) -> Response:
        """For the sender: a push. 409 unless it follows the mirror's stamp."""
        body = request.stream.read(limits.PUSH_BYTES + 1) if request.stream else b""
        return Response({"stamp": receiving.take_push(self.source, body)})

    @extend_schema(responses={200: StampSerializer})
    def delete(self, request: Request) -> Response:
        """For the sender: deletes the mirror, and answers with its last stamp."""
        receiving.delete_mirror(self.source.tournament_id)
        return Response({"stamp": self.source.stamp})
