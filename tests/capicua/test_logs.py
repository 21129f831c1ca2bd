import json
import logging
import re
import sys

import pytest

from capicua.server import logs
from capicua.server.redaction import redacted
from gameplay.online.models import OnlineTable
from tests.site_map import routes
from tournaments.accounts.credentials import new_secret
from tournaments.models import Table, Team


def test_whatever_stands_for_a_code_or_a_key_in_any_route_is_hidden():
    secret = re.compile(r"<\w+:(key|code)>")
    with_secrets = [f"/{route}" for route, _view in routes() if secret.search(route) and "language" not in route]

    assert len(with_secrets) > 20
    for route in with_secrets:
        assert "sesame" not in redacted(f"Internal Server Error: {secret.sub('sesame', route)}"), route


def test_each_kind_of_secret_is_known_by_its_shape():
    for _draw in range(300):
        for secret in (Table().code, Table().code.lower(), Team().link_key, OnlineTable().key, new_secret()):
            assert redacted(f"KeyError: '{secret}'") == "KeyError: '[hidden]'"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Cannot reach redis://:s3same@cache:6379/0.", "Cannot reach redis://:[hidden]@cache:6379/0."),
        ("postgres://ana:s3s@me@db/cup failed", "postgres://ana:[hidden]@db/cup failed"),
        ("host=db password=sesame user=ana", "host=db password=[hidden] user=ana"),
        ("duplicate key\nDETAIL:  Key (name)=(Ana) already exists.", "duplicate key\nDETAIL: [hidden]"),
        ("GET '/login/?next=%2Fjoin%2Fsesame%2F'", "GET '/login/?next=%2Fjoin%2F[hidden]'"),
    ],
)
def test_passwords_and_quoted_rows_are_hidden(text, left):
    assert redacted(text) == left


@pytest.mark.parametrize(
    "text",
    [
        '  File "/opt/capicua/desk/setup/pages/settings.py", line 32, in new_tournament',
        "Internal Server Error: /t/copa-2031/rounds/3/",
        "Cannot reach redis://cache:6379/0: Error 111",
    ],
)
def test_what_helps_to_find_a_fault_stays(text):
    assert redacted(text) == text


def failure(logger):
    code = "7KX4" + "MP9C"
    try:
        raise KeyError(code)
    except KeyError:
        extra = {"request": f"<GET /p/{code}/>", "data": {"args": code}, "id": code}
        log = logging.getLogger(logger)
        return log.makeRecord(logger, logging.ERROR, "", 0, "At %s", (f"/p/{code}/",), sys.exc_info(), extra=extra)


def test_a_servers_line_is_json_with_a_traceback_and_no_secret():
    written = logs.JsonLines().format(failure("celery.app.trace"))

    line = json.loads(written)
    assert set(line) == {"time", "level", "part", "pid", "logger", "message", "traceback"}
    assert (line["level"], line["message"]) == ("ERROR", "At /p/[hidden]/")
    assert line["traceback"].endswith("KeyError: '[hidden]'")
    assert "\n" not in written


def test_a_laptops_log_is_redacted_too(settings):
    formatter = settings.LOGGING["formatters"]["lines"]["()"]()

    written = formatter.format(failure("django.request"))

    assert written.startswith("At /p/[hidden]/\nTraceback")
    assert "7KX4MP9C" not in written
