"""No test here opens a socket: the machine's interfaces and the server are stand-ins."""

from io import StringIO
from types import SimpleNamespace

import ifaddr
import psutil
import pytest
from django.core.management import call_command
from django.template.loader import render_to_string

from capicua.laptop.running import Laptop
from capicua.management.commands import serve
from capicua.server import first_page
from common import network
from common.adapters import adapters
from common.qr_codes import qr_svg
from tournaments.accounts.credentials import director_named


@pytest.fixture(autouse=True)
def interfaces(monkeypatch, settings, tmp_path):
    settings.HOME = tmp_path
    monkeypatch.setattr(network, "_find_addresses", list)
    monkeypatch.setattr(Laptop, "running", None)

    def have(*named, down=()):
        listed = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in (("lo", "127.0.0.1"), *named)]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(down, SimpleNamespace(isup=False)))

    have(("wlan0", "192.168.1.20"))
    return have


@pytest.fixture
def opened(monkeypatch):
    links = []
    monkeypatch.setattr(serve, "open_in_browser", links.append)
    return links


@pytest.fixture
def start(db, monkeypatch, opened):
    """Runs `serve`, and gives the host that it would have listened on and what it printed."""

    def run(*arguments, output=None, first=False):
        hosts, output = [], output or StringIO()
        listener = SimpleNamespace(getsockname=lambda: (hosts[0], 8123))
        monkeypatch.setattr(serve, "listen", lambda host, port: hosts.append(host) or listener)
        monkeypatch.setattr(serve.logs, "log_to_file", lambda home: None)
        monkeypatch.setattr(Laptop, "run", lambda laptop: setattr(Laptop, "running", laptop))
        for module in serve, first_page:
            monkeypatch.setattr(module, "needs_setup", lambda: first)
        call_command(serve.Command(), *arguments, stdout=output)
        output.seek(0)
        return hosts[0], output.read()

    return run


def card(rf, host="127.0.0.1:8123"):
    request = rf.get("/", HTTP_HOST=host)
    request.user = director_named("Marta")
    return render_to_string("pad/address.html", request=request)


def test_without_lan_only_this_machine_is_served_and_the_desk_says_how_to_change_that(start, rf):
    host, printed = start()
    assert host == "127.0.0.1"
    assert "192.168" not in printed
    assert not network.is_reachable(rf.get("/", HTTP_HOST="localhost:8123"))
    assert 'href="/laptop/">Let phones in<' in card(rf)


def test_the_browser_opens_at_the_first_start_and_at_later_ones_from_a_terminal(start, opened, settings):
    class Terminal(StringIO):
        def isatty(self):
            return True

    start()
    assert opened == []
    printed = start(first=True)[1]
    start(output=Terminal())
    assert opened == [printed.split()[-1], "http://127.0.0.1:8123/"]
    assert "/setup/" in opened[0]
    settings.PUBLIC_URL = "https://club.example"
    start(output=Terminal(), first=True)
    assert len(opened) == 2


def test_lan_prints_the_address_and_its_qr_code_and_the_desk_shows_both(start, rf):
    host, printed = start("--lan")
    assert host == "0.0.0.0"
    assert "http://192.168.1.20:8123/p/" in printed
    assert "█" in printed
    assert "http://192.168.1.20:8123/p/" in card(rf)
    assert qr_svg("http://192.168.1.20:8123/p/") in card(rf)
    assert "style" not in card(rf)


def test_a_terminal_without_block_characters_still_gets_the_address(start, tmp_path):
    with (tmp_path / "out").open("w+", encoding="cp1252") as output:
        assert "http://192.168.1.20:8123/p/" in start("--lan", output=output)[1]


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("127.0.0.1:8123", "http://192.168.1.20:8123/p/"),
        ("[::1]:8123", "http://192.168.1.20:8123/p/"),
        ("club.example", "http://club.example/p/"),
        ("10.0.0.5:8123", "http://10.0.0.5:8123/p/"),
    ],
)
def test_only_a_loopback_address_is_swapped_for_the_halls(start, rf, host, expected):
    start("--lan")
    request = rf.get("/", HTTP_HOST=host)
    assert network.shareable_url(request, "/p/") == expected
    assert network.is_reachable(request)


def test_a_real_adapter_comes_before_virtual_ones_and_one_that_is_down_is_left_out(interfaces):
    interfaces(
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("docker0", "172.17.0.1"),
        ("Ethernet", "169.254.3.3"),
        ("Wi-Fi", ("fe80::1", 0, 1)),
        ("Wi-Fi", "10.0.0.7"),
        ("Ethernet 2", "192.168.0.9"),
        down=["Ethernet 2"],
    )
    assert [adapter.address for adapter in adapters()] == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_a_laptop_on_no_network_is_told_to_join_one(start, interfaces, rf):
    interfaces()
    assert "on no network" in start("--lan")[1]
    assert "on no network" in render_to_string("laptop/phones.html", {"phones": Laptop.running.phones})


def test_a_changed_address_is_warned_of_until_the_next_start(start, interfaces, rf):
    start("--lan")
    assert "has changed" not in card(rf)
    interfaces(("wlan0", "192.168.1.77"))
    Laptop.running.phones.refresh()
    assert "it was http://192.168.1.20:8123" in card(rf)
    assert "it was http://192.168.1.20:8123" in start("--lan")[1]
    assert "it was http://192.168.1.20:8123" in card(rf)
    assert "has changed" not in start("--lan")[1]
