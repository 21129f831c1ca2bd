"""How often something may be tried. The counts are in Django's cache, which a server's processes share."""

import time
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.core.cache import cache
from django.http import HttpRequest
from django_stubs_ext import StrOrPromise

from common.refusals import TooMany


@dataclass(frozen=True)
class RateLimit:
    name: str
    most: int
    seconds: int
    message: StrOrPromise

    def spend(self, who: object = "") -> None:
        """Counts a try, and refuses one too many."""
        if self.count(who) > self.most:
            raise self.refusal()

    def count(self, who: object = "") -> int:
        key = self._key(who)
        cache.add(key, 0, self.seconds)
        try:
            return int(cache.incr(key))
        except ValueError:
            # The key has just expired, or the cache has gone away with it.
            return 1

    def is_exceeded(self, who: object = "") -> bool:
        return bool(cache.get(self._key(who), 0) >= self.most)

    def refusal(self) -> TooMany:
        return TooMany(str(self.message), seconds=self.seconds - _now() % self.seconds)

    def _key(self, who: object) -> str:
        return f"rate-limit:{self.name}:{who}:{_now() // self.seconds}"


def client_ip(request: HttpRequest) -> str | None:
    """Returns the client's address. An IPv6 subscriber has a whole /64, so that counts as one address."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR") or "")
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or IPv6Network((int(address), 64), strict=False).network_address
    return str(address)


def _now() -> int:
    return int(time.time())
