"""Finds the addresses at which other devices on the network can reach this server."""

import re
from ipaddress import IPv4Address, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

# Adapters that lead to no hall: containers, virtual machines and private tunnels.
VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt)|virtual|vmware|hyper-v|vpn|tailscale|bluetooth", re.I
)
# The laptop's own hotspot on Windows is "virtual" by name, and is the hall's network when it is on.
HOTSPOT = re.compile(r"wi-?fi direct|hosted network", re.I)
# The address at the start before this one, and at this one.
ADDRESSES_FILE = "hall-addresses"

_lan_port: int | None = None


def open_to_lan(port: int | None) -> None:
    """Notes the port on which `serve --lan` listens."""
    global _lan_port
    _lan_port = port
    _remember_address()


def is_open_to_lan() -> bool:
    return _lan_port is not None


def lan_addresses() -> list[str]:
    """Lists this server's addresses on the machine's networks, the likeliest first. It sends no packet."""
    if _lan_port is None:
        return []
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(VIRTUAL.search(adapter.nice_name)) and not HOTSPOT.search(adapter.nice_name)
        for ip in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified):
                found.append(((virtual, not ip.is_private, not str(ip).startswith("192.168.")), ip))
    return [f"http://{ip}:{_lan_port}" for _rank, ip in sorted(found)]


def shareable_url(request: HttpRequest, path: str) -> str:
    """Returns a URL for other devices: the public one, or the request's own, or the hall's in place of 127.0.0.1."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if _on_loopback(request) and (addresses := _addresses_for(request)):
        return addresses[0] + path
    return request.build_absolute_uri(path)


def is_reachable(request: HttpRequest) -> bool:
    """Says whether other machines can open what `shareable_url` gives."""
    return bool(settings.PUBLIC_URL) or not _on_loopback(request) or bool(_addresses_for(request))


def former_address() -> str | None:
    """Returns the address that the hall used until now, if that is gone. A pad's waiting hands are tied to it."""
    now = lan_addresses()
    return next((address for address in reversed(_remembered()) if now and address not in now), None)


def _on_loopback(request: HttpRequest) -> bool:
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


def _remember_address() -> None:
    if now := lan_addresses()[:1]:
        (settings.HOME / ADDRESSES_FILE).write_text("\n".join(_remembered()[-1:] + now), encoding="ascii")
