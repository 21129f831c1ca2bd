"""Walks who_may.txt: what a visitor may read is shared, unless it is named here, and nothing else is."""

import re

import pytest

from tests.access.world import starred, who_may
from tests.crowd.served import session_of
from tests.site_map import address_of, blanks_of_a_full_tournament, routes

NOT_SHARED = {
    "It is a stream": r".*/events/",
    "It tells the time": r"/t/\*/screen/time/|/t/\*/games/\*/table/|/healthz",
    "A table on screen has a revision of its own": r"/api/v1/games/\*/(table|hands/\*/replay)/",
    "It has a form, or sets a cookie": r"/(login|p|practice|language/\*|t/\*/sign-up.*)/",
    "A phone keeps it for itself": r"/p/\*/|/referee/\*/\*/|/t/\*/logos/\*\.jpg",
}


@pytest.mark.any_database
def test_every_public_answer_is_shared_and_no_other(served, client, settings):
    blanks, table, director, faults = blanks_of_a_full_tournament(), who_may(), session_of(), []
    # The home page has the form for practice, unless that is switched off.
    settings.PRACTICE = False
    for pattern, _view in routes():
        route, address = starred(pattern), address_of(pattern, blanks)
        is_public = table.get(("GET", route)) in (["viewers"], ["anyone"])
        to_share = is_public and not any(re.fullmatch(each, route) for each in NOT_SHARED.values())
        first = served.ask(address)
        if first.is_public != to_share:
            faults.append(f"{route} answers {first.status} with {first.headers['cache-control']}")
        if to_share:
            served.answered.clear()
            again = served.ask(f"{address}?junk=1", "HEAD", cookie="sessionid=madeup12345; x=y", accept="*/*, x/y")
            if served.answered or again.content != first.content:
                faults.append(f"{route} is worked out again")
            if first.content != client.get(address, headers={"host": "hall.test"}).content:
                faults.append(f"{route} is not what Django alone answers")
            if served.ask(address, "OPTIONS").status != 405 and "/api/" not in route:
                faults.append(f"{route} is drawn for OPTIONS")
            if served.ask(address, cookie=director).is_public or served.answered[-1] != "desk":
                faults.append(f"{route} is shared with a director")
    assert not faults, "\n".join(faults)
