"""A round is drafted, checked, changed and published, and can be taken back."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests import builders
from tests.builders import api_as, games_of, hand, next_round, play_round, result, tournament
from tests.desk.events import CUP, DESK, PAIRS, call, games_at_home, ids, pairings, publish, round_written

pytestmark = pytest.mark.django_db


def draft(api, cup, number=1, text=None):
    return call(api, "put", f"rounds/{number}/draft/", {"matches": pairings(cup, text)} if text else {})


def change(api, cup, what, *teams, number=1, expect=200):
    return call(api, "post", f"rounds/{number}/draft/{what}/", {"teams": [ids(cup)[team] for team in teams]}, expect)


def seats(answer):
    return [(match["first_table"], match["sitting"]) for match in answer["matches"]]


def warnings(answer):
    return answer["warnings"] + [warning for match in answer["matches"] for warning in match["warnings"]]


def test_a_draft_is_invisible_to_all_but_its_directors(api, client):
    cup = tournament()
    draft(api, cup)
    match = cup.round_set.get().matches.first().pk
    for address in "/t/cup/rounds/1/", f"/t/cup/matches/{match}/", f"{CUP}rounds/1/", f"{CUP}matches/{match}/":
        assert client.get(address).status_code == 404
    assert client.get(f"{CUP}rounds/").json() == []
    assert client.get(f"{CUP}rounds/1/draft/").status_code == 401
    assert api_as("Other").get(f"{CUP}rounds/1/draft/").status_code == 403
    assert "T4" not in client.get(f"/t/cup/teams/{ids(cup)[1]}/").text


def test_the_draft_is_what_gets_published(api):
    cup = tournament(6)
    assert draft(api, cup)["matches"][0]["why"] == "The round robin's schedule has these teams meet in its round 1."
    change(api, cup, "swap", 6, 5)
    change(api, cup, "swap", 3, 4)
    call(api, "post", "rounds/1/draft/move/", {"team": ids(cup)[4], "first_table": 1})
    call(api, "patch", "rounds/1/", {"target": 100, "time_limit": 30})
    round = publish(api, cup, 1)
    assert (round_written(cup, 1), round["target"], round["time_limit"]) == ("4-3 2-6 1-5", 100, 30)
    assert [sorted({game["table"] for game in match["games"]}) for match in round["matches"]] == [
        [1, 2, 3],
        [4, 5, 6],
        [7, 8, 9],
    ]
    assert round["matches"][2]["why"] == "The director made this pairing."
    assert change(api, cup, "swap", 1, 2, expect=409)["code"] == "published"


def test_two_teams_that_are_made_to_meet_leave_their_opponents_to_each_other(api):
    cup = tournament(7, system="swiss", rounds=3, **PAIRS)
    draft(api, cup, text="1-2 3-4 5-bye")
    change(api, cup, "pair", 1, 3)
    assert round_written(cup, 1) == "1-3 2-4 5-bye"
    answer = change(api, cup, "pair", 5, 6)
    assert round_written(cup, 1) == "1-3 2-4 5-6"
    assert answer["warnings"] == ["T7 is in no match, and gets nothing for this round."]
    call(api, "post", "rounds/1/draft/leave-out/", {"team": ids(cup)[1]})
    assert round_written(cup, 1) == "2-4 5-6 3-bye"
    call(api, "post", "rounds/1/draft/leave-out/", {"team": ids(cup)[4]})
    assert round_written(cup, 1) == "2-3 5-6"


def test_a_rematch_and_a_second_bye_are_warned_of_and_allowed(api):
    cup = tournament(3, system="swiss", rounds=3, **PAIRS)
    publish(api, cup, 1, "1-2 3-bye")
    play_round(cup.round_set.get())
    assert warnings(draft(api, cup, 2)) == []
    answer = draft(api, cup, 2, "2-1 3-bye")
    assert warnings(answer) == ["These teams have already met.", "This team has already had a bye."]
    publish(api, cup, 2)


def test_a_late_team_that_would_begin_with_a_bye_is_warned_of(api):
    cup = tournament(4, system="swiss", rounds=3, **PAIRS)
    play_round(next_round(cup))
    call(api, "post", "teams/", {"name": "Late"}, 201)
    assert warnings(draft(api, cup, 2)) == ["This team has just entered, and would begin with a bye."]


@pytest.mark.parametrize("seed", range(3))
def test_clubmates_are_kept_apart(api, seed):
    cup = tournament(6, system="swiss", rounds=3, clubs_apart=1, seed=seed, **PAIRS)
    for number, team in ids(cup).items():
        call(api, "patch", f"teams/{team}/", {"club": ["Norte", "NORTE", "norte", "Sur", "Sur", "Sur"][number - 1]})
    assert warnings(draft(api, cup)) == []
    assert all((m.home.number < 4) != (m.away.number < 4) for m in cup.round_set.get().matches.all())
    assert warnings(change(api, cup, "pair", 1, 2)) == ["These teams are of the same club."] * 2


def test_a_pinned_team_stays_at_its_table_and_takes_it_along_in_a_swap(api):
    cup = tournament(6)
    call(api, "patch", f"teams/{ids(cup)[6]}/", {"pinned_table": 5})
    assert seats(draft(api, cup)) == [(4, 1), (1, 1), (7, 1)]
    assert round_written(cup, 1) == "6-1 2-5 3-4"
    assert warnings(change(api, cup, "swap", 6, 1)) == ["T6 is pinned to table 5, but would have to move."]
    assert seats(change(api, cup, "swap", 6, 4))[2] == (4, 1)
    assert round_written(cup, 1) == "1-4 2-5 6-3"


def test_a_round_made_by_hand_keeps_its_sides_whatever_is_pinned(api):
    cup = tournament(2)
    call(api, "patch", f"teams/{ids(cup)[2]}/", {"pinned_table": 5})
    assert publish(api, cup, 1, "1-2") == publish(api, cup, 1, "1-2", expect=200)


def test_eight_matches_on_tables_for_six_are_played_in_two_sittings(api):
    cup = tournament(16, tables=18)
    assert seats(draft(api, cup)) == [(table, 1) for table in range(1, 18, 3)] + [(1, 2), (4, 2)]
    for place, code in ({"first_table": 2}, "table_taken"), ({"first_table": 17, "sitting": 2}, "no_such_table"):
        assert call(api, "post", "rounds/1/draft/move/", {"team": ids(cup)[8], **place}, 400)["code"] == code
    games = games_of(next_round(cup))
    assert len({(game.match.sitting, game.rotation, game.table) for game in games}) == len(games) == 72


def test_a_draft_that_events_have_overtaken_is_not_published_unseen(api):
    cup = tournament(4, system="swiss", rounds=3, **PAIRS)
    draft(api, cup, text="1-2 3-4")
    call(api, "patch", f"teams/{ids(cup)[1]}/", {"name": "Uno", "checked_in": True})
    assert not call(api, "get", "rounds/1/draft/")["outdated"]
    call(api, "post", f"teams/{ids(cup)[4]}/withdraw/")
    assert publish(api, cup, 1, expect=409)["code"] == "draft_outdated"
    assert warnings(call(api, "get", "rounds/1/draft/")) == [
        "These have not checked in: T2, T3.",
        "T4 has left, so its games will be walkovers.",
    ]
    call(api, "post", "rounds/1/draft/publish/", expect=201)
    assert games_at_home(cup, 1, 3)[0].score == (200, 0)


def test_removing_a_team_discards_the_draft_that_holds_it(api):
    cup = tournament()
    draft(api, cup)
    call(api, "delete", f"teams/{ids(cup)[4]}/", expect=204)
    assert not cup.round_set.exists()


def test_the_director_settles_who_goes_on_when_teams_are_level_at_the_cut(api):
    cup = tournament(4, rounds=1, playoff=3, **PAIRS)
    play_round(next_round(cup))
    team = ids(cup)
    assert warnings(draft(api, cup, 2)) == ["These are level on every criterion, and not all of them go on: T3, T4."]
    assert "seeds" in call(api, "put", "rounds/2/draft/", {"seeds": [team[1], team[1], team[4]]}, 400)
    call(api, "put", "rounds/2/draft/", {"seeds": [team[2], team[1], team[4]]})
    publish(api, cup, 2)
    assert round_written(cup, 2) == "2-bye 1-4"


def test_a_team_that_has_left_cannot_be_given_a_seed_in_the_playoff(api):
    cup = tournament(4, rounds=1, playoff=2, **PAIRS)
    play_round(next_round(cup))
    team = ids(cup)
    call(api, "post", f"teams/{team[2]}/withdraw/")
    assert "seeds" in call(api, "put", "rounds/2/draft/", {"seeds": [team[1], team[2]]}, 400)


def test_only_the_latest_round_can_be_taken_back_and_only_without_results(api):
    cup = tournament()
    first, second = next_round(cup), next_round(cup)
    assert call(api, "post", "rounds/1/take-back/", expect=409)["code"] == "not_latest"
    draft(api, cup, 3)
    call(api, "post", f"teams/{ids(cup)[3]}/withdraw/")
    call(api, "post", "rounds/2/take-back/", expect=204)
    assert (games_of(second), [round.number for round in cup.round_set.drafts()]) == ([], [2])
    hand(games_of(first)[1], "home", 30)
    assert "One is at table 2." in call(api, "post", "rounds/1/take-back/", expect=409)["detail"]
    call(api, "post", f"teams/{ids(cup)[1]}/withdraw/")
    assert call(api, "post", "rounds/1/take-back/", expect=409)["code"] == "has_results"


def test_groups_are_dealt_again_when_round_one_is_taken_back(api):
    cup = tournament(4, groups=2, **PAIRS)
    next_round(cup)
    call(api, "post", "rounds/1/take-back/", expect=204)
    assert [team.group for team in cup.teams.all()] == [None] * 4


def test_a_new_target_scores_the_round_again_and_no_other(api):
    cup = tournament(**PAIRS)
    first, second = (games_of(next_round(cup))[0] for _round in range(2))
    for game in first, second:
        hand(game, "home", 60)
    call(api, "patch", "rounds/1/", {"target": 50})
    assert [game.finished for game in (*games_at_home(cup, 1, 1), *games_at_home(cup, 2, 4))] == [True, False]
    for bad in {"target": 0}, {"time_limit": -1}, {"starts_at": "0026-01-01T10:00"}, {"number": 2}:
        assert next(iter(bad)) in call(api, "patch", "rounds/1/", bad, 400)


def test_the_pages_draft_change_publish_and_take_back(desk):
    cup = tournament()
    team, address = ids(cup), f"{DESK}rounds/1/draft/"
    assert "Draft round 1" in desk.get(DESK).text
    assert "Only directors can see a draft." in desk.post(address, {"draft": ""}, follow=True).text
    desk.post(address, {"change": "meet", "one": team[1], "other": team[2]})
    desk.post(address, {"draft": ""})
    assert (
        "Choose two different teams." in desk.post(address, {"change": "swap", "one": team[1], "other": team[1]}).text
    )
    page = desk.post(address, {"move": "", "team": team[1], "first_table": 3, "sitting": 1})
    assert "Two matches would share table 4." in page.text
    desk.post(f"{DESK}rounds/1/terms/", {"target": 150})
    page = desk.post(f"{DESK}rounds/1/publish/", follow=True)
    assert (round_written(cup, 1), "Games to 150" in page.text) == ("1-2 4-3", True)
    assert "Round 1 is a draft again." in desk.post(f"{DESK}rounds/1/take-back/", follow=True).text
    desk.post(address, {"again": ""})
    assert round_written(cup, 1) == "1-4 2-3"
    assert "Ready for round 1" in desk.post(address, {"discard": ""}, follow=True).text


@pytest.mark.parametrize(
    ("typed", "order"), [({4: 1}, "4123"), ({1: 3}, "2314"), ({1: 4, 2: 3, 3: 2, 4: 1}, "4321"), ({2: 99}, "1342")]
)
def test_a_team_takes_the_seed_that_is_typed_for_it(desk, api, typed, order):
    cup = tournament(4, groups=2, **PAIRS)
    team = ids(cup)
    page = desk.post(f"{DESK}rounds/seeds/", {f"seed_{team[n]}": typed.get(n, n) for n in team}, follow=True)
    assert "The order is saved." in page.text
    assert call(api, "get", "seeds/")["teams"] == [team[int(number)] for number in order]


def test_the_seeds_page_of_a_playoff_pairs_its_draft_again(desk, api):
    cup = tournament(4, rounds=1, playoff=2, **PAIRS)
    play_round(next_round(cup))
    draft(api, cup, 2)
    assert "Seeds 1 to 2 go on" in desk.get(f"{DESK}rounds/seeds/").text
    desk.post(f"{DESK}rounds/seeds/", {f"seed_{ids(cup)[4]}": 1})
    assert round_written(cup, 2) == "4-1"


def test_the_desk_pages_take_as_many_queries_for_twelve_teams_as_for_four(desk, api):
    def queries(teams):
        cup = tournament(teams, system="swiss", rounds=1, playoff=teams, **PAIRS)
        play_round(next_round(cup))
        draft(api, cup, 2)
        counts = [count(path) for path in ("rounds/1/", "rounds/2/draft/", "rounds/seeds/", "teams/")]
        result(games_of(next_round(cup))[0], 200, 0)
        counts.append(count("rounds/2/"))
        type(cup).objects.filter(pk=cup.pk).update(slug=f"cup-{teams}")
        return counts

    def count(path):
        with CaptureQueriesContext(connection) as made:
            assert desk.get(DESK + path).status_code == 200
        return len(made)

    assert queries(4) == queries(12)


def test_a_page_publishes_no_draft_but_the_one_that_it_showed(api, desk):
    cup = builders.tournament(4)
    one, two, *_others = cup.teams.values_list("pk", flat=True)
    api.put("/api/v1/tournaments/cup/rounds/1/draft/", {})
    stale = {"draft_shown": desk.get("/desk/cup/rounds/1/draft/").context["fingerprint"]}
    api.post("/api/v1/tournaments/cup/rounds/1/draft/swap/", {"teams": [one, two]})

    refused = desk.post("/desk/cup/rounds/1/publish/", stale, follow=True)
    assert "changed while this page was open" in refused.text
    assert not cup.round_set.published().exists()

    desk.post("/desk/cup/rounds/1/publish/", {"draft_shown": refused.context["fingerprint"]})
    assert cup.round_set.published().exists()
