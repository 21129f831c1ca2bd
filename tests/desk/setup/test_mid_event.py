import pytest

from desk.rounds.publishing import draft_round
from desk.setup.settings.applying import settings_of
from gameplay.models import Game
from gameplay.results import ResultEntry, enter_result
from tests import builders
from tests.desk.setup.forms import send
from tournaments.actors import Actor, ActorKind
from tournaments.models import Round

pytestmark = pytest.mark.django_db
CUP = "/api/v1/tournaments/cup/"
PAGE = "/desk/cup/settings/"
TO_300 = {"options": {"target": 300}}


@pytest.fixture
def games():
    """Round 1 of 2: a game won by hands, 210–0; a final score; a walkover; and a game under way at 0–120."""
    cup = builders.tournament(2, pairs_per_team=2, system="double_round_robin")
    by_hands, by_sheet, walkover, under_way = played = builders.games_of(builders.next_round(cup))
    for _ in range(3):
        builders.hand(by_hands, "home", 70)
    builders.result(by_sheet, 150, 205)
    enter_result(walkover.pk, ResultEntry(absent="away"), builders.director())
    for _ in range(2):
        builders.hand(under_way, "away", 60)
    return played


def stored(cup):
    cup.refresh_from_db()
    rows = Game.objects.values(), Round.objects.values(), cup.log.values()
    return settings_of(cup), cup.revision, *map(list, rows)


def effects(answer):
    return [(game["id"], game["effect"], game["after"]) for game in answer.json()["games"]]


def test_a_raised_target_reopens_hands_rescores_walkovers_and_leaves_final_scores(api, games):
    before = stored(games[0].tournament)
    answer = api.post(CUP + "dry-run/", TO_300)
    assert effects(answer) == [(games[0].pk, "reopened", [210, 0]), (games[2].pk, "rescored", [300, 0])]
    assert answer.json()["before"] == {"options": {"target": 200}}
    assert "a target of their own" in answer.json()["notes"][0]
    assert "stays as it was typed" in answer.json()["notes"][1]
    assert stored(games[0].tournament) == before
    api.patch(CUP, TO_300)
    assert [game.state for game in Game.objects.order_by("pk")] == ["playing", "official", "official", "playing"]


def test_a_lowered_target_finishes_games_and_raising_it_again_loses_nothing(api, games):
    before = list(Game.objects.values())
    lower = {"options": {"target": 100}}
    assert effects(api.post(CUP + "dry-run/", lower)) == [
        (games[0].pk, "rescored", [140, 0]),
        (games[2].pk, "rescored", [100, 0]),
        (games[3].pk, "finished", [0, 120]),
    ]
    api.patch(CUP, lower)
    api.patch(CUP, {"options": {"target": 200}})
    assert list(Game.objects.values()) == before


def test_a_target_from_now_on_leaves_the_rounds_that_have_begun(api, games):
    before = list(Game.objects.values())
    assert effects(api.post(CUP + "dry-run/", TO_300 | {"keep_played_targets": True})) == []
    api.patch(CUP, TO_300 | {"keep_played_targets": True})
    assert list(Game.objects.values()) == before
    builders.play_round(Round.objects.get())
    builders.next_round(games[0].tournament)
    assert [round.game_rules.target for round in Round.objects.all()] == [200, 300]


def test_a_published_round_that_has_not_begun_takes_the_new_target(api):
    builders.first_game()
    api.patch(CUP, TO_300 | {"keep_played_targets": True})
    assert Round.objects.get().game_rules.target == 300


def test_a_new_ranking_shows_the_teams_that_move(api, games):
    # T1 has 560 points to 205, but T2 will have as many games and the ranking nothing else.
    builders.result(games[3], 0, 200)
    ranks = api.post(CUP + "dry-run/", {"ranking": ["games_won"]}).json()["ranks"]
    assert [(team["name"], team["before"], team["after"]) for team in ranks] == [("T2", 2, 1)]
    assert builders.table_of(games[0].tournament)["T2"]["rank"] == 2


def test_a_best_of_three_shows_the_game_that_is_called_off(api):
    cup = builders.tournament(2, pairs_per_team=1, rotations=3, match_by="games")
    first, second, third = builders.games_of(builders.next_round(cup))
    builders.result(first, 200, 0)
    builders.result(second, 200, 0)
    assert effects(api.post(CUP + "dry-run/", {"stop_when_decided": True})) == [(third.pk, "called_off", [0, 0])]


def test_asking_for_confirmation_leaves_the_games_that_already_count(api):
    game = builders.first_game()
    for _ in range(3):
        builders.hand(game, "home", 70, by=Actor(ActorKind.TABLE, 1))
    api.patch(CUP, {"confirmation": "desk"})
    game.refresh_from_db()
    assert game.state == "official"


