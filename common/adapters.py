"""Lists the networks that this computer is on."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Interface

import ifaddr
import psutil

from common.routers import router_of

# Adapters that lead to no hall: containers, virtual machines and private tunnels.
VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt)|virtual|vmware|hyper-v|vpn|tailscale|bluetooth", re.I
)
# The laptop's own hotspot on Windows is "virtual" by name, and is the hall's network when it is on.
HOTSPOT = re.compile(r"wi-?fi direct|hosted network", re.I)


@dataclass(frozen=True)
class Adapter:
    # As the system's own settings call it, such as “Wi-Fi”.
    name: str
    address: str
    # This is the same whenever the computer is on this network, and on no other. None if that cannot be told yet.
    network: str | None


def adapters() -> list[Adapter]:
    """Lists those that are up, the likeliest first. Windows goes on listing an unplugged adapter's last address."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(VIRTUAL.search(adapter.nice_name)) and not HOTSPOT.search(adapter.nice_name)
        for given in (ip for ip in adapter.ips if isinstance(ip.ip, str) and ip.nice_name not in down):
            own = IPv4Interface(f"{given.ip}/{given.network_prefix}")
            if not (own.ip.is_loopback or own.ip.is_link_local or own.ip.is_unspecified):
                router = router_of(adapter.name, adapter.index)
                network = None if router is None else f"{router or adapter.name} {own.network}"
                rank = virtual, not own.ip.is_private, not str(own.ip).startswith("192.168."), own.ip
                found.append((rank, Adapter(given.nice_name, str(own.ip), network)))
    return [adapter for _rank, adapter in sorted(found, key=lambda ranked: ranked[0])]
