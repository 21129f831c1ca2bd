"""Rounds in which partners change: by hand, as drafts, and with players who come late."""

import pytest

from common.refusals import Refusal
from desk.rounds.draft_checks import check_draft
from desk.rounds.integrity import broken_rounds
from desk.rounds.publishing import draft_round
from desk.setup.amount_of_play import amount_of_play
from desk.teams.entering import add_team, change_team
from tests import builders
from tests.builders import director, individual_event, next_round
from tests.desk.individuals.seats import T, ids_of, is_sound, seats_of
from tests.scoring.reading import html_of, words
from tournaments.team_entries import TeamEntry

pytestmark = pytest.mark.django_db


def by_hand(cup, *tables):
    p = ids_of(cup)
    return [[[p[t[0]], p[t[1]]], [p[t[2]], p[t[3]]]] if t[1:] else [p[t[0]], None] for t in tables]


def drafted(api, cup, *tables, number=1):
    answer = api.put(f"{T}rounds/{number}/draft/", {"matches": by_hand(cup, *tables)}, format="json")
    assert answer.status_code == 200
    return answer.json()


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
    assert api.post(T + "rounds/", body, format="json").status_code == 200
    body["matches"][0] = [[p[1], p[4]], [p[2], p[3]]]
    assert api.post(T + "rounds/", body, format="json").json()["code"] == "other_matches"
    assert "P1 / P3 – P2 / P4; P5 has a bye" in str(api.get(T + "log/?action=round.published").json())


def test_a_table_that_is_not_two_against_two_is_refused(api):
    cup = builders.individual_event(4)
    a, b, c, d = ids_of(cup).values()
    for match in [a, b], [[a, c], b], [[a], [b, d]], [[a, c], None]:
        answer = api.post(T + "rounds/", {"number": 1, "matches": [match]}, format="json")
        assert (answer.status_code, answer.json()["code"]) == (400, "four_to_a_table")
    for match in [[a, a], [b, d]], [[a, b, c], [d]], [[], [b, d]], [[a, None], [b, d]], [[a, 0], [b, d]], ["x", {}]:
        assert api.post(T + "rounds/", {"number": 1, "matches": [match]}, format="json").status_code == 400
    assert not cup.round_set.exists()


def test_a_match_of_teams_takes_no_partners(api):
    a, b, c, d = ids_of(builders.tournament(4)).values()
    answer = api.post(T + "rounds/", {"number": 1, "matches": [[[a, c], [b, d]]]}, format="json")
    assert (answer.status_code, answer.json()["code"]) == (400, "partners_fixed")


def test_a_table_that_is_lost_is_found():
    cup = builders.individual_event(8)
    builders.seated_round(cup, (1, 3, 2, 4), (5, 7, 6, 8)).matches.last().delete()
    assert [fault.split()[2] for fault in broken_rounds(cup)] == ["P5", "P6", "P7", "P8"]


@pytest.mark.parametrize(
    ("call", "players", "then"),
    [
        ("swap", (3, 6), [(1, 6, 2, 4), (5, 7, 3, 8), (9,)]),
        ("swap", (3, 2), [(1, 2, 3, 4), (5, 7, 6, 8), (9,)]),
        ("swap", (9, 4), [(1, 3, 2, 9), (5, 7, 6, 8), (4,)]),
        ("swap", (10, 7), [(1, 3, 2, 4), (5, 10, 6, 8), (9,)]),
        ("pair", (1, 8), [(1, 8, 2, 4), (5, 7, 6, 3), (9,)]),
        ("pair", (9, 2), [(1, 3, 2, 9), (5, 7, 6, 8), (4,)]),
        ("leave-out", (7,), [(1, 3, 2, 4), (5, 9, 6, 8)]),
        ("leave-out", (9,), [(1, 3, 2, 4), (5, 7, 6, 8)]),
    ],
)
def test_a_draft_is_changed_seat_by_seat(api, call, players, then):
    cup = builders.individual_event(10)
    drafted(api, cup, (1, 3, 2, 4), (5, 7, 6, 8), (9,))
    ids = [ids_of(cup)[number] for number in players]
    body = {"teams": ids} if ids[1:] else {"team": ids[0]}
    assert api.post(f"{T}rounds/1/draft/{call}/", body, format="json").status_code == 200
    assert api.post(T + "rounds/1/draft/publish/").status_code == 201
    assert seats_of(cup) == then


