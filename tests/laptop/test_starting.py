"""A real `serve` on loopback: a second start, the log, who may open the laptop's pages, and stopping."""

import os
import socket
import subprocess
from contextlib import suppress
from urllib.request import urlopen

import pytest

from capicua.server.instances import running_servers
from tests.laptop.visitor import NAME, PASSWORD, Visitor, api_of, owner_of, setup_link, soon

PAGES = ("/laptop/", "/laptop/restore/", "/laptop/restore/abc/")


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for a browser is a shell script")
def test_a_second_start_opens_the_page_of_the_first_and_a_file_stops_that(installation, tmp_path):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >> {tmp_path}/opened\n')
    browser.chmod(0o700)
    installation.environment["BROWSER"] = str(browser)
    installation.serve("--no-browser")
    assert not (tmp_path / "opened").exists()

    second = installation.run("serve")
    assert second.returncode == 0
    link = setup_link(second.stdout)
    assert soon(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text()) == f"{link}\n"
    assert link.startswith(installation.address)
    assert "Create the director's account" in Visitor(link).open(link)

    [first] = running_servers(installation.home)
    assert (first.port, first.hall_address) == (installation.port, None)
    first.ask_to_stop()
    assert installation.server.wait(timeout=60) == 0
    assert list(installation.home.glob("server-*")) == []


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot fill a pipe without waiting")
def test_a_console_that_takes_nothing_holds_nothing_up_and_the_log_is_in_a_file(installation):
    assert installation.run("token", NAME).returncode == 0
    unread, console = os.pipe()
    os.set_blocking(console, False)
    with suppress(BlockingIOError):
        while True:
            os.write(console, b"x" * 512)
    os.set_blocking(console, True)
    command = installation.command("serve", "--port", 0)
    installation.server = subprocess.Popen(command, env=installation.environment, stdout=console, stderr=console)
    try:
        port = soon(lambda: next((each.port for each in running_servers(installation.home)), None))
        for _line in range(3):
            with socket.create_connection(("127.0.0.1", port), timeout=60) as caller:
                caller.sendall(b"this is not HTTP\r\n\r\n")
                assert caller.recv(100).startswith(b"HTTP/1.1 400")
        assert urlopen(f"http://127.0.0.1:{port}/healthz", timeout=60).status == 200
        assert (installation.home / "logs" / "capicua.log").read_text("utf-8").count("Invalid HTTP request") == 3
    finally:
        os.close(unread)
        os.close(console)


def test_the_laptops_pages_are_for_its_owner_and_never_through_a_proxy(installation):
    owner = owner_of(installation)
    api = api_of(installation)
    api.first_game("cup")
    assert 'href="/laptop/">Let phones in' in owner.open("/desk/cup/floor/")

    assert 'href="/laptop/restore/">Restore a backup' in owner.open("/desk/cup/files/")

    def statuses(visitor, **headers):
        return {visitor.open(page, **headers) and visitor.status for page in PAGES}

    assert statuses(owner) == {200}
    for header in "X_Forwarded_For", "X_Forwarded_Proto", "Forwarded", "Via", "X_Real_IP":
        assert statuses(owner, **{header: "127.0.0.1"}) == {403}
    assert statuses(owner, Host="club.example") == {403}

    other = Visitor(installation.address)
    assert all(other.open(page) and "/login/" in other.address for page in PAGES)
    other.open("/setup/wrong/restore/")
    assert other.status == 404
    other.open(api.api("tournaments/cup/invitations/", {"role": "director"})["url"])
    other.send('name="password"', username="Luis", password=PASSWORD)
    assert statuses(other) == {403}
    assert "The director who set up Capicúa can let them in" in other.open("/desk/cup/floor/")


def test_a_site_with_a_public_address_has_none_of_them(installation):
    installation.environment |= {"CAPICUA_URL": "https://club.example", "CAPICUA_HOSTS": "127.0.0.1"}
    assert "is for a laptop" in installation.run("serve", "--copy-to", installation.home).stderr
    installation.serve()
    visitor = Visitor(installation.address)
    assert {visitor.open(page, X_Forwarded_Proto="https") and visitor.status for page in PAGES} == {404}
