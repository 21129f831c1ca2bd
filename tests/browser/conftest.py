"""Chromium, and the real server on the tests' own database, so that `builders` can prepare what the pages show."""

import threading
import time

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client
from playwright.sync_api import expect, sync_playwright

import live
from capicua.server.dispatcher import Dispatcher
from capicua.server.listening import listen
from capicua.server.serving import Server
from tests import builders
from tournaments.accounts.credentials import director_named

# A made-up name that Chromium is told is this machine. Unlike localhost it is no secure context, as in a hall.
HALL = "hall.test"
PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 20_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        # No other name resolves, so neither a page nor Chromium itself can reach another machine.
        rules = f"--host-resolver-rules=MAP {HALL} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        launched = playwright.chromium.launch(executable_path=chromium, args=[rules, "--no-proxy-server"])
        yield launched
        launched.close()


@pytest.fixture
def site(transactional_db, monkeypatch):
    """The site's address."""
    # For the processes that answer long requests.
    monkeypatch.setenv("CAPICUA_TEST_DATABASE", str(connection.settings_dict["NAME"]))
    listener = listen("127.0.0.1", 0)
    server = Server()
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    with Dispatcher():
        thread.start()
        while not server.started:
            assert thread.is_alive()
            time.sleep(0.01)
        yield f"http://{HALL}:{listener.getsockname()[1]}"
        live.close()
        server.should_exit = True
        thread.join(timeout=30)


@pytest.fixture
def open_page(browser):
    """Opens a device of its own at each call. A script error or a breach of the security policy fails the test."""
    contexts, faults = [], []

    def open(address=None, *, viewport=PHONE, signed_in=False, **options):
        context = browser.new_context(viewport=viewport, **options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        if signed_in:
            client = Client()
            client.force_login(director_named(builders.DIRECTOR), backend="django.contrib.auth.backends.ModelBackend")
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "domain": HALL, "path": "/"}])
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page = context.new_page()
        if address:
            page.goto(address)
        return page

    yield open
    for context in contexts:
        context.close()
    assert faults == []
