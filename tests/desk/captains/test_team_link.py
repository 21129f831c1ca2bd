import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from desk.rounds.publishing import draft_round
from gameplay.confirmation import confirm_game
from gameplay.hands import undo_hand
from tests.builders import director, first_game, games_of, hand, next_round, table_of, tournament
from tests.gameplay.hall import AWAY, LEAGUE, TABLE, fresh, win, won_by_home
from tournaments.models import Match
from tournaments.topics import revisions

pytestmark = pytest.mark.django_db


def link(team):
    return f"/team/{team.link_key}/"


def report(client, match, team, **changes):
    """Opens the match's form, and sends it back with these fields changed."""
    address = f"{link(team)}matches/{match.pk}/"
    form = client.get(address).context["form"]
    shown = {field.name: "" if field.value() is None else field.value() for field in form}
    sent = shown | {f"initial-{name}": value for name, value in shown.items()} | changes
    return lambda: client.post(address, sent, follow=True).text


def score(game, home, away):
    return {f"home_{game.pk}_points": home, f"away_{game.pk}_points": away}


def test_the_losers_are_asked_and_confirm_with_no_account(client):
    game = won_by_home(confirmation="opponents", public=False)
    home, away = game.match.home, game.match.away
    assert "Confirm 210–0" not in client.get(link(home)).text
    assert "for the opponents" in client.post(f"{link(home)}games/{game.pk}/", {"seen": "210:0"}).text
    page = client.get(link(away)).text
    assert "Confirm 210–0" in page
    assert "Hand 3: 70–0" in page
    assert home.link_key not in page
    client.post(f"{link(away)}games/{game.pk}/", {"seen": "210:0"})
    assert fresh(game).state == "official"


def test_a_dispute_that_comes_too_late_says_so_and_keeps_what_was_typed(client):
    game = won_by_home()
    undo_hand(game.pk, 3, TABLE)
    sent = {"seen": "210:0", "dispute": "", "reason": "Hand 2 was ours"}
    page = client.post(f"{link(game.match.away)}games/{game.pk}/", sent).text
    assert "not finished" in page
    assert "Hand 2 was ours" in page


def test_a_link_reaches_no_other_teams_game(client):
    games = games_of(next_round(tournament(4, confirmation="opponents", **LEAGUE)))
    own, foreign = games[0].match.away, win(games[-1])
    for sent in {"seen": "210:0"}, {"seen": "210:0", "dispute": ""}:
        assert client.post(f"{link(own)}games/{foreign.pk}/", sent).status_code == 404
    assert client.get(f"{link(own)}matches/{foreign.match_id}/").status_code == 404
    client.post(link(own) + "confirm/", {"games": f"{foreign.pk}:210:0"})
    body = {"games": [{"id": games[-2].pk, "score": [200, 0]}]}
    at = f"/api/v1/team-links/{games[0].match.home.link_key}/matches/{games[0].match_id}/"
    assert APIClient().patch(at, body).status_code == 400
    assert (fresh(foreign).state, fresh(foreign).disputed, fresh(games[-2]).state) == ("pending", False, "waiting")


def test_a_link_shows_no_draft(client):
    cup = tournament(4, pairs_per_team=1)
    next_round(cup)
    draft_round(cup.pk, 2, director())
    shown = client.get(f"/api/v1/team-links/{cup.teams.first().link_key}/").json()
    assert [match["round"] for match in shown["matches"]] == [1]


def test_the_key_reaches_no_cache_and_no_referrer(client):
    game = first_game(**LEAGUE)
    at = link(game.match.home)
    api = f"/api/v1/team-links/{game.match.home.link_key}/"
    for path in at, f"{at}games/{game.pk}/", f"{at}matches/{game.match_id}/", api, "/team/wrong/":
        answer = client.get(path)
        assert "no-store" in answer["Cache-Control"]
        assert answer["Referrer-Policy"] == "strict-origin"


def test_a_teams_page_wakes_for_its_own_games_and_for_a_new_round_only():
    cup = tournament(4, confirmation="desk")
    games = games_of(next_round(cup))
    topic = [f"team:{games[0].match.away_id}"]
    seen = [revisions(topic)]
    hand(games[-1], "home", 5)
    assert revisions(topic) == seen[0]
    for change in lambda: win(games[0]), lambda: confirm_game(games[0].pk, director()), lambda: next_round(cup):
        change()
        assert revisions(topic) not in seen
        seen.append(revisions(topic))


