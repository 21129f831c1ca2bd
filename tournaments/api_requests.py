"""How a call's token and body are read. DRF loads these while it loads its views, so they cannot stand beside any."""

from http import HTTPStatus
from typing import IO, Any

from django.http import HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware
from django.utils.translation import gettext as _
from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication, exceptions, parsers

from tournaments.accounts import owner_of_token
from tournaments.models import User


class RedirectWithBody(HttpResponsePermanentRedirect):
    status_code = HTTPStatus.PERMANENT_REDIRECT


class SlashMiddleware(CommonMiddleware):
    """Clients follow a 301 with a GET, so a POST that lacks its last slash would store nothing and seem to succeed."""

    response_redirect_class = RedirectWithBody


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := owner_of_token(key):
            return user, None
        raise exceptions.AuthenticationFailed(_("This token is not valid."))


class TokenInSchema(TokenScheme):
    target_class = f"{__name__}.TokenAuthentication"
    priority = 1


class JSONParser(parsers.JSONParser):
    def parse(self, stream: IO[Any], *arguments: Any, **options: Any) -> Any:
        try:
            return super().parse(stream, *arguments, **options)
        except RecursionError as error:
            raise exceptions.ParseError(_("The JSON is nested too deeply.")) from error
