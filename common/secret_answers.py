"""Keeps an answer that holds a secret, or whose address does, from every cache and search engine."""

from django.http.response import HttpResponseBase
from django.utils.cache import add_never_cache_headers


def keep_secret(response: HttpResponseBase) -> None:
    add_never_cache_headers(response)
    response["X-Robots-Tag"] = "noindex"