def test_rules_that_cannot_score_a_stored_hand_are_refused_with_its_game(api):
    game = builders.first_game(pairs_per_team=1)
    api.post(f"/api/v1/games/{game.pk}/hands/", {"key": "a", "number": 1, "end": "block", "pips": [30, 46]})
    before = stored(game.tournament)
    for answer in (api.post(CUP + "dry-run/", {"rules": "patio"}), api.patch(CUP, {"rules": "patio"})):
        assert (answer.status_code, "table 1" in answer.json()["detail"]) == (409, True)
    assert stored(game.tournament) == before


def test_what_the_rounds_were_built_on_is_refused(api):
    cup = builders.tournament(4, pairs_per_team=1, seed=1)
    for _ in range(2):
        builders.play_round(builders.next_round(cup))
    fixed = {"system": "knockout", "groups": 2, "pairs_per_team": 2, "rotations": 2, "seed": 2, "rounds": 1}
    for name, value in fixed.items():
        answer = api.patch(CUP, {name: value})
        assert (answer.status_code, name in answer.json()) == (409, True)
    builders.next_round(cup)
    assert api.patch(CUP, {"tables": 1}).json()["code"] == "table_in_use"
    assert api.patch(CUP, {"rounds": 3, "tables": 2, "rotations": 1, "playoff": 2, "legs": 2}).status_code == 200


def test_a_draft_fixes_nothing_and_is_not_published_past_the_last_round(api):
    cup = builders.tournament(4, pairs_per_team=1)
    builders.play_round(builders.next_round(cup))
    draft_round(cup.pk, 2, builders.director())
    assert api.patch(CUP, {"rounds": 1}).status_code == 200
    assert api.post(CUP + "rounds/", {"number": 2}).status_code == 409


def test_a_playoff_fixes_its_shape_and_the_table_that_seeded_it(api):
    cup = builders.tournament(4, pairs_per_team=1, rounds=1, playoff=4)
    for game, loser in zip(builders.games_of(builders.next_round(cup)), (50, 100), strict=True):
        builders.result(game, 200 + loser, loser)
    builders.play_round(builders.next_round(cup))
    for name, value in {"rounds": 2, "playoff": 2, "legs": 2}.items():
        assert api.patch(CUP, {name: value}).json()["code"] == "fixed"
    assert api.patch(CUP, {"ranking": ["points_against"]}).json()["code"] == "changes_knockout"
    assert api.patch(CUP, {"ranking": ["points"], "third_place": True}).status_code == 200
    builders.next_round(cup)
    assert "third_place" in api.patch(CUP, {"third_place": False}).json()


def test_a_tie_that_a_team_has_gone_on_from_keeps_its_winner(api):
    cup = builders.tournament(4, system="knockout", pairs_per_team=1, rotations=3)
    for game in builders.games_of(builders.next_round(cup)):
        # Home has more points, away more games.
        builders.result(game, *((200, 0) if game.rotation == 1 else (190, 200)))
    assert api.post(CUP + "dry-run/", {"match_by": "games"}).status_code == 200
    builders.next_round(cup)
    assert api.patch(CUP, {"match_by": "games"}).json()["code"] == "changes_knockout"


@pytest.mark.parametrize(("button", "round_target"), [("from_now_on", 200), ("seen", 300)])
def test_the_page_shows_a_new_target_both_ways_before_it_saves(desk, games, button, round_target):
    before = stored(games[0].tournament)
    preview = send(desk, desk.get(PAGE), target="300")
    assert "Games that are open again: 1" in preview.text
    assert "Save from round 2 on" in preview.text
    assert stored(games[0].tournament) == before
    assert send(desk, preview, press=button).status_code == 302
    round = Round.objects.get()
    assert (round.tournament.options["target"], round.game_rules.target) == (300, round_target)


def test_a_field_changed_under_the_preview_is_shown_first_too(desk, games):
    again = send(desk, send(desk, desk.get(PAGE), target="300"), press="seen", target="100")
    assert "Games that are now over: 1" in again.text
    assert Round.objects.get().game_rules.target == 200


def test_a_target_that_would_unseat_the_playoff_is_offered_from_now_on(desk):
    cup = builders.tournament(2, pairs_per_team=1, playoff=2)
    (game,) = builders.games_of(builders.next_round(cup))
    for _ in range(3):
        builders.hand(game, "home", 70)
    builders.next_round(cup)
    preview = send(desk, desk.get(PAGE), target="300")
    assert "Save for every round" not in preview.text
    send(desk, preview, press="from_now_on")
    assert [round.game_rules.target for round in Round.objects.all()] == [200, 300]
