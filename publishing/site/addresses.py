"""Turns an address of the running site into the name of a file."""

import posixpath
from dataclasses import dataclass
from hashlib import sha256
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.conf import settings
from django.urls import Resolver404, resolve
from django.utils.text import slugify

from publishing.site.plan import Plan

INDEX = "index.html"
# Windows limits the length of a whole path.
LONGEST_LABEL = 30


@dataclass(frozen=True)
class Address:
    path: str
    query: str
    file: str

    @property
    def url(self) -> str:
        return f"{self.path}?{self.query}" if self.query else self.path

    @property
    def static_name(self) -> str | None:
        return self.path.removeprefix(settings.STATIC_URL) if self.path.startswith(settings.STATIC_URL) else None


def address_in(plan: Plan, url: str) -> Address | None:
    """Returns None for an address that is not part of the site."""
    _scheme, _host, path, query, _fragment = urlsplit(url)
    if path.startswith(settings.STATIC_URL):
        return Address(path, "", "static/" + path.removeprefix(settings.STATIC_URL))
    path = plan.front if path == "/" else path
    above = next((each for each in plan.folders if path.startswith(each)), None)
    route = _route_of(path)
    if above is None or route not in plan.routes:
        return None
    asked = dict(sorted(parse_qsl(query)))
    chosen = {name: value for name, value in asked.items() if name in plan.routes[route]}
    # The page as it stands now is no answer to a question about an earlier round.
    if "after_round" in asked.keys() - chosen.keys():
        return None
    # Every order of every round and tag would be thousands of pages, so only a whole table comes in other orders.
    if len(chosen) > 1:
        chosen.pop("sort", None)
    file = plan.folders[above] + path.removeprefix(above)
    return Address(path, urlencode(chosen), file + _page_name(chosen) if path.endswith("/") else file)


def link_between(page: str, file: str) -> str:
    return posixpath.relpath(f"/{file}", posixpath.dirname(f"/{page}"))


def _route_of(path: str) -> str:
    try:
        return resolve(path).url_name or ""
    except Resolver404:
        return ""


def _page_name(chosen: dict[str, str]) -> str:
    """A tag or a club may be any text. The digest keeps apart those that are alike in plain small letters."""
    if not chosen:
        return INDEX
    label = slugify(" ".join(f"{name} {value}" for name, value in chosen.items()))[:LONGEST_LABEL]
    return f"{label}-{sha256(urlencode(chosen).encode()).hexdigest()[:10]}.html"
