"""Keeps the laptop's own pages to its owner, sitting at it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from capicua.laptop.running import Laptop
from common.forms import View
from common.network import is_loopback_host
from common.sendings import repeatable
from tournaments.accounts.credentials import is_setup_key
from tournaments.accounts.owner import is_owner

PROXY_HEADERS = ("forwarded", "via", "x-real-ip", "x-forwarded-", "cf-connecting-ip")


def this_laptop() -> Laptop | None:
    """Returns nothing where the site has a public address, even if one process serves it."""
    return None if settings.PUBLIC_URL else Laptop.running


def is_at_the_laptop(request: HttpRequest) -> bool:
    """A proxy calls from this machine too, and a hostile page can point a name of its own at 127.0.0.1."""
    by_proxy = any(name.lower().startswith(PROXY_HEADERS) for name in request.headers)
    from_here = request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1")
    return bool(this_laptop()) and from_here and is_loopback_host(request) and not by_proxy


def at_the_laptop(view: View) -> View:
    """Hands the view the running laptop. No sending is recorded, since the database may be being replaced."""

    @repeatable
    @never_cache
    @wraps(view)
    def page(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        laptop = this_laptop()
        if laptop is None:
            raise Http404
        if not is_at_the_laptop(request):
            return render(request, "laptop/elsewhere.html", {"port": laptop.port}, status=403)
        return view(request, laptop, **arguments)

    return page


def for_the_owner(view: Callable[..., HttpResponseBase]) -> View:
    """A route with a `key` takes the set-up link in the place of the owner, who does not exist yet."""

    @at_the_laptop
    @wraps(view)
    def page(request: HttpRequest, laptop: Laptop, key: str | None = None, **arguments: Any) -> HttpResponseBase:
        if key is not None:
            if not is_setup_key(key):
                return render(request, "accounts/link_used.html", status=404)
        elif not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        elif not is_owner(request.user):
            raise PermissionDenied
        return view(request, laptop, **arguments)

    return page
