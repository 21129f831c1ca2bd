"""Each system from its first round to its final places. In `play_round`, the team that entered first always wins."""

import csv

import pytest

from desk.rounds.next_round import number_due
from files.demo import play_demo
from scoring.bracket import bracket_of
from scoring.champions import is_played_out
from tests.builders import next_round, play_round, table_of, tournament
from tests.desk.events import (
    DESK,
    PAIRS,
    call,
    champions_of,
    games_at_home,
    ids,
    places,
    publish,
    round_written,
    score,
    written,
)
from tests.paths import PUBLISHED, needs_published
from tournaments.schedule import planned_rounds

pytestmark = pytest.mark.django_db


def play_out(cup):
    rounds = []
    while number_due(cup):
        assert not is_played_out(cup)
        rounds.append(written(play_round(next_round(cup))))
    return rounds


def test_a_knockout_of_six_gives_the_best_two_a_bye_and_shares_the_lower_places():
    cup = tournament(6, system="knockout", **PAIRS)
    assert (planned_rounds(cup), bracket_of(cup)) == (3, None)
    assert play_out(cup) == ["1-bye 4-5 2-bye 3-6", "1-4 2-3", "1-2"]
    assert sorted(places(cup)) == [(1, "T1"), (2, "T2"), (3, "T3"), (3, "T4"), (5, "T5"), (5, "T6")]


def test_two_legs_and_a_third_place():
    cup = tournament(4, system="knockout", legs=2, third_place=True, **PAIRS)
    assert play_out(cup) == ["4-1 3-2", "1-4 2-3", "2-1 4-3", "1-2 3-4"]
    assert places(cup) == [(1, "T1"), (2, "T2"), (3, "T3"), (4, "T4")]
    bracket = bracket_of(cup)
    assert [(stage.name, stage.round_numbers) for stage in bracket.stages] == [
        ("Semi-finals", (1, 2)),
        ("Final", (3, 4)),
    ]
    final = bracket.stages[1].ties[0]
    assert [(line.team.name, line.scores, line.points, line.won) for line in final.lines] == [
        ("T1", (200, 200), 400, True),
        ("T2", (100, 100), 200, False),
    ]
    assert bracket.third_place.winner.name == "T3"


def test_two_groups_are_dealt_by_seed_and_crossed_in_the_playoff():
    cup = tournament(8, groups=2, playoff=4, **PAIRS)
    assert planned_rounds(cup) == 5
    rounds = play_out(cup)
    assert [team.group for team in cup.teams.all()] == [1, 2, 2, 1, 1, 2, 2, 1]
    assert (rounds[0], rounds[3:]) == ("1-8 4-5 2-7 3-6", ["1-3 2-4", "1-2"])
    assert [place for place, _name in places(cup)] == [1, 2, 3, 3, 5, 5, 7, 7]


def test_a_second_leg_need_not_wait_for_the_first_but_the_next_stage_does(api):
    cup = tournament(4, system="knockout", legs=2, **PAIRS)
    assert [written(next_round(cup)) for _leg in range(2)] == ["4-1 3-2", "1-4 2-3"]
    assert publish(api, cup, 3, expect=409)["code"] == "unfinished"


@pytest.mark.parametrize(("clubs_apart", "leaders_opponent"), [(1, 3), (2, 4)])
def test_swiss_round_two_goes_by_the_standings_and_parts_clubmates_only_if_set(api, clubs_apart, leaders_opponent):
    cup = tournament(4, system="swiss", rounds=2, clubs_apart=clubs_apart, **PAIRS)
    cup.teams.filter(number__in=[2, 3]).update(club="Norte")
    publish(api, cup, 1, "1-2 3-4")
    score(cup, 1, 1, (100, 210))
    score(cup, 1, 3, (200, 50))
    # The standings are T2, T3, T1, T4.
    assert {"2", str(leaders_opponent)} in [set(match.split("-")) for match in written(next_round(cup)).split()]


def test_a_playoff_waits_even_for_a_match_that_is_put_off(api):
    cup = tournament(2, playoff=2, **PAIRS)
    call(api, "patch", f"matches/{next_round(cup).matches.get().pk}/", {"postponed": True})
    assert publish(api, cup, 2, expect=409)["code"] == "unfinished"


def test_a_swiss_has_no_champion_until_its_playoff_is_won():
    cup = tournament(6, system="swiss", rounds=3, playoff=2, **PAIRS)
    for _round in range(3):
        play_round(next_round(cup))
    assert champions_of(cup) == []
    assert len(play_out(cup)) == 1
    assert [team.name for team in champions_of(cup)] == ["T1"]


def test_a_playoff_takes_only_teams_that_are_still_playing(api):
    cup = tournament(4, playoff=4, **PAIRS)
    for _round in range(3):
        play_round(next_round(cup))
    call(api, "post", f"teams/{ids(cup)[2]}/withdraw/")
    assert play_out(cup) == ["1-bye 3-4", "1-3"]
    assert call(api, "get", "places/") == [
        {"place": place, "team": ids(cup)[team], "name": f"T{team}", "group": None}
        for place, team in enumerate([1, 3, 4, 2], 1)
    ]


