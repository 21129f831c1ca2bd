"""Individuals who leave, stay away, come back or sit in the wrong place. The other three never pay for it."""

import pytest

from desk.rounds.publishing import draft_round, publish_round, publish_schedule, take_back_round
from desk.rounds.seat_changes import mark_player_absent, mark_player_present, swap_seats
from desk.teams.withdrawals import return_team, withdraw_team
from gameplay.pad.entries import receive
from gameplay.penalties import PenaltyEntry, give_penalty, withdraw_penalty
from tests import builders
from tests.builders import director
from tests.desk.individuals.seats import T, figures_of, ids_of, is_sound, seats_of
from tests.gameplay.hall import refused
from tests.scoring.reading import html_of, words
from tournaments.actors import Actor, ActorKind

pytestmark = pytest.mark.django_db

TABLES = [(1, 3, 2, 4), (5, 7, 6, 8)]
# A game, half the target in effectiveness, and the target in points.
A_REST = (1, 100, 200)
NOTHING = (0, 0, 0)


def in_round_one(players, **settings):
    cup = builders.individual_event(players, **settings)
    round = builders.seated_round(cup, *TABLES, *((number,) for number in range(9, players + 1)))
    return cup, ids_of(cup), builders.games_of(round)


def leave(cup, *numbers):
    return [told for number in numbers for told in withdraw_team(cup.pk, ids_of(cup)[number], director())]


def come_back(cup, *numbers, from_round=1):
    for number in numbers:
        return_team(cup.pk, ids_of(cup)[number], director(), from_round=from_round)


def test_a_resting_player_takes_the_seat_and_the_pad_goes_on_with_the_same_game(api):
    cup, p, (first, _second) = in_round_one(9)
    assert api.post(f"{T}teams/{p[3]}/withdraw/").status_code == 200
    assert seats_of(cup) == [(1, 9, 2, 4), (5, 7, 6, 8)]
    entry = {"key": "k", "kind": "hand", "game": str(first.uuid), "number": 1, "end": "domino", "winner": "home"}
    receive(cup.table_set.get(number=1), entry | {"points": 110}, Actor(ActorKind.TABLE, 1))
    builders.hand(first, "home", 100)
    figures = figures_of(cup)
    assert (figures["P9"], figures["P1"], figures["P3"]) == ((1, 200, 210), (1, 200, 210), NOTHING)
    assert is_sound(cup)
    assert "seat.given_up" in [entry["action"] for entry in api.get(f"{T}log/?team={p[9]}").json()["results"]]


def test_the_seat_goes_to_a_new_partner():
    cup, _p, _games = in_round_one(10)
    builders.play_round(cup.round_set.get())
    builders.seated_round(cup, (1, 2, 9, 10), (5, 6, 7, 8), (3,), (4,))
    leave(cup, 2)
    assert seats_of(cup, 2) == [(1, 4, 9, 10), (5, 6, 7, 8), (3,)]


@pytest.mark.parametrize("bye", ["win", "rest"])
def test_with_nobody_resting_the_three_rest_and_win_even_where_a_rest_gives_nothing(bye):
    cup, _p, (_first, second) = in_round_one(8, bye=bye)
    assert "P1, P2, P4" in leave(cup, 3)[0]
    assert seats_of(cup) == [(5, 7, 6, 8), (1,), (2,), (4,)]
    builders.result(second, 200, 150)
    assert [figures_of(cup)[name] for name in ("P1", "P2", "P3", "P4")] == [A_REST, A_REST, NOTHING, A_REST]
    assert is_sound(cup)


def test_one_of_the_three_takes_the_next_seat_that_is_left():
    cup, _p, _games = in_round_one(8)
    leave(cup, 3, 8)
    assert seats_of(cup) == [(5, 7, 6, 1), (2,), (4,)]


@pytest.mark.parametrize("players", [8, 9, 10])
@pytest.mark.parametrize("back", [(3, 8), (8, 3)])
def test_those_who_return_before_play_leave_nobody_resting_who_could_play(players, back):
    cup, _p, _games = in_round_one(players)
    leave(cup, 3, 8)
    come_back(cup, *back)
    seats = seats_of(cup)
    assert [len(each) for each in seats] == [4, 4, *[1] * (players - 8)]
    assert sorted(player for each in seats for player in each) == list(range(1, players + 1))
    assert is_sound(cup)


@pytest.mark.parametrize("players", [8, 9])
def test_a_withdrawal_by_mistake_is_undone_whole(players):
    cup, _p, games = in_round_one(players)
    before = seats_of(cup)
    leave(cup, 3)
    builders.hand(games[1], "home", 30)
    come_back(cup, 3)
    assert seats_of(cup) == before
    assert {game.uuid for game in builders.games_of(cup.round_set.get())} == {game.uuid for game in games}


def test_a_seat_that_has_been_played_in_is_not_taken_back():
    cup, _p, (first, _second) = in_round_one(9)
    leave(cup, 3)
    builders.hand(first, "home", 30)
    come_back(cup, 3)
    assert seats_of(cup) == [(1, 9, 2, 4), (5, 7, 6, 8)]
    builders.play_round(cup.round_set.get())
    assert ids_of(cup)[3] in [team for match in builders.next_round(cup).matches.all() for team in match.team_ids]


def test_a_game_under_way_is_played_out_and_no_walkover_punishes_the_partner(desk):
    cup, _p, (first, _second) = in_round_one(9)
    builders.hand(first, "home", 110)
    leave(cup, 3)
    assert "P3 has left, and table 1 has not finished" in words(html_of(desk, "/desk/cup/rounds/1/"))
    builders.hand(first, "home", 100)
    assert (figures_of(cup)["P1"], figures_of(cup)["P9"]) == ((1, 200, 210), A_REST)


