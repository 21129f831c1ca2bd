"""No test here opens a socket: the machine's interfaces and the server are stand-ins."""

from io import StringIO
from types import SimpleNamespace

import ifaddr
import pytest
from django.core.management import call_command
from django.template.loader import render_to_string

from capicua.management.commands import serve
from common import lan_command, network
from common.qr_codes import qr_svg


@pytest.fixture(autouse=True)
def interfaces(monkeypatch, settings, tmp_path):
    settings.HOME = tmp_path
    monkeypatch.setattr(network, "_lan_port", None)

    def have(*named):
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in (("lo", "127.0.0.1"), *named)]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    have(("wlan0", "192.168.1.20"))
    return have


@pytest.fixture
def opened(monkeypatch):
    links = []
    monkeypatch.setattr(serve, "_open_in_browser", links.append)
    return links


@pytest.fixture
def start(db, monkeypatch, opened):
    """Runs `serve`, and gives the host that it would have listened on and what it printed."""

    def run(*arguments, output=None, first=False):
        hosts, output = [], output or StringIO()
        listener = SimpleNamespace(getsockname=lambda: ("", 8123))
        monkeypatch.setattr(serve, "listen", lambda host, port: hosts.append(host) or listener)
        monkeypatch.setattr(serve, "serve", lambda listener: None)
        monkeypatch.setattr(serve, "needs_setup", lambda: first)
        call_command(serve.Command(), *arguments, stdout=output)
        output.seek(0)
        return hosts[0], output.read()

    return run


def card(rf, host="127.0.0.1:8123"):
    return render_to_string("pad/address.html", request=rf.get("/", HTTP_HOST=host))


def test_without_lan_only_this_machine_is_served_and_the_desk_says_how_to_change_that(start, rf):
    host, printed = start()
    assert host == "127.0.0.1"
    assert "192.168" not in printed
    assert not network.is_reachable(rf.get("/", HTTP_HOST="localhost:8123"))
    assert "serve --lan --port 8123</code>" in card(rf)
    assert "serve --lan</code>" in card(rf, "127.0.0.1:8000")


@pytest.mark.parametrize(
    ("script", "environment", "system", "program"),
    [
        ("manage.py", ".venv", "linux", "python3 run.py"),
        ("manage.py", ".venv", "win32", "py run.py"),
        ("manage.py", "elsewhere", "linux", "python manage.py"),
        ("bin/capicua", ".", "linux", "capicua"),
    ],
)
def test_the_command_to_type_is_the_one_that_it_was_started_with(
    rf, monkeypatch, tmp_path, script, environment, system, program
):
    started = SimpleNamespace(argv=[str(tmp_path / script)], prefix=str(tmp_path / environment), platform=system)
    monkeypatch.setattr(lan_command, "sys", started)
    assert f">{program} serve --lan --port 8123<" in card(rf)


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
def test_only_a_loopback_address_is_swapped_for_the_halls(rf, host, expected):
    network.open_to_lan(8123)
    request = rf.get("/", HTTP_HOST=host)
    assert network.shareable_url(request, "/p/") == expected
    assert network.is_reachable(request)


def test_a_real_adapter_comes_before_virtual_ones(interfaces):
    interfaces(
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("docker0", "172.17.0.1"),
        ("Ethernet", "169.254.3.3"),
        ("Wi-Fi", ("fe80::1", 0, 1)),
        ("Wi-Fi", "10.0.0.7"),
    )
    network.open_to_lan(80)
    assert network.lan_addresses() == ["http://10.0.0.7:80", "http://192.168.56.1:80", "http://172.17.0.1:80"]


def test_a_laptop_on_no_network_is_told_to_join_one(start, interfaces, rf):
    interfaces()
    assert "on no network" in start("--lan")[1]
    assert "on no network" in card(rf)


def test_a_changed_address_is_warned_of_until_the_next_start(start, interfaces, rf):
    start("--lan")
    assert "has changed" not in card(rf)
    interfaces(("wlan0", "192.168.1.77"))
    assert "it was http://192.168.1.20:8123" in card(rf)
    assert "it was http://192.168.1.20:8123" in start("--lan")[1]
    assert "it was http://192.168.1.20:8123" in card(rf)
    assert "has changed" not in start("--lan")[1]