def test_a_best_of_three_is_over_after_two_wins():
    cup = tournament(2, system="knockout", rotations=3, match_by="games", stop_when_decided=True, **PAIRS)
    next_round(cup)
    score(cup, 1, 1, (90, 200), (150, 210))
    assert [game.state for game in games_at_home(cup, 1, 1)] == ["official", "official", "unneeded"]
    assert places(cup) == [(1, "T2"), (2, "T1")]


def test_the_director_orders_the_seeds_until_round_one(api):
    cup = tournament(4, system="knockout", **PAIRS)
    team = ids(cup)
    assert call(api, "put", "seeds/", {"teams": [team[3], team[1]]})["teams"] == [team[n] for n in (3, 1, 2, 4)]
    assert written(next_round(cup)) == "3-4 1-2"
    assert call(api, "put", "seeds/", {"teams": [team[1]]}, 409)["code"] == "fixed"
    assert call(api, "post", "teams/", {"name": "Late"}, 409)["code"] == "knockout_begun"


def test_a_draw_by_lot_is_the_same_when_repeated(api):
    cup = tournament(8, system="knockout", seed=5, **PAIRS)
    drawn = call(api, "post", "seeds/draw/")["teams"]
    assert drawn != sorted(drawn) == sorted(ids(cup).values())
    assert call(api, "post", "seeds/draw/")["teams"] == drawn


def test_a_group_needs_two_teams(api):
    assert publish(api, tournament(5, groups=3, **PAIRS), 1, expect=409)["code"] == "too_many_groups"


def test_teams_are_dealt_around_those_whose_group_is_chosen(api):
    cup = tournament(6, groups=2, **PAIRS)
    team = ids(cup)
    call(api, "put", "seeds/", {"groups": [[team[1], team[2], team[3], team[4], team[5]]]})
    assert "Group 2 has fewer than two teams" in publish(api, cup, 1, expect=409)["detail"]
    call(api, "put", "seeds/", {"groups": [[team[1], team[2]]]})
    publish(api, cup, 1)
    assert [team.group for team in cup.teams.all()] == [1, 1, 2, 2, 1, 2]


@pytest.mark.parametrize(
    "body", [{"teams": [0]}, {"teams": [1, 1]}, {"groups": [[1], [1]]}, {"groups": [[], [], [1]]}, {"order": []}]
)
def test_bad_seeds_are_refused(api, body):
    cup = tournament(4, groups=2, **PAIRS)
    known = {0: 0} | ids(cup)

    def as_ids(value):
        return [as_ids(each) for each in value] if isinstance(value, list) else known[value]

    assert next(iter(body)) in call(api, "put", "seeds/", {name: as_ids(value) for name, value in body.items()}, 400)


def level_semi_final():
    cup = tournament(4, system="knockout", rotations=2, **PAIRS)
    next_round(cup)
    score(cup, 1, 1, (200, 100), (100, 200))
    score(cup, 1, 2, (200, 100), (200, 100))
    return cup, games_at_home(cup, 1, 1)[0].match_id


def test_a_level_tie_waits_for_its_deciding_game(api, desk):
    cup, match = level_semi_final()
    assert publish(api, cup, 2, expect=409)["detail"] == "T1 and T4 are level, so they must play a deciding game."
    assert "Choose the pairs" in desk.get(f"{DESK}rounds/1/").text
    assert "Add the deciding game" in desk.get(f"{DESK}rounds/matches/{match}/").text
    other = games_at_home(cup, 1, 2)[0].match_id
    assert call(api, "post", f"matches/{other}/deciding-game/", {}, 409)["code"] == "not_level"
    desk.post(f"{DESK}rounds/matches/{match}/", {"decide": "", "home_pair": 1, "away_pair": 1})
    game = call(api, "post", f"matches/{match}/deciding-game/", {})
    api.put(f"/api/v1/games/{game['id']}/result/", {"score": [10, 200]}, format="json")
    assert written(next_round(cup)) == "2-4"
    assert table_of(cup)["T4"]["points"] == 300


def test_a_deciding_game_that_a_correction_made_needless_can_be_removed(api, desk):
    cup, match = level_semi_final()
    call(api, "post", f"matches/{match}/deciding-game/", {}, 201)
    score(cup, 1, 1, (205, 100))
    assert "T1 and T4 no longer need their deciding game." in desk.get(f"{DESK}rounds/1/").text
    assert publish(api, cup, 2, expect=409)["code"] == "unfinished"
    call(api, "delete", f"matches/{match}/deciding-game/", expect=204)
    assert written(next_round(cup)) == "1-2"


