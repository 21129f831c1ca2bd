"""Adds an address's missing last slash without losing the request's body."""

from http import HTTPStatus

from django.http import HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware


class RedirectWithBody(HttpResponsePermanentRedirect):
    status_code = HTTPStatus.PERMANENT_REDIRECT


class SlashMiddleware(CommonMiddleware):
    """Clients follow a 301 with a GET, so a POST that lacks its last slash would store nothing and seem to succeed."""

    response_redirect_class = RedirectWithBody
