"""Walks the whole site as people who have no business in a tournament. A new route is closed until it is listed."""

import re

import pytest
from django.test import Client

from desk.setup.tournaments import create_tournament
from tests import builders
from tests.site_map import BLANK, address_of, blanks_of_a_full_tournament, methods_of, routes
from tournaments.accounts import director_named, issue_token, new_token
from tournaments.models import Table, Team, Tournament

pytestmark = pytest.mark.django_db

OF_NO_TOURNAMENT = {
    *("", "demo/", "healthz", "login/", "logout/", "language/<str:code>/", "new/", "account/", "p/", "referee/"),
    *("archives/new/", "practice/", "api/v1/practice/", "api/v1/schema/", "api/v1/tournaments/"),
    *("api/v1/archives/", "api/v1/archives/schema/", "api/v1/account/password/", "api/v1/account/tokens/"),
}
# The pad's page is the same for every table, so that a phone can keep it. Its calls are what is guarded.
EMPTY_PADS = {"p/<str:code>/", "referee/<slug:slug>/<int:number>/"}
# Whoever holds the key or the code is let in, so these are tried with one that nobody was given.
WRONG_SECRETS = {"key": "0" * 32, "code": "BBBBBB"}

PUBLIC_PAGES = "t/<slug:slug>/"
# With their blanks as *.
PUBLIC_CALLS = {
    *(
        f"api/v1/tournaments/*/{call}"
        for call in (
            *("", "teams/", "teams/*/", "teams/*/next/", "teams/*/totals/", "teams/*/why/*/", "teams/*/adjustments/"),
            *("rounds/", "rounds/*/", "matches/*/", "standings/", "standings/pairs/", "standings/players/", "places/"),
            *("events/", "find/", "crosstable/", "bracket/", "ranks/", "records/", "announcements/"),
            "rounds/*/clocks/",
        )
    ),
    *(f"api/v1/games/*/{call}" for call in ("", "table/", "table/events/", "hands/*/replay/", "hands/*/review/")),
}
ASKING_FOR_A_REVIEW = "api/v1/games/*/hands/*/review/"


def is_public(pattern, method):
    call = BLANK.sub("*", pattern)
    return call in PUBLIC_CALLS if method == "get" else call == ASKING_FOR_A_REVIEW


def outsiders():
    create_tournament({"name": "Another"}, builders.director("Rival"))
    rival = Client(headers={"Authorization": f"Token {issue_token('Rival')}"})
    rival.force_login(director_named("Rival"), backend="django.contrib.auth.backends.ModelBackend")
    return {"the public": Client(), "another director": rival}


def is_turned_away(answer):
    if answer.status_code == 302:
        return answer.url.startswith("/login/")
    return answer.status_code in (401, 403, 404, 405, 429)


@pytest.mark.parametrize("public", [False, True], ids=["private", "public"])
def test_no_route_answers_an_outsider_who_has_no_right_to_it(public):
    blanks = blanks_of_a_full_tournament() | WRONG_SECRETS
    blanks["token_id"] = new_token(director_named(builders.DIRECTOR))[0].pk
    cup = Tournament.objects.filter(slug=blanks["slug"])
    cup.update(public=public)
    revision, answered = cup.get().revision, []
    for who, client in outsiders().items():
        for pattern, view in routes():
            if pattern in OF_NO_TOURNAMENT:
                continue
            address = address_of(pattern, blanks)
            for method in methods_of(view):
                is_public_page = public and pattern.startswith(PUBLIC_PAGES)
                if (public and is_public(pattern, method)) or (is_public_page and method == "get"):
                    continue
                answer = getattr(client, method)(address, content_type="application/json")
                if pattern in EMPTY_PADS:
                    assert not any(name in answer.text for name in ("Cup", "Peña"))
                elif not (is_public_page or is_turned_away(answer)):
                    answered.append(f"{method} {pattern} answers {who} with {answer.status_code}")
    assert not answered, "\n".join(answered)
    # A public page may answer a POST as it does a GET, but this shows that it changed nothing.
    assert cup.get().revision == revision


def test_a_refusal_that_quotes_half_a_character_is_still_a_refusal(api):
    for body in (r'{"\ud800": 1}', r'{"name": "Cup", "rules": "\ud800"}'):
        assert api.post("/api/v1/tournaments/", body, content_type="application/json").status_code == 400


def test_the_walk_knocks_at_doors_that_exist(desk):
    """Otherwise a 404 would prove nothing."""
    blanks = blanks_of_a_full_tournament()
    missing = [
        pattern
        for pattern, view in routes()
        if re.search("slug>|game_id>", pattern)
        and not re.search("key>|code>|events/", pattern)
        and "get" in methods_of(view)
        and desk.get(address_of(pattern, blanks)).status_code == 404
    ]
    assert not missing, "\n".join(missing)


def test_a_number_too_large_for_the_database_names_nothing(desk):
    blanks = blanks_of_a_full_tournament()
    blanks |= {"key": Team.objects.first().link_key, "code": Table.objects.first().code, "token_id": 1}
    desk.raise_request_exception = False
    failing = [
        f"{method} {pattern}"
        for pattern, view in routes()
        for blank in re.findall(r"<int:\w+>", pattern)
        for method in methods_of(view)
        if getattr(desk, method)(address_of(pattern.replace(blank, "9" * 30), blanks)).status_code >= 500
    ]
    assert not failing, "\n".join(failing)
