"""Rounds in which partners change: by hand, as drafts, and with players who come late."""

import pytest

from desk.rounds.integrity import broken_rounds
from tests import builders

pytestmark = pytest.mark.django_db

T = "/api/v1/tournaments/cup/"


def ids_of(cup):
    return dict(cup.teams.values_list("number", "pk"))


def test_a_round_by_hand_seats_partners_opposite_each_other(api):
    cup = builders.individual_event(5)
    p = ids_of(cup)
    body = {"number": 1, "matches": [[[p[1], p[3]], [p[2], p[4]]], [p[5], None]]}
    answer = api.post(T + "rounds/", body, format="json")
    assert answer.status_code == 201
    seats = [[m[key] for key in ("home", "home_partner", "away", "away_partner")] for m in answer.json()["matches"]]
    assert seats == [[p[1], p[3], p[2], p[4]], [p[5], None, None, None]]
    [game] = builders.games_of(cup.round_set.get())
    assert [player.name for player in game.seats] == ["P1", "P2", "P3", "P4"]
    assert list(broken_rounds(cup)) == []
    assert api.post(T + "rounds/", body, format="json").status_code == 200
    body["matches"][0] = [[p[1], p[4]], [p[2], p[3]]]
    assert api.post(T + "rounds/", body, format="json").json()["code"] == "other_matches"
