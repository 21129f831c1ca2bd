"""The final places are the same wherever they are shown."""

import pytest

from desk.rounds.match_changes import mark_absent
from desk.rounds.next_round import number_due, playoff_order
from desk.teams.adjustments import adjust
from files.writing.downloads import write_file
from tests.builders import director, games_of, hand, next_round, play_round, result, table_of, tournament
from tests.desk.events import DESK, PAIRS, call, ids
from tests.desk.paper import reading as paper
from tests.scoring import surfaces
from tests.scoring.reading import html_of, rows_of, text_of
from tournaments.choices import Absent

pytestmark = pytest.mark.django_db


def play_out(cup, rounds=99):
    while (number := number_due(cup)) and number <= rounds:
        play_round(next_round(cup))
    return cup


def disqualify(api, cup, number):
    call(api, "post", f"teams/{ids(cup)[number]}/disqualify/", {"reason": "Signals"})


def test_a_disqualified_leader_is_last_and_has_no_number(api, desk):
    cup = play_out(tournament(4, **PAIRS))
    disqualify(api, cup, 1)
    surfaces.check_final_places(desk, cup, {"T2": 1, "T3": 2, "T4": 3})
    rows = [(row["rank"], row["name"], row["placed"]) for row in call(api, "get", "standings/")]
    assert rows == [(1, "T2", True), (2, "T3", True), (3, "T4", True), (4, "T1", False)]
    assert '<td class="rank">–</td><th scope="row">T1<small>' in html_of(desk, "/t/cup/screen/")
    assert "Rank 1 / 3" in text_of(desk, f"/t/cup/teams/{ids(cup)[2]}/")
    why = f"teams/{ids(cup)[1]}/why/{ids(cup)[4]}/"
    assert "T1 has no place" in text_of(desk, f"/t/cup/{why}")
    assert call(api, "get", why) == {
        **{"above": ids(cup)[4], "below": ids(cup)[1]},
        **{"level_on": [], "parted_by": None, "unplaced": True},
    }


def test_a_disqualified_teams_pairs_players_and_records_are_not_honoured(api, desk):
    cup = tournament(4, **PAIRS)
    for game in games_of(next_round(cup)):
        leads = 1 in (game.match.home.number, game.match.away.number)
        winner = "home" if game.match.home.number < game.match.away.number else "away"
        for points in (110, 110) if leads else (100, 100):
            hand(game, winner, points)
    disqualify(api, cup, 1)
    records = call(api, "get", "records/")
    assert {kind: {each["team"] for each in rows} for kind, rows in records.items()} == {
        kind: {ids(cup)[2]} for kind in ("best_pairs", "biggest_hands", "pollonas")
    }
    assert [row[:4] for row in rows_of(desk, "/t/cup/players/")] == [
        *["1 T2"] * 2,
        *["3 T3"] * 2,
        *["5 T4"] * 2,
        *["– T1"] * 2,
    ]
    diplomas = desk.get(DESK + "hall/diplomas/?awarded=players&places=1").context["diplomas"]
    assert [each.winner for each in diplomas] == ["T2 player 1", "T2 player 2"]


def test_a_playoffs_champion_is_named_and_has_its_diploma_while_third_place_is_played(desk):
    cup = play_out(tournament(5, playoff=4, third_place=True, **PAIRS), rounds=5)
    for game in games_of(next_round(cup)):
        result(game, 100, 200)
    final, third = games_of(next_round(cup))
    assert (final.match.home.name, final.match.away.name) == ("T3", "T4")
    result(final, 100, 200)
    assert "Final place 1 Champion" in text_of(desk, f"/t/cup/teams/{ids(cup)[4]}/")
    assert "Champion T4" in text_of(desk, "/t/cup/")
    for surface, found in surfaces.everywhere(desk, cup).items():
        assert found == {"T4": 1, "T3": 2, "T5": 5}, surface
    result(third, 200, 100)
    surfaces.check_final_places(desk, cup, {"T4": 1, "T3": 2, "T1": 3, "T2": 4, "T5": 5})


def test_a_level_final_is_not_finished_in_silence(api):
    cup = tournament(2, system="knockout", rotations=2, **PAIRS)
    for game, score in zip(games_of(next_round(cup)), [(200, 100), (100, 200)], strict=True):
        result(game, *score)
    assert call(api, "get", "finish/")["still_open"] == ["T1 and T2 are level, so they must play a deciding game."]
    assert call(api, "post", "finish/", expect=409)["code"] == "still_open"
    call(api, "post", "finish/", {"anyway": True})
    assert call(api, "get", "places/") == []


