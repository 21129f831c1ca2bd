"""Walks every route of an individual event under way, as its director."""

import re

import pytest
from django.db import transaction
from django.http import HttpResponse

from desk.rounds.publishing import draft_round
from desk.rounds.seat_changes import mark_player_absent
from desk.teams.adjustments import adjust
from desk.teams.withdrawals import withdraw_team
from gameplay.online.arrangements import Arrangement, put_on_screen
from gameplay.penalties import PenaltyEntry, give_penalty
from tests import builders
from tests.builders import director
from tests.desk.individuals.seats import ids_of
from tests.scoring.reading import words
from tests.site_map import BLANK, address_of, methods_of, routes

# The tabs of the desk that set the event up and pair it.
IN_ITS_OWN_WORDS = re.compile(
    r"/desk/cup/(teams/(\d+/)?|settings/|log/|rounds/(seeds|matches/\d+|\d/(draft|seats|terms))?/?)$"
)


@pytest.fixture
def blanks(db):
    cup = builders.individual_event(14, clubs=["Sur", "Norte", ""], system="round_robin", rounds=None, time_limit=30)
    p, by = ids_of(cup), director()
    first = builders.seated_round(cup, (1, 3, 2, 4), (5, 7, 6, 8), (9, 11, 10, 12), (13,), (14,))
    withdraw_team(cup.pk, p[12], by)
    mark_player_absent(cup.pk, 1, p[11], by)
    game, on_screen, _third = builders.games_of(first)
    builders.hand(game, "home", 30)
    give_penalty(game.pk, PenaltyEntry("home", 10, "Talking", card="yellow", seat=2), by)
    builders.result(game, 200, 80)
    put_on_screen(on_screen.pk, Arrangement(), by)
    draft_round(cup.pk, 2, by)
    partner = game.match.home_partner
    return {
        "where": {
            "/draft/": {"number": 2},
            "/(online|table)/": {"game_id": on_screen.pk},
            "/(pad|referee)/": {"number": on_screen.table},
            "/(play|seats)/[<{]": {"key": on_screen.online.seats.first().key},
        },
        "slug": "cup",
        "number": 1,
        "key": partner.link_key,
        "code": cup.table_set.get(number=on_screen.table).code,
        "uuid": on_screen.uuid,
        "team_id": partner.pk,
        "player_id": partner.lineup[0].pk,
        "match_id": game.match_id,
        "game_id": game.pk,
        "penalty_id": game.penalties.get().pk,
        "adjustment_id": adjust(cup.pk, partner.pk, by, points=5, reason="Fair play").pk,
        "file": "tournament.xlsx",
    }


def test_no_route_fails_and_the_desk_speaks_of_players(desk, blanks, monkeypatch):
    for module in "files.api", "files.pages.files":
        monkeypatch.setattr(f"{module}.backup_download", HttpResponse)
    desk.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    shown, faults = 0, []
    for pattern, view in routes():
        names = {route or schema for route, schema in BLANK.findall(pattern)}
        if not names or names - blanks.keys() or "(?P" in pattern:
            continue
        address = address_of(pattern, blanks)
        for method in methods_of(view):
            with transaction.atomic():
                answer = desk.generic(method, address, "{}", "application/json")
                transaction.set_rollback(True)
            shown += method == "GET" and answer.status_code == 200
            if answer.status_code >= 500:
                faults.append((method, address, answer.status_code))
            if method == "GET" and answer.status_code == 200 and IN_ITS_OWN_WORDS.match(address):
                faults += [(address, stray) for stray in re.findall(r".{0,40}[Ee]quipo.{0,20}", words(answer.text))]
    assert not faults, "\n".join(map(str, faults))
    assert shown > 70
