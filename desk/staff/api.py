"""The REST calls for a tournament's directors and referees."""

from datetime import datetime

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import KnownFieldsOnly, validated
from common.network import shareable_url
from common.refusals import Refusal
from desk.staff import roles
from tournaments.accounts.credentials import new_token
from tournaments.api import TournamentView
from tournaments.models import Invitation, Role, User


class PersonSerializer(KnownFieldsOnly):
    id = serializers.IntegerField(source="user_id", read_only=True)
    name = serializers.CharField(source="user.username", read_only=True)
    role = serializers.ChoiceField(Role.Kind.choices, source="kind")


class InvitationSerializer(KnownFieldsOnly):
    id = serializers.IntegerField(read_only=True)
    role = serializers.ChoiceField(Role.Kind.choices, source="kind")
    expires_at = serializers.SerializerMethodField()

    def get_expires_at(self, invitation: Invitation) -> datetime:
        return roles.expiry_of(invitation)


class NewInvitationSerializer(InvitationSerializer):
    key = serializers.CharField(read_only=True)
    url = serializers.CharField(read_only=True)


class NewAccountSerializer(KnownFieldsOnly):
    username = serializers.CharField(required=False)
    password = serializers.CharField(required=False, trim_whitespace=False)


class JoinedSerializer(serializers.Serializer):
    tournament = serializers.CharField()
    role = serializers.ChoiceField(Role.Kind.choices)
    token = serializers.CharField(allow_null=True, help_text="For a new account.")


class PeopleView(TournamentView):
    directors_only = True

    @extend_schema(operation_id="people_list", responses=PersonSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        roles = self.tournament(slug=slug).roles.select_related("user").order_by("pk")
        return Response(PersonSerializer(roles, many=True).data)


class PersonView(TournamentView):
    def role(self, slug: str, user_id: int) -> Role:
        return get_object_or_404(self.tournament(slug=slug).roles, user=user_id)

    @extend_schema(request=PersonSerializer, responses=PersonSerializer)
    def put(self, request: Request, slug: str, user_id: int) -> Response:
        role = self.role(slug, user_id)
        kind = validated(PersonSerializer, request)["kind"]
        return Response(PersonSerializer(roles.change_role(role.tournament_id, user_id, kind, self.actor)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, user_id: int) -> Response:
        """The last director cannot be removed. Removing a director withdraws the open invitations."""
        roles.remove_person(self.role(slug, user_id).tournament_id, user_id, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class InvitationsView(TournamentView):
    directors_only = True

    @extend_schema(operation_id="invitations_list", responses=InvitationSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        invitations = roles.open_invitations().filter(tournament=self.tournament(slug=slug))
        return Response(InvitationSerializer(invitations, many=True).data)

    @extend_schema(request=InvitationSerializer, responses={201: NewInvitationSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """The link is given this once."""
        tournament = self.tournament(slug=slug)
        invitation, key = roles.invite(tournament.pk, validated(InvitationSerializer, request)["kind"], self.actor)
        link = {"key": key, "url": shareable_url(request, reverse("join", args=[key]))}
        return Response(InvitationSerializer(invitation).data | link, status.HTTP_201_CREATED)


class InvitationView(TournamentView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, invitation_id: int) -> Response:
        tournament = self.tournament(slug=slug)
        roles.withdraw_invitation(
            tournament.pk, get_object_or_404(tournament.invitations, pk=invitation_id).pk, self.actor
        )
        return Response(status=status.HTTP_204_NO_CONTENT)


class JoinView(APIView):
    @extend_schema(request=NewAccountSerializer, responses=JoinedSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Accepts an invitation: as the token's owner, or with no token as a new account."""
        if roles.invitation_at(key) is None:
            raise Http404
        body, token = validated(NewAccountSerializer, request), None
        if isinstance(request.user, User):
            if body:
                raise Refusal(_("Send either a token or a new name and password."), field="username")
            role = roles.join(key, request.user)
        else:
            role = roles.join_with_new_account(key, body.get("username", ""), body.get("password", ""))
            _stored, token = new_token(role.user)
        return Response({"tournament": role.tournament.slug, "role": role.kind, "token": token})