@pytest.mark.parametrize(
    ("absent", "expected"),
    [(Absent.AWAY, {"T1": 1, "T2": 2, "T3": 3, "T4": 4}), (Absent.BOTH, {"T2": 1, "T3": 2, "T1": 3, "T4": 3})],
)
def test_those_who_did_not_come_stand_behind_one_that_played_and_lost(desk, absent, expected):
    cup = tournament(4, system="knockout", **PAIRS)
    semi_finals = next_round(cup)
    mark_absent(cup.pk, semi_finals.matches.get(home__number=1).pk, absent, director())
    play_round(semi_finals)
    surfaces.check_final_places(desk, play_out(cup), expected)


def test_a_final_that_nobody_came_to_has_no_champion(desk):
    cup = play_out(tournament(4, system="knockout", **PAIRS), rounds=1)
    mark_absent(cup.pk, next_round(cup).matches.get().pk, Absent.BOTH, director())
    surfaces.check_final_places(desk, cup, {"T1": 2, "T2": 2, "T3": 3, "T4": 3})


def test_groups_with_no_playoff_have_their_own_winners(api, desk):
    cup = play_out(tournament(7, groups=2, **PAIRS))
    assert list(cup.teams.filter(group=1).values_list("number", flat=True)) == [1, 4, 5]
    surfaces.check_final_places(desk, cup, {"T1": 1, "T4": 2, "T5": 3, "T2": 1, "T3": 2, "T6": 3, "T7": 4})
    assert [(row["name"], row["group"]) for row in call(api, "get", "places/")[:2]] == [("T1", 1), ("T2", 2)]
    assert "First in group 1 T1 First in group 2 T2" in text_of(desk, "/t/cup/")
    assert "First place Group 2" in text_of(desk, DESK + "hall/diplomas/")


@pytest.mark.parametrize("bye", ["rest", "win"])
def test_unequal_groups_are_compared_per_match_for_a_playoff(desk, bye):
    cup = tournament(7, groups=2, playoff=3, bye=bye, **PAIRS)
    for _round in range(3):
        for game in games_of(next_round(cup)):
            score = (210, 150) if game.match.home.group == 1 else (200, 100)
            result(game, *(score if game.match.home.number < game.match.away.number else score[::-1]))
    # The winners have 420 in two matches and 600 in three, and the runners-up 360 in two and 500 in three.
    known = ids(cup)
    assert playoff_order(cup, list(known.values())) == [known[1], known[2], known[4]]
    expected = {"T1": 1, "T2": 2, "T4": 3, "T3": 4, "T5": 5, "T6": 6, "T7": 7}
    surfaces.check_final_places(desk, play_out(cup), expected)


def test_prints_and_files_show_an_adjustment_in_its_teams_row(desk):
    cup = play_out(tournament(2, **PAIRS))
    adjust(cup.pk, ids(cup)[1], director(), reason="Came late", points=-25)
    for page in "standings", "crosstable":
        row = paper.rows_of(html_of(desk, f"{DESK}hall/{page}/"))[0]
        assert (row[1], "175" in row) == ("T1 Adjustment -25 Pts: Came late", True)
    assert "Adjustment -25 Pts" in html_of(desk, "/t/cup/screen/")
    assert b"Came late (-25 Pts)" in write_file(cup.pk, "standings.csv")


def test_a_capped_total_says_why_it_is_less_than_its_games(desk):
    cup = tournament(2, cap=True, rotations=2, **PAIRS)
    first, second = games_of(next_round(cup))
    result(first, 200, 100)
    pages = f"/t/cup/matches/{first.match_id}/", f"{DESK}rounds/1/", f"{DESK}hall/rounds/1/matches/"
    assert not any("counts as" in text_of(desk, page) for page in pages)
    result(second, 230, 100)
    assert table_of(cup)["T1"]["points"] == 400
    assert all("A score above 200 counts as 200." in text_of(desk, page) for page in pages)
    for page in "/t/cup/", f"{DESK}hall/standings/", f"{DESK}hall/crosstable/":
        assert "No score above the target counts" in text_of(desk, page)