def test_a_team_that_leaves_a_level_tie_loses_it(api):
    cup, _match = level_semi_final()
    call(api, "post", f"teams/{ids(cup)[1]}/withdraw/")
    assert written(next_round(cup)) == "2-4"


def test_when_neither_team_comes_their_next_opponent_has_a_bye(api):
    cup = tournament(4, system="knockout", **PAIRS)
    first = publish(api, cup, 1)["matches"][0]
    call(api, "put", f"matches/{first['id']}/absent/", {"absent": "both"})
    score(cup, 1, 2, (100, 200))
    assert publish(api, cup, 2, expect=409)["code"] == "no_rounds_left"
    assert sorted(places(cup)) == [(1, "T3"), (2, "T2"), (3, "T1"), (3, "T4")]


def test_a_correction_that_overturns_a_tie_is_shown_and_holds_once_the_later_round_is_taken_back(api, desk):
    cup = tournament(4, system="knockout", third_place=True, **PAIRS)
    play_round(next_round(cup))
    next_round(cup)
    score(cup, 1, 1, (100, 200))
    assert round_written(cup, 2) == "1-2 3-4"
    assert [(tie.winner.name, tie.overturned) for tie in bracket_of(cup).stages[0].ties] == [
        ("T1", True),
        ("T2", False),
    ]
    assert "no longer send T1 through" in desk.get(f"{DESK}rounds/2/").text
    call(api, "post", "rounds/2/take-back/", expect=204)
    assert publish(api, cup, 2, expect=409)["code"] == "draft_outdated"
    call(api, "post", "rounds/2/draft/publish/", expect=400)
    call(api, "put", "rounds/2/draft/", {})
    publish(api, cup, 2)
    assert round_written(cup, 2) == "2-4 1-3"


def test_a_knockout_made_by_hand_goes_on_from_what_was_paired(api):
    cup = tournament(4, system="knockout", **PAIRS)
    assert publish(api, cup, 1, "1-2", expect=400)["code"] == "wrong_number_of_ties"
    publish(api, cup, 1, "1-2 3-4")
    play_round(cup.round_set.get())
    assert publish(api, cup, 2, "1-2", expect=400)["code"] == "not_in_knockout"
    assert play_out(cup) == ["1-3"]


def test_a_disqualified_winner_gives_way(api):
    cup = tournament(4, system="knockout", **PAIRS)
    play_out(cup)
    call(api, "post", f"teams/{ids(cup)[1]}/disqualify/", {"reason": "Signals"})
    assert sorted(places(cup)) == [(1, "T2"), (2, "T3"), (2, "T4")]


def test_level_leaders_share_the_title():
    cup = tournament(2, rotations=2, **PAIRS)
    next_round(cup)
    score(cup, 1, 1, (200, 100), (100, 200))
    assert [team.name for team in champions_of(cup)] == ["T1", "T2"]


def test_a_tournament_that_is_finished_early_is_won_by_its_leader():
    cup = tournament(4, **PAIRS)
    next_round(cup)
    score(cup, 1, 2, (100, 200))
    assert places(cup) == []
    cup.finished_at = cup.created_at
    cup.save(update_fields=["finished_at"])
    assert places(cup)[0] == (1, "T3")


@pytest.mark.parametrize(("teams", "rounds", "system"), [(3, 2, "round_robin"), (4, 1, "swiss")])
def test_a_demo_well_short_of_a_round_robin_is_a_swiss(teams, rounds, system):
    demo = play_demo(teams=teams, rounds=rounds, seed=1)
    assert (demo.system, demo.round_set.count(), is_played_out(demo)) == (system, rounds, True)


@needs_published
def test_the_published_swiss_entered_through_the_api_gives_its_published_table(api):
    def read(name):
        with (PUBLISHED / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    ranking = ["match_points", "points", "buchholz", "buchholz_cut1", "sonneborn_berger"]
    settings = {"level_at_time": "draw", "bye": "draw", "walkover_score": [40, 0], "ranking": ranking}
    cup = tournament(14, system="swiss", rounds=7, **PAIRS, **settings)
    for number in range(1, 8):
        rows = [row for row in read("tie-breaks-matches.csv") if row["round"] == str(number)]
        round = publish(api, cup, number, " ".join(f"{row['home']}-{row['away'] or 'bye'}" for row in rows))
        for row, match in zip(rows, round["matches"], strict=True):
            for game in match["games"]:
                told = {"absent": "away"}
                if row["kind"] == "played":
                    told = {"score": [int(row["home_points"]), int(row["away_points"])], "time_up": True}
                assert api.put(f"/api/v1/games/{game['id']}/result/", told, format="json").status_code == 200

    table = {row["name"]: row for row in call(api, "get", "standings/")}
    published = {
        f"T{row.pop('team')}": {name: int(value) for name, value in row.items() if value}
        for row in read("tie-breaks-table.csv")
    }
    assert len(published) == 14
    assert {team: {name: table[team][name] for name in quoted} for team, quoted in published.items()} == published
