"""The day that goes wrong: teams and players come and go, and the director adjusts."""

import pytest

from desk.teams.entering import add_team
from gameplay.lineups import give_lineup
from tests.builders import api_as, director, games_of, hand, next_round, play_round, table_of, team_entry, tournament
from tests.desk.events import CUP, DESK, PAIRS, call, games_at_home, ids, places, publish, score
from tests.gameplay.hall import fresh, won_by_home

pytestmark = pytest.mark.django_db


def absences(cup, round, home):
    return [game.absent for game in games_at_home(cup, round, home)]


def teams_in(round):
    return {team.number for match in round.matches.all() for team in (match.home, match.away) if team}


def test_a_team_that_withdraws_in_mid_round_keeps_its_results_and_is_not_paired_until_it_returns(api):
    cup = tournament(4, system="swiss", rounds=3, rotations=3, **PAIRS)
    publish(api, cup, 1, "1-2 3-4")
    score(cup, 1, 1, (200, 150))
    hand(games_at_home(cup, 1, 1)[1], "home", 40)
    team = f"teams/{ids(cup)[1]}/"
    assert (
        call(api, "post", team + "withdraw/")["status"]
        == call(api, "post", team + "withdraw/")["status"]
        == "withdrawn"
    )
    assert [game.score for game in games_at_home(cup, 1, 1)] == [(200, 150), (0, 200), (0, 200)]
    play_round(cup.round_set.get())
    assert teams_in(play_round(next_round(cup))) == {2, 3, 4}
    call(api, "post", team + "return/")
    assert teams_in(next_round(cup)) == {1, 2, 3, 4}
    assert (table_of(cup)["T1"]["points"], table_of(cup)["T1"]["points_against"]) == (200, 550)
    assert cup.log.filter(action="team.withdrawn").count() == 1


def test_a_withdrawal_leaves_alone_a_finished_game_that_awaits_confirmation(api):
    game = won_by_home(confirmation="desk", **PAIRS)
    call(api, "post", f"teams/{game.match.home_id}/withdraw/")
    assert (fresh(game).score, fresh(game).state) == ((210, 0), "pending")


def test_in_a_round_robin_the_later_matches_of_a_withdrawn_team_are_walkovers_and_its_bye_gives_nothing(api):
    cup = tournament(3, bye="win", **PAIRS)
    call(api, "post", f"teams/{ids(cup)[1]}/withdraw/")
    for _round in range(3):
        play_round(next_round(cup))
    # A walkover and a bye are 200 each, and T2 beats T3 by 200 to 100.
    assert {name: row["points"] for name, row in table_of(cup).items()} == {"T2": 600, "T3": 500, "T1": 0}


def test_a_return_reopens_the_rounds_ahead_and_an_earlier_one_if_asked(api):
    cup = tournament(**PAIRS)
    call(api, "post", "schedule/")
    team = f"teams/{ids(cup)[1]}/"
    score(cup, 1, 2, (200, 0))
    hand(games_at_home(cup, 1, 1)[0], "home", 40)
    call(api, "post", team + "withdraw/")
    call(api, "post", f"teams/{ids(cup)[2]}/withdraw/")
    assert [absences(cup, 1, 1), absences(cup, 2, 1), absences(cup, 3, 3)] == [["home"], ["both"], ["away"]]
    call(api, "post", team + "return/")
    assert [absences(cup, 1, 1), absences(cup, 2, 1), absences(cup, 3, 3)] == [["home"], ["away"], [""]]
    call(api, "post", f"teams/{ids(cup)[3]}/withdraw/")
    call(api, "post", f"teams/{ids(cup)[3]}/return/", {"from_round": 1})
    assert [games_at_home(cup, 1, 2)[0].score, absences(cup, 3, 3)] == [(200, 0), [""]]


def test_a_team_joins_a_league_that_was_published_ahead_once_a_round_is_taken_back(api):
    cup = tournament(3, **PAIRS)
    call(api, "post", "schedule/")
    assert call(api, "post", "teams/", {"name": "Late"}, 409)["code"] == "no_rounds_left"
    call(api, "post", "rounds/3/take-back/", expect=204)
    call(api, "post", "teams/", {"name": "Late"}, 201)
    call(api, "put", "rounds/3/draft/", {})
    assert teams_in(next_round(cup)) == {1, 2, 3, 4}


def test_a_withdrawal_made_by_mistake_is_undone_with_the_hands_that_were_played(api):
    cup = tournament(2, **PAIRS)
    hand(games_of(next_round(cup))[0], "home", 40)
    call(api, "post", f"teams/{ids(cup)[1]}/withdraw/")
    call(api, "post", f"teams/{ids(cup)[1]}/return/", {"from_round": 1})
    assert [(game.state, game.score) for game in games_at_home(cup, 1, 1)] == [("playing", (40, 0))]


