"""Is run by test_phones.py in a network namespace of its own, where a second namespace is the router and a phone."""

import os
import socket
import subprocess
import sys

import pytest

from tests.laptop.visitor import owner_of, soon

LAPTOP, ROUTER = "192.168.77.20", "192.168.77.1"
HALL, CAFE = "02:00:00:00:00:01", "02:00:00:00:00:02"
ASK = """
import http.client, sys
try:
    site = http.client.HTTPConnection(sys.argv[1], int(sys.argv[2]), timeout=30)
    site.request("GET", sys.argv[3], headers={"Host": "127.0.0.1"})
    print(site.getresponse().status)
except OSError:
    print(0)
"""


def ip(words, *before):
    subprocess.run([*before, "ip", *words.split()], check=True)


def join(router):
    """The hall and the café hand out the very same addresses."""
    ip("link set wifi up")
    ip(f"route replace default via {ROUTER}")
    ip(f"link set air address {router}", *join.as_phone)
    ip(f"neighbour replace {ROUTER} lladdr {router} dev wifi")


@pytest.fixture
def phone():
    """Asks the laptop for a page from the other namespace, and gives the status, or 0 if nothing listens."""
    assert "eth0" not in [name for _index, name in socket.if_nameindex()], "This is not a namespace of its own."
    with subprocess.Popen(["unshare", "--net", "cat"], stdin=subprocess.PIPE) as other:
        soon(lambda: os.readlink(f"/proc/{other.pid}/ns/net") != os.readlink("/proc/self/ns/net"))  # noqa: PTH115
        join.as_phone = as_phone = ["nsenter", f"--target={other.pid}", "--net"]
        ip("link set lo up")
        ip(f"link add wifi type veth peer name air netns {other.pid}")
        ip(f"address add {LAPTOP}/24 dev wifi")
        ip(f"address add {ROUTER}/24 dev air", *as_phone)
        ip("link set air up", *as_phone)
        # An unplugged cable, which still has its last address.
        ip("link add cable type veth peer name socket")
        ip("address add 192.168.0.9/24 dev cable")
        join(HALL)
        yield lambda port, path="/p/": int(
            subprocess.check_output([*as_phone, sys.executable, "-c", ASK, LAPTOP, str(port), path])
        )


def test_phones_are_let_in_by_a_button_and_on_that_network_only(phone, installation):
    owner = owner_of(installation)
    port = installation.port
    assert phone(port) == 0
    assert LAPTOP in owner.open("/laptop/")
    assert "192.168.0.9" not in owner.text
    in_the_hall = owner.form(LAPTOP) | {"let_in": ""}

    for _twice in range(2):
        page = owner.open("/laptop/", in_the_hall)
    assert f"http://{LAPTOP}:{port}/p/" in page
    assert all(cause in page for cause in ("firewall", "another Wi-Fi", "mobile data", "Closing the lid"))
    assert phone(port) == 200
    assert "A phone has arrived" in owner.open("/laptop/")
    assert "firewall" not in owner.text
    assert phone(port, "/laptop/") == 403

    join(CAFE)
    soon(lambda: phone(port) == 0)
    assert "no longer on that network" in owner.open("/laptop/", in_the_hall)
    assert phone(port) == 0
    installation.stop()
    installation.serve(port=port)
    assert phone(port) == 0

    join(HALL)
    soon(lambda: phone(port) == 200)
    installation.stop()
    assert f"http://{LAPTOP}:{port}/p/" in installation.serve(port=port)
    assert phone(port) == 200

    # The router drops out, and is back before the laptop has heard from it.
    ip("link set wifi down")
    soon(lambda: "on no network" in owner.open("/laptop/"))
    ip("link set wifi up")
    ip(f"route replace default via {ROUTER}")
    soon(lambda: phone(port) == 200)

    # The socket never closed, so a phone gets in before the laptop's next look at its networks.
    soon(lambda: "Stop letting phones in" in owner.open("/laptop/"))
    owner.send("Stop letting phones in", keep_out="")
    soon(lambda: phone(port) == 0)
    installation.stop()
    installation.serve(port=port)
    assert phone(port) == 0

    installation.stop()
    installation.serve("--lan", port=port)
    assert phone(port) == 200
    assert "running already" in installation.run("serve", "--port", port).stdout
