"""Tells networks apart by their routers, since a hall and a café may hand out the very same addresses.

It only reads what the system already knows, and sends no packet.
"""

import ctypes
import struct
import sys
from collections.abc import Iterator
from ipaddress import IPv4Address
from pathlib import Path

NO_ROUTER = ""
NO_HARDWARE = "00:00:00:00:00:00"


def router_of(adapter_name: str, adapter_index: int | None) -> str | None:
    """Returns the hardware address of an adapter's router, or `NO_ROUTER`, or None where that cannot be told."""
    try:
        gateways, neighbours = _on_windows(adapter_index) if sys.platform == "win32" else _on_linux(adapter_name)
    except OSError:
        return None
    if not gateways:
        return NO_ROUTER
    hardware = neighbours.get(gateways[0], NO_HARDWARE)
    return None if hardware == NO_HARDWARE else hardware


def _on_linux(name: str) -> tuple[list[str], dict[str, str]]:
    routes, neighbours = (
        [line.split() for line in Path("/proc/self/net", table).read_text("utf-8").splitlines()[1:]]
        for table in ("route", "arp")
    )
    hops = [int(hop, 16) for adapter, to, hop, *_rest in routes if adapter == name and not int(to, 16)]
    gateways = [str(IPv4Address(struct.pack("=L", hop))) for hop in hops if hop]
    return gateways, {address: hardware for address, _kind, _flags, hardware, _mask, on in neighbours if on == name}


def _on_windows(index: int | None) -> tuple[list[str], dict[str, str]]:
    routes = _windows_table("GetIpForwardTable", "<L8x4sL36x")  # MIB_IPFORWARDROW
    neighbours = _windows_table("GetIpNetTable", "<L4x6s2x4s4x")  # MIB_IPNETROW
    gateways = [str(IPv4Address(hop)) for to, hop, adapter in routes if adapter == index and not to and any(hop)]
    return gateways, {str(IPv4Address(ip)): hardware.hex(":") for on, hardware, ip in neighbours if on == index}


def _windows_table(function: str, row: str) -> Iterator[tuple]:
    if sys.platform != "win32":
        raise OSError("This is not Windows.")
    size = ctypes.c_ulong(256 * 1024)
    table = ctypes.create_string_buffer(size.value)
    if error := getattr(ctypes.WinDLL("iphlpapi"), function)(table, ctypes.byref(size), False):
        raise OSError(error, function)
    (count,) = struct.unpack_from("<L", table.raw)
    return struct.iter_unpack(row, table.raw[4 : 4 + count * struct.calcsize(row)])