def test_a_disqualified_team_stays_in_the_table_and_has_no_place(api):
    cup = tournament(3, **PAIRS)
    for _round in range(3):
        play_round(next_round(cup))
    team = f"teams/{ids(cup)[1]}/"
    assert "reason" in call(api, "post", team + "disqualify/", {}, 400)
    call(api, "post", team + "disqualify/", {"reason": "Signals"})
    assert call(api, "post", team + "withdraw/")["status"] == "disqualified"
    assert (table_of(cup)["T1"]["points"], places(cup)) == (400, [(1, "T2"), (2, "T3")])


def test_a_team_is_absent_from_a_match_in_one_step(api):
    cup = tournament(2)
    match = f"matches/{publish(api, cup, 1)['matches'][0]['id']}/absent/"
    call(api, "put", match, {"absent": "away"})
    assert [(row["points"], row["match_points"]) for row in table_of(cup).values()] == [(1800, 2), (0, 0)]
    call(api, "put", match, {"absent": "both"})
    assert [(row["points"], row["match_points"]) for row in table_of(cup).values()] == [(0, 0), (0, 0)]
    assert {game["state"] for game in call(api, "delete", match)["games"]} == {"waiting"}
    score(cup, 1, 1, (200, 10))
    call(api, "put", match, {"absent": "home"})
    assert absences(cup, 1, 1) == ["", *["home"] * 8]
    assert call(api, "put", match, {"absent": "away"}, 409)["code"] == "game_over"


def test_an_absence_ends_a_best_of_three_after_two_walkovers(api):
    cup = tournament(2, rotations=3, match_by="games", stop_when_decided=True, **PAIRS)
    match = f"matches/{publish(api, cup, 1)['matches'][0]['id']}/absent/"
    for absent in "home", "away":
        call(api, "put", match, {"absent": absent})
        assert absences(cup, 1, 1) == [absent, absent, ""]


def players(api, team):
    return {player["name"][-1]: player["id"] for player in call(api, "get", f"teams/{team}/players/")}


def test_a_reserve_plays_the_games_that_have_not_begun(api):
    cup = tournament(0, rotations=3, **PAIRS)
    team = add_team(cup.pk, team_entry("A", 3), director()).pk
    add_team(cup.pk, team_entry("B", 2), director())
    games = games_of(next_round(cup))
    hand(games[0], "home", 20)
    known = players(api, team)
    answer = call(api, "post", f"teams/{team}/substitute/", {"leaving": known["2"], "reserve": known["3"]})
    assert answer["players"] == ["A player 1", "A player 3", "A player 2"]
    hand(games[1], "home", 20)
    call(api, "post", f"teams/{team}/substitute/", {"leaving": known["1"], "name": "Nueva"})
    assert [[player.name for player in game.home_players] for game in games_at_home(cup, 1, 1)] == [
        ["A player 1", "A player 2"],
        ["A player 1", "A player 3"],
        ["Nueva", "A player 3"],
    ]
    assert "Nueva" not in str(list(cup.log.values()))
    for body, field in (
        ({"leaving": known["2"], "reserve": known["1"]}, "leaving"),
        ({"leaving": known["3"], "name": "nueva"}, "reserve"),
        ({"leaving": known["3"], "reserve": 10**30}, "reserve"),
        ({"leaving": known["3"]}, "reserve"),
    ):
        assert field in call(api, "post", f"teams/{team}/substitute/", body, 400)


def test_a_reserve_also_comes_into_a_match_with_a_line_up_of_its_own(api):
    cup = tournament(2, **PAIRS)
    team = ids(cup)[1]
    known = players(api, team)
    give_lineup(next_round(cup).matches.get(), team, [known["2"], known["1"]], director())
    call(api, "post", f"teams/{team}/substitute/", {"leaving": known["2"], "name": "Nueva"})
    assert [player.name for player in games_at_home(cup, 1, 1)[0].home_players] == ["Nueva", "T1 player 1"]


def test_a_players_details_are_edited_and_only_directors_read_the_licence(api, client):
    cup = tournament(2, **PAIRS)
    team = ids(cup)[1]
    player = f"teams/{team}/players/{players(api, team)['1']}/"
    call(api, "patch", player, {"licence": "ES-77", "tags": ["Veterans"]})
    answer = call(api, "patch", player, {"name": "Łukasz Peña"})
    assert (answer["name"], answer["licence"], answer["tags"]) == ("Łukasz Peña", "ES-77", ["veterans"])
    assert call(api, "patch", player, {"name": "t1 PLAYER 2"}, 400)["code"] == "name_taken"
    assert client.get(f"{CUP}teams/{team}/players/").status_code == 401


def test_an_adjustment_needs_a_reason_and_can_be_cancelled(api):
    cup = tournament(2, **PAIRS)
    play_round(next_round(cup))
    address = f"teams/{ids(cup)[1]}/adjustments/"
    for body, field in (
        ({"points": 5, "reason": " "}, "reason"),
        ({"reason": "Late"}, "points"),
        ({"points": 10**30, "reason": "Late"}, "points"),
        ({"points": 5, "round": 2, "reason": "Late"}, "round"),
    ):
        assert field in call(api, "post", address, body, 400)
    made = call(api, "post", address, {"points": -150, "match_points": -1, "reason": "Late"}, 201)
    assert [(name, row["points"], row["match_points"]) for name, row in table_of(cup).items()] == [
        ("T2", 100, 0),
        ("T1", 50, 1),
    ]
    assert call(api, "get", address) == [made]
    call(api, "delete", f"{address}{made['id']}/", expect=204)
    assert (call(api, "get", address), table_of(cup)["T1"]["points"]) == ([], 200)


