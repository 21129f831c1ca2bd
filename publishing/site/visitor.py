"""Asks the site's own views for a page, as somebody with no account and no cookie."""

from datetime import datetime

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotFound, QueryDict
from django.urls import resolve
from django.utils import translation

from publishing.site.addresses import Address

# The files will be read at an address that nobody knows yet. This one is reserved, and names no machine.
HOST = "static-site.invalid"


class VisitorRequest(HttpRequest):
    def __init__(self, address: Address, copied_at: datetime) -> None:
        super().__init__()
        self.method = "GET"
        self.path = self.path_info = address.path
        self.META["QUERY_STRING"] = address.query
        vars(self)["GET"] = QueryDict(address.query)
        self.user = AnonymousUser()
        # Each page tells its reader this.
        self.copied_at = copied_at

    def get_host(self) -> str:
        return HOST


def visit(address: Address, language: str, moment: datetime) -> HttpResponse:
    request = VisitorRequest(address, moment)
    request.resolver_match = route = resolve(address.path)
    # This also ends the dialect that a league's page takes up.
    with translation.override(language):
        try:
            response: HttpResponse = route.func(request, *route.args, **route.kwargs)
        except Http404:
            return HttpResponseNotFound()
    return response
