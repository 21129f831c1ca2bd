from collections import Counter
from itertools import combinations, permutations

import pytest

from tests import builders
from tournaments.models import Match

ROUNDS = "/api/v1/tournaments/cup/rounds/"


def publish_all(api, rounds):
    published = [api.post(ROUNDS, {"number": number}) for number in range(1, rounds + 1)]
    assert [answer.status_code for answer in published] == [201] * rounds
    assert api.post(ROUNDS, {"number": rounds + 1}).status_code == 409
    return [answer.json() for answer in published]


@pytest.mark.parametrize(("teams", "rounds"), [(2, 1), (3, 3), (4, 3), (7, 7)])
def test_every_team_meets_every_other_once(api, teams, rounds):
    ids = list(builders.tournament(teams).teams.values_list("pk", flat=True))
    matches = [match for round in publish_all(api, rounds) for match in round["matches"]]

    assert sorted(tuple(sorted((m["home"], m["away"]))) for m in matches if m["away"]) == list(combinations(ids, 2))
    assert sorted(match["home"] for match in matches if match["away"] is None) == (ids if teams % 2 else [])


@pytest.mark.parametrize(("teams", "rounds"), [(3, 6), (4, 6)])
def test_in_a_double_round_robin_each_team_is_host_to_each_other_once(api, teams, rounds):
    ids = list(builders.tournament(teams, system="double_round_robin").teams.values_list("pk", flat=True))
    matches = [match for round in publish_all(api, rounds) for match in round["matches"] if match["away"]]

    assert sorted((match["home"], match["away"]) for match in matches) == list(permutations(ids, 2))


def test_home_pairs_keep_their_table_and_away_pairs_move_up(api):
    builders.tournament(4)
    first, second = api.post(ROUNDS, {"number": 1}).json()["matches"]

    assert [game["away_pair"] for game in first["games"]] == [1, 2, 3, 3, 1, 2, 2, 3, 1]
    assert [(game["table"], game["home_pair"]) for game in second["games"]] == [(4, 1), (5, 2), (6, 3)] * 3
    assert Counter(game["rotation"] for game in first["games"]) == {1: 3, 2: 3, 3: 3}


def test_the_same_call_again_gives_the_same_round(api):
    builders.tournament(4)
    first, again = api.post(ROUNDS, {"number": 1}), api.post(ROUNDS, {"number": 1})

    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json() == api.get(f"{ROUNDS}1/").json()


def test_a_skipped_number_and_other_matches_are_conflicts(api):
    one, two, three, four = builders.tournament(4).teams.values_list("pk", flat=True)

    assert api.post(ROUNDS, {"number": 2}).status_code == 409
    assert api.post(ROUNDS, {"number": 1, "matches": [[one, two], [three, None]]}).status_code == 201
    assert api.post(ROUNDS, {"number": 1, "matches": [[one, two], [three, None]]}).status_code == 200
    assert api.post(ROUNDS, {"number": 1, "matches": [[one, two], [three, four]]}).status_code == 409


@pytest.mark.parametrize("matches", [[[0, 0]], [[0, 1], [1, 2]], [[0, 9]], [[None, 1]], [[0]], []])
def test_impossible_matches_are_refused_and_nothing_is_stored(api, matches):
    cup = builders.tournament(4)
    ids = dict(enumerate(cup.teams.values_list("pk", flat=True))) | {9: 10**9, None: None}
    answer = api.post(ROUNDS, {"number": 1, "matches": [[ids[team] for team in match] for match in matches]})

    assert answer.status_code == 400
    assert "matches" in answer.json()
    assert not cup.round_set.exists()
    assert not Match.objects.exists()


def test_the_champion_is_named_only_after_the_last_game(db, client):
    cup = builders.tournament(3)
    for _ in range(2):
        builders.play_round(builders.next_round(cup))
    assert "Champion" not in client.get("/t/cup/").text

    last = builders.next_round(cup)
    assert "Champion" not in client.get("/t/cup/").text

    builders.play_round(last)
    assert [place.team.name for place in client.get("/t/cup/").context["champions"]] == ["T1"]