def test_a_league_match_has_a_date_and_a_venue_in_the_tournaments_time_zone(api, desk):
    cup = tournament(time_zone="America/Santo_Domingo", **PAIRS)
    assert len(call(api, "post", "schedule/")) == 3
    match = games_at_home(cup, 2, 1)[0].match
    call(api, "patch", f"matches/{match.pk}/", {"starts_at": "2027-03-06T19:00", "venue": " Club  Naco "})
    match.refresh_from_db()
    assert (match.starts_at.isoformat(), match.venue) == ("2027-03-06T23:00:00+00:00", "Club Naco")
    address = f"{DESK}rounds/matches/{match.pk}/"
    assert 'value="2027-03-06T19:00"' in desk.get(address).text
    desk.post(address, {"plan": "", "starts_at": "2027-04-03T20:30", "venue": "Club Naco", "postponed": "on"})
    match.refresh_from_db()
    assert (match.starts_at.isoformat(), match.postponed) == ("2027-04-04T00:30:00+00:00", True)
    assert "starts_at" in call(api, "patch", f"matches/{match.pk}/", {"starts_at": "9999-12-31T23:00"}, 400)


def test_a_match_that_is_put_off_holds_up_neither_a_swiss_nor_the_desk_but_does_the_title(api, desk):
    cup = tournament(system="swiss", rounds=2, **PAIRS)
    assert call(api, "post", "schedule/", expect=409)["code"] == "not_a_round_robin"
    match = publish(api, cup, 1, "1-2 3-4")["matches"][1]
    score(cup, 1, 1, (200, 0))
    call(api, "patch", f"matches/{match['id']}/", {"postponed": True})
    second = next_round(cup)
    assert desk.get(DESK).url == f"{DESK}rounds/2/"
    play_round(second)
    assert places(cup) == []


def test_the_team_page_does_it_all(desk):
    cup = tournament(2, **PAIRS)
    next_round(cup)
    team = cup.teams.get(number=1)
    address = f"{DESK}teams/{team.pk}/"

    def press(**data):
        return desk.post(address, {name.replace("__", "-"): value for name, value in data.items()}, follow=True).text

    assert "Checked in: 1 of 2" in desk.post(f"{address}check-in/", {"here": ""}, follow=True).text
    assert "Nueva plays the games" in press(
        substitute="", substitution__leaving=team.lineup[0].pk, substitution__name="Nueva"
    )
    assert (
        "ES-1"
        in desk.post(f"{address}players/{team.lineup[0].pk}/", {"name": "Nueva", "licence": "ES-1"}, follow=True).text
    )
    assert "Points -20" in press(adjust="", adjustment__points=-20, adjustment__reason="Late")
    assert "Points -20" not in press(cancel=team.adjustments.get().pk)
    assert "A disqualification needs a reason." in press(status="disqualified")
    assert "T1 is withdrawn." in press(status="withdrawn")
    assert absences(cup, 1, 1) == ["home"]
    assert "T1 is back" in press(status="active", status__from_round=1)
    match = f"{DESK}rounds/matches/{games_at_home(cup, 1, 1)[0].match_id}/"
    desk.post(match, {"absence": "", "absent": "away"})
    assert absences(cup, 1, 1) == ["away"]
    desk.post(match, {"present": ""})
    assert absences(cup, 1, 1) == [""]
    assert desk.get(f"{DESK}log/").status_code == 200


def test_nobody_but_its_directors_changes_a_tournaments_rounds_and_teams(api, client):
    cup = tournament(2, **PAIRS)
    match, team = publish(api, cup, 1)["matches"][0]["id"], ids(cup)[1]
    calls = [
        *(
            ("post", f"teams/{team}/{verb}/")
            for verb in ("withdraw", "disqualify", "return", "substitute", "adjustments")
        ),
        *(("post", f"rounds/1/draft/{verb}/") for verb in ("swap", "pair", "leave-out", "move", "publish")),
        *(
            ("post", path)
            for path in ("rounds/1/take-back/", "schedule/", "seeds/draw/", f"matches/{match}/deciding-game/")
        ),
        *(("put", path) for path in ("rounds/2/draft/", "seeds/", f"matches/{match}/absent/")),
        *(("patch", path) for path in ("rounds/1/", f"matches/{match}/", f"teams/{team}/players/1/")),
        *(("delete", path) for path in ("rounds/1/draft/", f"matches/{match}/absent/", f"teams/{team}/adjustments/1/")),
    ]
    other = api_as("Other")
    assert {getattr(other, method)(CUP + path).status_code for method, path in calls} == {403}
    assert {getattr(client, method)(CUP + path).status_code for method, path in calls} == {401}
