"""Reads a call's token. DRF imports this while it imports its views, so this module cannot hold a view."""

from django.utils.translation import gettext as _
from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication, exceptions

from tournaments.accounts.credentials import user_of_token
from tournaments.models import User


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := user_of_token(key):
            return user, None
        raise exceptions.AuthenticationFailed(_("This token is not valid."))


class TokenInSchema(TokenScheme):
    target_class = f"{__name__}.TokenAuthentication"
    priority = 1
