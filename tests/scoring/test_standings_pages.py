from itertools import pairwise

import pytest

from tests import builders
from tests.scoring.events import four_pairs, ids_of, play
from tests.scoring.reading import html_of, rows_of, text_of
from tournaments.actors import Actor, ActorKind
from tournaments.models import Adjustment, Player, Team

pytestmark = pytest.mark.django_db
API = "/api/v1/tournaments/cup/"


def ranked(client, query=""):
    return [(row["rank"], row["name"], row["points"]) for row in client.get(f"{API}standings/{query}").json()]


def names(rows):
    return [row.split()[1] for row in rows]


def test_rows_that_look_level_name_what_parted_them(client):
    four_pairs()
    assert rows_of(client, "/t/cup/") == [
        "1 T1 2 400 4 2 210 190",
        "2 T3 2 350 4 2 140 210",
        "3 T2 Tie-break: Match points 2 350 0 0 -30 380",
        "4 T4 2 50 0 0 -320 370",
    ]


def test_standings_are_told_as_they_were_after_a_round(client):
    four_pairs()
    assert names(rows_of(client, "/t/cup/?after_round=1")) == ["T1", "T2", "T3", "T4"]
    assert ranked(client, "?after_round=1") == [(1, "T1", 200), (2, "T2", 190), (3, "T3", 170), (4, "T4", 50)]


@pytest.mark.parametrize("query", ["after_round=x", "after_round=0", "after_round=²", "tag=%00"])
def test_a_choice_that_does_not_exist_is_refused(client, query):
    four_pairs()
    assert client.get(f"/t/cup/?{query}").status_code == 404
    answer = client.get(f"{API}standings/?{query}")
    assert (answer.status_code, list(answer.json())) == (400, [query.partition("=")[0], "code", "detail"])


def test_a_tag_has_ranks_of_its_own_however_it_is_written(client):
    four_pairs()
    Team.objects.filter(name="T2").update(tags=["Veterans"])
    Team.objects.filter(name="T4").update(tags=["veterans"])
    assert ranked(client, "?tag=VETERANS") == [(1, "T2", 350), (2, "T4", 50)]
    assert [row[:4] for row in rows_of(client, "/t/cup/?tag=veterans")] == ["1 T2", "2 T4"]


def test_a_pair_has_a_tag_when_both_its_players_have_it(client):
    four_pairs()
    Player.objects.filter(name__in=["T1 player 2", "T4 player 1", "T4 player 2"]).update(tags=["women"])
    pairs = client.get(f"{API}standings/pairs/?tag=women").json()
    assert [(row["rank"], row["points"]) for row in pairs] == [(1, 50)]
    players = client.get(f"{API}standings/players/?tag=women").json()
    assert [(row["rank"], row["players"][0]["name"]) for row in players] == [
        (1, "T1 player 2"),
        (2, "T4 player 1"),
        (2, "T4 player 2"),
    ]
    assert rows_of(client, "/t/cup/pairs/")[0] == "1 T1 player 1 T1 player 2 T1 2 400 2 210 1"
    assert len(rows_of(client, "/t/cup/players/")) == 8


def test_a_column_sorts_the_best_first_and_keeps_the_ranks(client):
    four_pairs()
    assert [row[:4] for row in rows_of(client, "/t/cup/?sort=points_against")] == ["1 T1", "2 T3", "4 T4", "3 T2"]
    assert names(rows_of(client, "/t/cup/?sort=name")) == ["T1", "T2", "T3", "T4"]
    assert names(rows_of(client, "/t/cup/?sort=-name")) == ["T4", "T3", "T2", "T1"]
    assert rows_of(client, "/t/cup/?sort=standing,,-") == rows_of(client, "/t/cup/")


def test_each_group_has_its_own_table(client):
    builders.play_round(builders.next_round(builders.tournament(4, groups=2, pairs_per_team=1)))
    assert [row[:4] for row in rows_of(client, "/t/cup/")] == ["1 T1", "2 T4", "1 T2", "2 T3"]
    assert ranked(client, "?group=2") == [(1, "T2", 200), (2, "T3", 100)]
    assert ranked(client, "?group=3") == []


