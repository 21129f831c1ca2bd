"""The REST calls for one's own account, and the owner's calls for everybody's."""

from typing import cast

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import KnownFieldsOnly, validated
from tournaments import limits
from tournaments.accounts import credentials
from tournaments.accounts.owner import all_accounts, is_owner, let_make_tournaments
from tournaments.models import User


class PasswordSerializer(KnownFieldsOnly):
    old_password = serializers.CharField(trim_whitespace=False)
    password = serializers.CharField(trim_whitespace=False)


class ApiTokenSerializer(KnownFieldsOnly):
    id = serializers.IntegerField(read_only=True)
    # DRF takes declared fields off the class, so this does not hide its own `label`.
    label = serializers.CharField(max_length=limits.NAME_LENGTH, allow_blank=True, default="")  # type: ignore[assignment]
    created_at = serializers.DateTimeField(read_only=True)


class NewApiTokenSerializer(ApiTokenSerializer):
    token = serializers.CharField(read_only=True)


class AccountSerializer(KnownFieldsOnly):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(source="username", read_only=True)
    may_make_tournaments = serializers.BooleanField(source="is_director")


class AccountCall(APIView):
    permission_classes = [IsAuthenticated]

    @property
    def user(self) -> User:
        return cast(User, self.request.user)


class PasswordView(AccountCall):
    @extend_schema(request=PasswordSerializer, responses={204: None})
    def put(self, request: Request) -> Response:
        """Signs you out everywhere. Your tokens stay valid."""
        body = validated(PasswordSerializer, request)
        credentials.change_password(self.user, body["old_password"], body["password"])
        return Response(status=status.HTTP_204_NO_CONTENT)


class TokensView(AccountCall):
    @extend_schema(operation_id="tokens_list", responses=ApiTokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your own, the oldest first."""
        return Response(ApiTokenSerializer(self.user.api_tokens.order_by("pk"), many=True).data)

    @extend_schema(request=ApiTokenSerializer, responses={201: NewApiTokenSerializer})
    def post(self, request: Request) -> Response:
        """The token is given this once."""
        stored, token = credentials.new_token(self.user, **validated(ApiTokenSerializer, request))
        return Response(ApiTokenSerializer(stored).data | {"token": token}, status.HTTP_201_CREATED)


class TokenView(AccountCall):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, token_id: int) -> Response:
        """Revokes it at once."""
        if not credentials.revoke_token(self.user, token_id):
            raise Http404
        return Response(status=status.HTTP_204_NO_CONTENT)


class OwnerCall(AccountCall):
    def check_permissions(self, request: Request) -> None:
        if not is_owner(request.user):
            self.permission_denied(request, _("Only the director who set up Capicúa may do this."))


class AccountsView(OwnerCall):
    @extend_schema(operation_id="accounts_list", responses=AccountSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Every account, for the director who set up the installation."""
        return Response(AccountSerializer(all_accounts(), many=True).data)


class AccountView(OwnerCall):
    @extend_schema(request=AccountSerializer, responses=AccountSerializer)
    def put(self, request: Request, user_id: int) -> Response:
        """Gives or takes the right to make tournaments. Roles in tournaments stay as they are."""
        account = get_object_or_404(User, pk=user_id)
        let_make_tournaments(account, validated(AccountSerializer, request)["is_director"], self.user)
        return Response(AccountSerializer(account).data)