def test_more_rounds_take_no_more_queries(client):
    cup, counts = tournament(4, confirmation="opponents"), []
    team = cup.teams.first()
    for _round in range(2):
        for game in [game for game in games_of(next_round(cup)) if team in (game.match.home, game.match.away)][:2]:
            win(game, "away" if game.match.home == team else "home")
        with CaptureQueriesContext(connection) as queries:
            client.get(link(team))
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("setting", ["off", "opponents"])
def test_a_captains_scores_count_only_once_the_visitors_confirm_them_even_those_the_visitors_won(client, setting):
    won, lost = games_of(next_round(tournament(2, confirmation=setting, **LEAGUE)))[:2]
    match = won.match
    first, second = (player.pk for player in match.away.lineup[:2])
    report(client, match, match.home, **score(won, 200, 90), **score(lost, 50, 210), away_1=second, away_2=first)()
    assert [player.number for player in fresh(won).away_players] == [2, 1]
    client.post(link(match.home) + "confirm/", {"games": f"{lost.pk}:50:210"})
    assert table_of(won.tournament)["T1"]["points"] == 0
    client.post(link(match.away) + "confirm/", {"games": client.get(link(match.away)).context["all_undisputed"]})
    assert table_of(won.tournament)["T1"]["points"] == 250


def test_a_report_with_one_wrong_score_stores_nothing_and_keeps_what_was_typed(client):
    good, bad = games_of(next_round(tournament(2, **LEAGUE)))[:2]
    page = report(client, good.match, good.match.home, **score(good, 201, 90), **score(bad, 150, 90), home_1="")()
    assert "Neither score reaches" in page
    assert 'value="201"' in page
    assert (fresh(good).state, str(fresh(good).seat_0)) == ("waiting", "T1 player 1")


def test_the_captain_mends_a_disputed_score_and_cannot_touch_a_confirmed_one(client):
    game = first_game(**LEAGUE)
    match = game.match
    report(client, match, match.home, **score(game, 200, 90))()
    client.post(f"{link(match.away)}games/{game.pk}/", {"seen": "200:90", "dispute": "", "reason": "We had 190"})
    report(client, match, match.home, **score(game, 200, 190))()
    assert (fresh(game).score, fresh(game).disputed) == ((200, 190), True)
    too_late = report(client, match, match.home, **score(game, 200, 0))
    confirm_game(game.pk, AWAY)
    assert "closed to the captains" in too_late()
    assert (fresh(game).score, fresh(game).state) == ((200, 190), "official")


def test_a_form_that_was_opened_earlier_leaves_alone_what_it_did_not_change(client):
    one, other = games_of(next_round(tournament(2, **LEAGUE)))[:2]
    earlier = report(client, one.match, one.match.home, **{f"game_{other.pk}": "away"})
    report(client, one.match, one.match.home, **score(one, 150, 90), **{f"game_{one.pk}": "time_up"})()
    earlier()
    assert (fresh(one).score, fresh(other).absent) == ((150, 90), "away")
    report(client, one.match, one.match.home, **score(one, "", ""))()
    assert (fresh(one).state, fresh(one).reported_by) == ("waiting", "")


def test_the_api_reports_for_the_home_captain_of_a_league_match_only():
    game, begun = games_of(next_round(tournament(2)))[:2]
    hand(begun, "home", 5, TABLE)
    home, away = (f"/api/v1/team-links/{team.link_key}/" for team in (game.match.home, game.match.away))
    api, match = APIClient(), f"matches/{game.match_id}/"
    body = {"games": [{"id": game.pk, "score": [200, 90]}]}
    assert api.patch(home + match, body).json()["code"] == "no_league"
    Match.objects.update(venue="Club Norte")
    assert api.patch(away + match, body).json()["code"] == "not_yours"
    assert api.patch(home + match, {"games": [{"id": begun.pk, "absent": "away"}]}).status_code == 409
    visitors = [player["id"] for player in api.get(away).json()["matches"][0]["away"]["players"]]
    assert api.patch(away + match, {"away": visitors[::-1]}).status_code == 200
    assert api.patch(home + match, body).json()["matches"][0]["games"][0]["state"] == "pending"
    assert api.post(f"{away}games/{game.pk}/dispute/", {"reason": "No"}).json()["matches"][0]["games"][0]["disputed"]
    api.post(f"{away}games/{game.pk}/confirm/", {"score": [200, 90]})
    assert (fresh(game).state, fresh(game).seat_1.number) == ("official", 6)