def test_a_draft_that_names_one_who_has_left_gives_the_seat_away_as_it_is_published():
    cup, _p, _games = in_round_one(9)
    take_back_round(cup.pk, 1, director())
    leave(cup, 1, 3, 9)
    publish_round(cup.pk, 1, director(), even_if_outdated=True)
    assert seats_of(cup) == [(5, 7, 6, 8), (2,), (4,)]
    assert is_sound(cup)


def test_a_round_robin_that_is_published_whole_gives_away_every_seat_and_takes_each_back():
    cup = builders.individual_event(5, system="round_robin", rounds=None)
    publish_schedule(cup.pk, director())
    before = [seats_of(cup, number) for number in range(1, 6)]
    builders.play_round(cup.round_set.first())
    leave(cup, 1)
    assert [[sorted(each) for each in seats_of(cup, number)] for number in range(2, 6)] == [[[2, 3, 4, 5]]] * 4
    come_back(cup, 1, from_round=None)
    assert [seats_of(cup, number) for number in range(1, 6)] == before


def test_a_round_whose_only_table_is_broken_up_is_over_and_says_why_no_other_can_follow(desk):
    cup = builders.individual_event(4)
    builders.next_round(cup)
    leave(cup, 4)
    assert figures_of(cup) == {"P1": A_REST, "P2": A_REST, "P3": A_REST, "P4": NOTHING}
    assert "at least four players" in words(html_of(desk, "/desk/cup/rounds/1/"))


def test_an_absent_player_gets_nothing_stays_in_and_can_come_after_all(api, desk):
    cup, p, (_first, second) = in_round_one(8)
    builders.result(second, 200, 0)
    for _twice in range(2):
        assert api.put(f"{T}rounds/1/absent/{p[2]}/", {"reason": "Bus"}, format="json").status_code == 200
    assert (figures_of(cup)["P2"], figures_of(cup)["P4"]) == (NOTHING, A_REST)
    page = words(html_of(desk, "/desk/cup/rounds/1/"))
    assert "P2 is absent from this round" in page
    assert "Seat the four" not in page
    assert is_sound(cup)
    for _twice in range(2):
        assert api.delete(f"{T}rounds/1/absent/{p[2]}/").status_code == 200
    assert seats_of(cup) == TABLES


def test_an_absence_is_refused_once_there_is_a_score_and_stands_once_another_has_played():
    cup, p, (first, _second) = in_round_one(9)
    mark_player_absent(cup.pk, 1, p[1], director())
    builders.hand(first, "home", 30)
    with refused("has_results"):
        mark_player_absent(cup.pk, 1, p[2], director())
    with refused("no_seat"):
        mark_player_present(cup.pk, 1, p[1], director())
    builders.play_round(cup.round_set.get())
    builders.next_round(cup)
    with refused("round_closed"):
        mark_player_present(cup.pk, 1, p[1], director())


@pytest.mark.parametrize(
    ("players", "then"),
    [
        ((1, 5), [(5, 3, 2, 4), (1, 7, 6, 8), (9,)]),
        ((2, 6), [(1, 3, 6, 4), (5, 7, 2, 8), (9,)]),
        ((1, 2), [(2, 3, 1, 4), (5, 7, 6, 8), (9,)]),
        ((9, 1), [(9, 3, 2, 4), (5, 7, 6, 8), (1,)]),
        ((3, 5), [(1, 5, 2, 4), (3, 7, 6, 8), (9,)]),
    ],
)
def test_two_players_change_places_and_the_score_stays_with_the_seat(api, players, then):
    cup, p, (first, second) = in_round_one(9)
    builders.result(first, 210, 90)
    builders.result(second, 40, 200)
    assert api.post(T + "rounds/1/swap/", {"teams": [p[n] for n in players]}, format="json").status_code == 200
    assert seats_of(cup) == then
    points = [figures_of(cup)[f"P{number}"][2] for each in then for number in each]
    assert points == [210, 210, 90, 90, 40, 40, 200, 200, 200]
    assert is_sound(cup)


def test_a_card_names_its_own_player_and_goes_with_the_seat(desk):
    cup, p, (first, _second) = in_round_one(8)
    give_penalty(first.pk, PenaltyEntry("home", 10, "Talking", card="yellow", seat=2), director())
    builders.result(first, 200, 90, by=Actor(ActorKind.TEAM, 3))
    assert "Player P3" in words(html_of(desk, "/desk/cup/log/?action=penalty")).replace(":", "")
    swap_seats(cup.pk, 1, p[3], p[6], director())
    assert first.penalties.get().player.name == "P6"
    # The score was reported by someone who no longer sits there.
    withdraw_penalty(first.pk, first.penalties.get().pk, director(), "A slip")
    assert not first.penalties.current().exists()


def test_a_page_that_showed_other_seats_swaps_nobody(desk):
    cup, p, _games = in_round_one(8)
    shown = desk.get("/desk/cup/rounds/1/seats/").context["fingerprint"]
    swap_seats(cup.pk, 1, p[1], p[5], director())
    page = desk.post("/desk/cup/rounds/1/seats/", {"change": "swap", "one": p[1], "other": p[5], "draft_shown": shown})
    assert "The seats were changed" in page.text
    assert "P1 · Table 2" in page.text
    assert seats_of(cup) == [(5, 3, 2, 4), (1, 7, 6, 8)]


def test_seats_are_not_for_teams_or_drafts():
    cup = builders.individual_event(4)
    draft_round(cup.pk, 1, director())
    with refused("round_closed"):
        mark_player_absent(cup.pk, 1, ids_of(cup)[1], director())
    teams = builders.tournament(2, slug="teams")
    builders.next_round(teams)
    with refused("partners_fixed"):
        swap_seats(teams.pk, 1, *ids_of(teams).values(), director())