def test_a_draft_breaks_up_a_table_that_nobody_can_fill_and_makes_one_of_four_who_are_free(api):
    cup = builders.individual_event(8)
    drafted(api, cup, (1, 3, 2, 4), (5, 7, 6, 8))
    p = ids_of(cup)
    api.post(T + "rounds/1/draft/leave-out/", {"team": p[3]}, format="json")
    assert seats_of(cup) == [(5, 7, 6, 8), (1,), (2,), (4,)]
    api.post(T + "rounds/1/draft/pair/", {"teams": [p[3], p[4]]}, format="json")
    assert seats_of(cup) == [(5, 7, 6, 8), (3, 4, 1, 2)]


def test_two_without_a_seat_cannot_be_partners_with_nobody_to_play(api):
    cup = builders.individual_event(6)
    drafted(api, cup, (1, 3, 2, 4), (5,), (6,))
    answer = api.post(T + "rounds/1/draft/pair/", {"teams": [ids_of(cup)[5], ids_of(cup)[6]]}, format="json")
    assert answer.json()["code"] == "four_to_a_table"


@pytest.mark.parametrize(("partners", "repeats"), [("changing", 1), ("by_rank", 0)])
def test_a_draft_warns_of_partners_clubmates_and_rests(api, partners, repeats):
    cup = builders.individual_event(9, clubs=["Sur", *"ABCDEFG"], clubs_apart=2, partners=partners)
    builders.play_round(builders.seated_round(cup, (1, 3, 2, 4), (5, 7, 6, 8), (9,)))
    again = drafted(api, cup, (1, 5, 2, 4), (3, 7, 6, 8), (9,), number=2)["matches"]
    assert [len(match["warnings"]) for match in again] == [repeats, repeats, 1]
    assert "rested more often" in again[2]["warnings"][0]
    fresh = drafted(api, cup, (1, 2, 9, 4), (5, 6, 7, 8), (3,), number=2)["matches"]
    assert [match["warnings"] for match in fresh] == [["Two of these players are of the same club."], [], []]


def test_a_pinned_player_keeps_the_table_in_any_seat_and_the_same_partner(api):
    cup = builders.individual_event(12, seed=1)
    change_team(cup.pk, ids_of(cup)[4], TeamEntry(pinned_table=3), director())
    draft = drafted(api, cup, (1, 3, 2, 4), (5, 7, 6, 8), (9, 11, 10, 12))
    assert [match["warnings"] for match in draft["matches"]] == [[], [], []]
    assert seats_of(cup) == [(5, 7, 6, 8), (9, 11, 10, 12), (1, 3, 2, 4)]
    assert check_draft(draft_round(cup.pk, 1, director())).doubtful == 0
    assert 4 in seats_of(cup)[2]


def test_a_late_player_makes_a_table_with_the_three_who_rest(api, desk):
    cup = builders.individual_event(7)
    builders.seated_round(cup, (1, 3, 2, 4), (5,), (6,), (7,))
    assert "Seat the four" not in html_of(desk, "/desk/cup/rounds/1/")
    add_team(cup.pk, TeamEntry("P8"), director())
    assert "Seat the four" in html_of(desk, "/desk/cup/rounds/1/")
    taken = api.post(T + "rounds/1/pair/", {"teams": by_hand(cup, (5, 8, 6, 1))[0]}, format="json")
    assert taken.json()["code"] == "has_match"
    for _twice in range(2):
        assert (
            api.post(T + "rounds/1/pair/", {"teams": by_hand(cup, (5, 8, 6, 7))[0]}, format="json").status_code == 200
        )
    assert seats_of(cup) == [(1, 3, 2, 4), (5, 8, 6, 7)]
    assert is_sound(cup)


def test_the_desk_counts_tables_of_four(desk):
    # 18 players fill 4 tables, and the 10 rests of 5 rounds fall on 10 of them.
    play = amount_of_play(builders.individual_event(18))
    assert (play.tables, play.games, play.games_each, play.same_for_all) == (4, 20, 5, False)
    assert "Games for each player up to 5" in words(html_of(desk, "/desk/cup/"))


def test_the_setting_alone_makes_an_individual_event(api):
    made = api.post("/api/v1/tournaments/", {"name": "Cup", "slug": "cup", "partners": "changing"}, format="json")
    assert made.json()["pairs_per_team"] == 3
    for name in "ABCDE":
        api.post("/api/v1/tournaments/cup/teams/", {"name": name, "players": [name], "club": "Sur"}, format="json")
    table, rest = api.post("/api/v1/tournaments/cup/rounds/", {"number": 1}, format="json").json()["matches"]
    assert len({rest["home"], *(table[seat] for seat in ("home", "home_partner", "away", "away_partner"))}) == 5
    assert (len(table["games"]), rest["away"], rest["games"]) == (1, None, [])


def test_one_player_is_told_that_a_round_needs_four(db):
    with pytest.raises(Refusal, match="four players") as refusal:
        next_round(individual_event(1))
    assert refusal.value.code == "too_few_teams"