def test_the_visitors_cannot_set_the_home_line_up():
    game = first_game(pairs_per_team=1, **LEAGUE)
    match = game.match
    at = f"/api/v1/team-links/{match.away.link_key}/matches/{match.pk}/"
    answer = APIClient().patch(at, {"home": [player.pk for player in reversed(match.home.lineup)]})
    assert (answer.status_code, fresh(game).seat_0.number) == (403, 1)


def test_a_line_up_that_would_reach_no_game_is_not_called_saved(client):
    games = games_of(next_round(tournament(2, **LEAGUE)))
    match = games[0].match
    scores = {name: value for game in games for name, value in score(game, 200, 90).items()}
    report(client, match, match.home, **scores)()
    first, second = (player.pk for player in match.home.lineup[:2])
    page = report(client, match, match.home, home_1=second, home_2=first)()
    assert ("Every game of pair 1 has a score" in page, "is saved." in page.replace("Nothing is saved", "")) == (
        True,
        False,
    )

    address, lineup = f"/api/v1/team-links/{match.home.link_key}/matches/{match.pk}/", [p.pk for p in match.home.lineup]
    assert APIClient().patch(address, {"home": lineup}).status_code == 200
    assert APIClient().patch(address, {"home": lineup[::-1]}).json()["code"] == "no_game_left"


def test_scores_typed_over_a_walkover_are_not_dropped(client, desk):
    game = first_game(**LEAGUE)
    match = game.match
    report(client, match, match.home, **{f"game_{game.pk}": "away"})()
    page = report(client, match, match.home, **score(game, 120, 205))()
    assert ("Take one of the two out." in page, 'value="205"' in page, fresh(game).absent) == (True, True, "away")
    typed = {"save_result": "", "result-home": 120, "result-away": 205, "result-absent": "away"}
    assert "Take one of the two out." in desk.post(f"/desk/cup/games/{game.pk}/", typed).text

    report(client, match, match.home, **score(game, 120, 205), **{f"game_{game.pk}": ""})()
    assert (fresh(game).score, fresh(game).absent) == ((120, 205), "")
    report(client, match, match.home, **{f"game_{game.pk}": "home"})()
    assert fresh(game).absent == "home"


def test_a_captains_rare_score_is_asked_about_once(client):
    game = first_game(**LEAGUE)
    page = report(client, game.match, game.match.home, **score(game, 2090, 120))()
    assert ("2090 is far past the target of 200" in page, fresh(game).state) == (True, "waiting")
    meant = re.search(r'name="meant" value="([^"]+)"', page)[1]
    assert "3090 is far past" in report(client, game.match, game.match.home, **score(game, 3090, 120), meant=meant)()
    report(client, game.match, game.match.home, **score(game, 2090, 120), meant=meant)()
    assert fresh(game).score == (2090, 120)


def test_both_captains_read_why_a_game_is_disputed_for_as_long_as_it_is(client):
    game = first_game(**LEAGUE)
    match = game.match
    report(client, match, match.home, **score(game, 200, 90))()
    sent = {"seen": "200:90", "dispute": "", "reason": "We had 190"}
    told = client.post(f"{link(match.away)}games/{game.pk}/", sent, follow=True).text
    assert told.index("data-live") < told.index("The director has been told")
    for page in "", f"games/{game.pk}/", f"matches/{match.pk}/":
        assert "We had 190" in client.get(link(match.home) + page).text
    shown = client.get(f"/api/v1/team-links/{match.home.link_key}/").json()["matches"][0]["games"][0]
    assert shown["disputes"] == [{"reason": "We had 190", "own": False}]

    report(client, match, match.home, **score(game, "", ""))()
    assert (fresh(game).state, fresh(game).disputed, game.alerts.filter(settled_at=None).count()) == (
        "waiting",
        False,
        0,
    )
    assert "The director has been told" not in client.get(link(match.away)).text
