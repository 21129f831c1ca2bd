from gameplay.confirmation import dispute_game
from gameplay.match_results import dispute_match_result, enter_match_result
from tests import builders
from tests.desk.calendar.seasons import FRIDAYS, league, match_of
from tests.desk.events import DESK, call, score
from tournaments.actors import Actor, ActorKind
from tournaments.models import Match


def pending(api):
    return {str(Match.objects.get(pk=each["id"])): each["pending"] for each in call(api, "get", "pending/")}


def test_a_match_is_pending_until_its_result_counts(api, desk, clock):
    cup = league(confirmation="desk")
    call(api, "put", "calendar/", FRIDAYS)
    call(api, "patch", f"matches/{match_of(1, 1).pk}/", {"postponed": True})
    clock("2027-03-20T07:29")
    assert pending(api) == {"T1 – T4": "put_off"}
    clock("2027-03-20T07:30")
    assert pending(api) == {"T1 – T4": "put_off", "T2 – T3": "overdue"}
    for page in DESK + "rounds/1/", DESK + "teams/":
        assert "Result overdue:&nbsp;1 · Put off:&nbsp;1" in desk.get(page).text
    for page in DESK + "calendar/", "/t/cup/", "/t/cup/calendar/", f"/team/{cup.teams.get(number=3).link_key}/":
        assert "Result overdue" in desk.get(page).text, page

    game = match_of(1, 2).games.get()
    table = Actor(ActorKind.TABLE, game.table)
    builders.result(game, 200, 90, by=table)
    assert pending(api)["T2 – T3"] == "unconfirmed"
    dispute_game(game.pk, table, "It was 190")
    assert pending(api)["T2 – T3"] == "disputed"
    builders.result(game, 200, 190)
    assert pending(api) == {"T1 – T4": "put_off"}

    call(api, "patch", f"matches/{match_of(1, 1).pk}/", {"starts_at": "2027-03-23T20:30"})
    assert pending(api) == {"T1 – T4": "put_off"}
    clock("2027-03-24T12:00")
    assert pending(api) == {"T1 – T4": "overdue"}
    score(cup, 1, 1, (200, 0))
    assert pending(api) == {}
    assert "Pending matches" not in desk.get(DESK + "teams/").text


def test_a_match_with_a_later_date_is_put_off_once_the_league_goes_on(api, clock):
    cup = league()
    call(api, "put", "calendar/", FRIDAYS)
    call(api, "patch", f"matches/{match_of(1, 1).pk}/", {"starts_at": "2027-05-07T20:30"})
    score(cup, 1, 2, (200, 0))
    assert pending(api) == {}
    clock("2027-03-26T20:00")
    assert pending(api) == {"T1 – T4": "put_off"}


def test_a_captains_result_in_games_is_pending_until_the_desk_settles_it(api):
    cup = league(pairs_per_team=2, match_by="games", ranking=["match_points"], confirmation="opponents")
    call(api, "put", "calendar/", FRIDAYS)
    match = match_of(1, 1).pk
    enter_match_result(cup.pk, match, [3, 1], Actor(ActorKind.TEAM, 1))
    assert pending(api) == {"T1 – T4": "unconfirmed"}
    dispute_match_result(cup.pk, match, Actor(ActorKind.TEAM, 4), "It was 2-2")
    assert pending(api) == {"T1 – T4": "disputed"}
    assert call(api, "get", "pending/")[0]["score"] is None
    call(api, "put", f"matches/{match}/result/", {"games": [2, 2]})
    assert pending(api) == {}
    assert call(api, "get", "calendar/")["rounds"][0]["matches"][0]["score"] == [2, 2]
