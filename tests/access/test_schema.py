"""schemathesis sends every call made-up input, in a real tournament. No answer may be a 500 or outside the schema.

Here it is brief, and the same each time. For a long search, with fresh input:

    FUZZ_EXAMPLES=200 python3 run.py test tests/access/test_schema.py
"""

import json
import os
from copy import deepcopy

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from django.test import Client
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.access.bodies import good_bodies
from tests.access.world import starred
from tests.site_map import filling_of

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 0))
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
# What random input seldom hits on. Each is put, in turn, into each place of a good body.
ODD_VALUES = ["\0", "\ud800", 10**30, -1, 1e308, {"\0": "\ud800"}, [[]], None]


@pytest.fixture(scope="module")
def calls(built_world):
    written = Client().get("/api/v1/schema/?format=json").json()
    # Most calls refuse a field that they do not know, and would then never look at the others.
    for name, shape in written["components"]["schemas"].items():
        shape |= {"additionalProperties": False} if name.endswith("Request") else {}
    schema = schemathesis.openapi.from_dict(written)
    schema.app = WSGIHandler()
    # A backup cannot be made within a transaction, and takes no input. A mirror's pushes have a search of their own.
    left_out = "/api/v1/backup/", "/api/v1/mirrors/mine/"
    return [call.ok() for call in schema.get_all_operations() if call.ok().path not in left_out]


@pytest.fixture
def send(world):
    """Sends a case to a real address, takes back what it did, and checks its answer."""
    for signal in request_started, request_finished:
        signal.disconnect(close_old_connections)

    def send(case):
        case.path_parameters = {name: str(value) for name, value in filling_of(case.path, world.own).items()}
        token = world.tokens["owner" if "/accounts/" in case.path else "director"]
        case.headers, case.cookies = {"Authorization": f"Token {token}", "Accept-Encoding": "identity"}, {}
        with transaction.atomic():
            answer = case.call()
            transaction.set_rollback(True)
        case.validate_response(answer, checks=CHECKS)
        return answer.status_code

    yield send
    for signal in request_started, request_finished:
        signal.connect(close_old_connections)


def faults_of(calls, search):
    faults = []
    for call in calls:
        try:
            search(call)
        except (Exception, BaseExceptionGroup) as error:
            faults.append(f"{call.label}: {getattr(error, 'message', None) or repr(error)}"[:1500])
    return "\n\n".join(faults)


def test_made_up_input_is_answered_as_the_schema_says(calls, send, world):
    def search(call):
        modes = list(GenerationMode) if EXAMPLES else [GenerationMode.POSITIVE]

        @settings(
            max_examples=EXAMPLES or 4,
            derandomize=not EXAMPLES,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of([call.as_strategy(mode, path_parameters=filling_of(call.path, world.own)) for mode in modes]))
        def send_each(case):
            assert send(case) != 401

        if call.body or call.query:
            send_each()
        else:
            assert send(call.Case(path_parameters={})) not in (401, 404)

    assert not (faults := faults_of(calls, search)), faults


def test_a_good_body_with_one_odd_value_is_answered_as_the_schema_says(calls, send, world):
    """Random bodies mostly stop at the first check. These get as far as the doors."""
    bodies = good_bodies(world.own)

    def search(call):
        for body in bodies.pop(f"{call.method.upper()} {starred(call.path).removeprefix('/api/v1/')}", []):
            assert send(call.Case(path_parameters={}, body=body)) in (200, 201, 202, 204, 409), body
            for turn, place in enumerate(places_in(body)):
                for odd in ODD_VALUES if EXAMPLES else ODD_VALUES[:3][turn % 2 :]:
                    send(call.Case(path_parameters={}, body=with_value(body, place, odd)))

    assert not (faults := faults_of(calls, search)), faults
    assert not bodies


def places_in(value, above=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value[:1]) if isinstance(value, list) else ()
    for key, each in inner:
        yield (*above, key)
        yield from places_in(each, (*above, key))


def with_value(body, place, value):
    inner = body = deepcopy(body)
    for key in place[:-1]:
        inner = inner[key]
    inner[place[-1]] = value
    return body


@pytest.mark.parametrize(
    ("body", "kind", "status", "code"),
    [
        (r'{"\ud800": 1}', "application/json", 400, "invalid"),
        (json.dumps({"name": "Cup", "code": 1, "detail": 2}), "application/json", 400, "invalid"),
        ("[]", "application/json", 400, "invalid"),
        ("{", "application/json", 400, "parse_error"),
        ("name=Cup", "application/x-www-form-urlencoded", 415, "unsupported_media_type"),
    ],
)
def test_every_refusal_has_a_code_and_a_sentence(api, body, kind, status, code):
    answer = api.post("/api/v1/tournaments/", body, content_type=kind)
    assert (answer.status_code, answer.json()["code"], type(answer.json()["detail"])) == (status, code, str)
