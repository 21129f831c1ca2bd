"""Adds an address's missing last slash without losing the request's body."""

from http import HTTPStatus

from django.http import HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware


class RedirectWithBody(HttpResponsePermanentRedirect):
    status_code = HTTPStatus.PERMANENT_REDIRECT


class SlashMiddleware(CommonMiddleware):
    """Redirects with the body kept. After a 301 a client sends a GET, which stores nothing and seems to succeed."""

    response_redirect_class = RedirectWithBody
