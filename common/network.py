"""Finds the addresses at which other devices on the network can reach this server."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

# The address at the start before this one, and at this one.
ADDRESSES_FILE = "hall-addresses"

_find_addresses: Callable[[], list[str]] = list


def serve_lan_at(find_addresses: Callable[[], list[str]]) -> None:
    """Takes from the running server the function that lists its addresses on the machine's networks, best first."""
    global _find_addresses
    _find_addresses = find_addresses


def lan_addresses() -> list[str]:
    return _find_addresses()


def shareable_url(request: HttpRequest, path: str) -> str:
    """Returns a URL for other devices: the public one, or the request's own, or the hall's in place of 127.0.0.1."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if is_loopback_host(request) and (addresses := _addresses_for(request)):
        return addresses[0] + path
    return request.build_absolute_uri(path)


def is_reachable(request: HttpRequest) -> bool:
    """Says whether other machines can open what `shareable_url` gives."""
    return bool(settings.PUBLIC_URL) or not is_loopback_host(request) or bool(_addresses_for(request))


def former_address() -> str | None:
    """Returns the address that the hall used until now, if that is gone. A pad's waiting hands are tied to it."""
    now = lan_addresses()
    return next((address for address in reversed(_remembered()) if now and address not in now), None)


def is_loopback_host(request: HttpRequest) -> bool:
    host = split_domain_port(request.get_host())[0]
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _addresses_for(request: HttpRequest) -> list[str]:
    """Looks the addresses up once for a request, however many cards it prints."""
    addresses: list[str] | None = request.META.get("capicua.lan")
    if addresses is None:
        addresses = request.META["capicua.lan"] = lan_addresses()
    return addresses


def _remembered() -> list[str]:
    try:
        return (settings.HOME / ADDRESSES_FILE).read_text(encoding="ascii", errors="ignore").split()
    except FileNotFoundError:
        return []


def remember_address() -> None:
    """Is called once in a start, when phones are first let in, and again if the director chooses another address."""
    if now := lan_addresses()[:1]:
        # Only a warning depends on it, and a full disk must not keep the phones out.
        with suppress(OSError):
            (settings.HOME / ADDRESSES_FILE).write_text("\n".join(_remembered()[-1:] + now), encoding="ascii")