def test_a_league_shows_played_won_drawn_lost_for_and_against(client):
    league = {"match_by": "games", "match_points": [3, 1, 0], "ranking": ["match_points", "game_difference"]}
    cup = builders.tournament(2, system="double_round_robin", pairs_per_team=2, rotations=1, **league)
    builders.play_round(builders.next_round(cup))
    for game, score in zip(builders.games_of(builders.next_round(cup)), [(200, 0), (0, 200)], strict=True):
        builders.result(game, *score)
    assert rows_of(client, "/t/cup/") == ["1 T1 2 1 1 0 3 1 4 2 600 400", "2 T2 2 0 1 1 1 3 1 -2 400 600"]


def test_a_game_that_awaits_confirmation_is_shown_and_not_counted(client):
    game = builders.first_game(pairs_per_team=1, confirmation="desk")
    builders.result(game, 200, 90, by=Actor(ActorKind.TABLE, 1))
    assert rows_of(client, "/t/cup/")[0] == "1 T1 +200 live 1 game to confirm 0 0 0 0 0 0"
    assert "Awaits confirmation T1 200 T2 90" in text_of(client, "/t/cup/rounds/1/")
    row = client.get(f"{API}standings/").json()[0]
    assert (row["points"], row["live_points"], row["games_pending"]) == (0, 200, 1)


def test_a_withdrawal_and_an_adjustment_are_marked(client):
    cup = four_pairs()
    last = ids_of(cup)[3]
    Team.objects.filter(pk=last).update(status="withdrawn")
    Adjustment.objects.create(team_id=last, round_number=2, points=-20, reason="Late <again>")
    assert rows_of(client, "/t/cup/")[3].startswith("4 T4 Withdrawn Adjusted 2 30")
    assert "Adjusted" not in rows_of(client, "/t/cup/?after_round=1")[3]
    assert "Adjustment Late <again> -20 Pts" in text_of(client, f"/t/cup/teams/{last}/")
    assert "2 Adjustment: Late <again> -20 Total 30" in text_of(client, f"/t/cup/teams/{last}/totals/")
    row = client.get(f"{API}standings/").json()[3]
    assert (row["status"], row["adjusted"]) == ("withdrawn", True)


def test_why_shows_each_criterion_that_was_tried_with_its_sums(client):
    _, second, third, _ = ids_of(four_pairs())
    assert f'href="/t/cup/teams/{second}/why/{third}/"' in html_of(client, "/t/cup/")
    text = text_of(client, f"/t/cup/teams/{second}/why/{third}/")
    assert "T3 is above T2. What decides: Match points" in text
    assert "1. Points Level at 350" in text
    assert "1 T4 170 2 T2 180 Total 350" in text
    why = client.get(f"{API}teams/{second}/why/{third}/").json()
    assert (why["above"], why["parted_by"]["criterion"]) == (third, "match_points")
    assert [(term["kind"], term["value"]) for term in why["level_on"][0]["below"]["terms"]] == [
        ("match", 190),
        ("match", 160),
    ]


def test_teams_level_on_everything_are_told_so(client):
    cup = builders.tournament(4, pairs_per_team=1, system="swiss", rounds=2)
    play(cup, (1, 2, 200, 100), (3, 4, 200, 100))
    one, _, three, _ = ids_of(cup)
    text = text_of(client, f"/t/cup/teams/{one}/why/{three}/")
    assert "T1 and T3 are level on every criterion" in text
    assert "Head to head Does not apply" in text
    for root in "/t/cup/", API:
        assert [client.get(f"{root}teams/{one}/why/{other}/").status_code for other in (one, 10**30)] == [404, 404]


def test_a_total_opens_down_to_its_hands(client):
    game = builders.first_game(pairs_per_team=1)
    for points in 90, 80, 37:
        builders.hand(game, "home", points)
    team = f"/t/cup/teams/{game.match.home_id}/"
    trail = ["/t/cup/", f"{team}totals/", f"/t/cup/matches/{game.match_id}/", f"/t/cup/games/{game.pk}/"]
    for here, onward in pairwise(trail):
        assert f'href="{onward}"' in html_of(client, here)
    assert "+37 207" in text_of(client, trail[-1])
    totals = client.get(f"{API}teams/{game.match.home_id}/totals/").json()
    assert (totals[0]["criterion"], totals[0]["value"], totals[0]["terms"][0]["match"]) == (
        "points",
        207,
        game.match_id,
    )
