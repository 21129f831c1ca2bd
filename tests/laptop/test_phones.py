import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from capicua.laptop import phones
from common.adapters import Adapter
from common.refusals import Conflict
from tests.paths import ROOT

OWN_NAMESPACE = ["unshare", "--map-root-user", "--net"]
WIFI, CABLE = Adapter("Wi-Fi", "192.168.1.20", "hall"), Adapter("Ethernet", "10.0.0.7", "office")
UNKNOWN, CAFE = Adapter("Wi-Fi", "192.168.1.20", None), Adapter("Wi-Fi", "192.168.1.20", "café")


def test_letting_phones_in_on_a_real_network():
    if not (shutil.which("unshare") and shutil.which("ip")) or subprocess.call([*OWN_NAMESPACE, "true"]):
        pytest.skip("this system gives a test no network namespace of its own")
    inside = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/laptop/in_a_namespace.py"]
    done = subprocess.run([*OWN_NAMESPACE, *inside], cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert (done.returncode, "1 passed" in done.stdout) == (0, True), done.stdout + done.stderr


@pytest.fixture
def start(monkeypatch, settings, tmp_path):
    """Starts on made-up adapters and opens no socket. `on` moves the laptop, and gives the addresses that are open."""
    settings.HOME = tmp_path
    monkeypatch.setattr(phones, "open_listener", lambda address, port: address)

    def start():
        listening = []
        access = phones.PhoneAccess(80, listening.append, everywhere=False)

        def on(*adapters):
            monkeypatch.setattr(phones, "adapters", lambda: list(adapters))
            access.refresh()
            assert listening[-1] == {adapter.address for adapter in access.open}
            return [adapter.address for adapter in access.open]

        return SimpleNamespace(on=on, let_in=lambda adapter: access.let_in(adapter.address, adapter.network))

    return start


def test_the_latest_choice_goes_on_the_cards_and_is_remembered(start):
    laptop = start()
    assert laptop.on(WIFI, CABLE) == []
    laptop.let_in(WIFI)
    laptop.let_in(CABLE)
    assert laptop.on(WIFI, CABLE) == start().on(WIFI, CABLE) == [CABLE.address, WIFI.address]


def test_a_network_that_was_chosen_before_its_router_was_known_is_remembered_once_it_is(start):
    laptop = start()
    laptop.on(UNKNOWN)
    laptop.let_in(UNKNOWN)
    assert laptop.on(UNKNOWN) == laptop.on(WIFI) == start().on(WIFI) == [WIFI.address]


def test_a_network_that_was_never_told_apart_is_not_taken_for_the_next_one(start):
    laptop = start()
    laptop.on(UNKNOWN)
    laptop.let_in(UNKNOWN)
    assert laptop.on() == laptop.on(CAFE) == laptop.on(UNKNOWN) == []


def test_an_unknown_router_lets_nobody_in_after_a_start_or_a_cafe(start):
    laptop = start()
    laptop.on(WIFI)
    laptop.let_in(WIFI)
    assert start().on(UNKNOWN) == laptop.on(CAFE) == laptop.on(UNKNOWN) == []
    with pytest.raises(Conflict):
        laptop.let_in(CABLE)
