"""With real commits, since nothing is kept inside a transaction."""

import random
from contextlib import suppress

import pytest
from django.db import transaction
from django.utils import timezone

from common.refusals import Refusal
from desk.teams.entering import change_team
from gameplay.confirmation import confirm_game
from gameplay.hands import undo_hand
from gameplay.results import ResultEntry, clear_result, enter_result
from scoring import scoreboard
from scoring.pages import watching
from scoring.scoreboard import scoreboard_of
from tests import builders
from tests.gameplay.pad.pads import Pad
from tests.scoring.events import ids_of, public_addresses
from tournaments.actors import Actor, ActorKind
from tournaments.changes import changing
from tournaments.team_entries import TeamEntry
from tournaments.topics import revisions

pytestmark = pytest.mark.django_db(transaction=True)
TABLE = Actor(ActorKind.TABLE, 1)


@pytest.fixture(autouse=True)
def _never_recent(monkeypatch):
    monkeypatch.setattr(scoreboard, "RECENT_SECONDS", 0)


def test_after_any_changes_a_kept_page_is_a_fresh_one_and_its_topic_has_told(client):
    chance, desk = random.Random(5), builders.director()
    best_of_three = {"pairs_per_team": 1, "rotations": 3, "match_by": "games", "stop_when_decided": True}
    cup = builders.tournament(4, confirmation="desk", **best_of_three)
    games = builders.games_of(builders.next_round(cup))
    changes = [
        lambda game: builders.hand(game, chance.choice(["home", "away"]), chance.randint(60, 110), by=TABLE),
        lambda game: builders.hand(game, "home", 100),
        lambda game: builders.result(game, 200, chance.randint(0, 199), by=chance.choice([TABLE, desk])),
        lambda game: builders.result(game, chance.randint(0, 199), 200),
        lambda game: confirm_game(game.pk, desk),
        lambda game: undo_hand(game.pk, game.hands.current().count(), desk, "A slip"),
        lambda game: clear_result(game.pk, desk),
    ]
    board = scoreboard_of(cup)
    topics = {f"/t/cup/teams/{team}/": watching.one_team(board, team) for team in ids_of(cup)[:2]}
    topics |= {f"/t/cup/{page}/": watching.official_results(board) for page in ("pairs", "crosstable")}
    topics |= {f"/t/cup/{page}": watching.any_change(board) for page in ("", "rounds/1/")}
    shown = {}
    for step in range(24):
        if step == 18:
            change_team(cup.pk, ids_of(cup)[0], TeamEntry("Renamed"), desk)
        with suppress(Refusal):
            chance.choice(changes)(chance.choice(games))
        told = revisions(list(topics.values()))
        for page, topic in topics.items():
            kept = client.get(page).text
            with transaction.atomic():
                assert kept == client.get(page).text, (step, page)
            assert shown.setdefault((page, told[topic]), kept) == kept, (step, page)


def test_a_hand_concerns_only_its_own_teams_and_needs_no_new_ranking(client):
    cup = builders.tournament(4, pairs_per_team=1)
    game, other = builders.games_of(builders.next_round(cup))
    topics = [watching.one_team(scoreboard_of(cup), each.match.home_id) for each in (game, other)]
    topics.append(watching.official_results(scoreboard_of(cup)))
    for _hand in range(2):
        before = revisions(topics)
        builders.hand(game, "home", 30)
    assert [revision != before[topic] for topic, revision in revisions(topics).items()] == [True, False, False]


def test_a_teams_page_is_told_when_another_match_makes_it_champion():
    cup = builders.tournament(4, system="knockout", pairs_per_team=1)
    won, missed = builders.games_of(builders.next_round(cup))
    builders.result(won, 200, 190)
    topic = watching.one_team(scoreboard_of(cup), won.match.home_id)
    before = revisions([topic])
    enter_result(missed.pk, ResultEntry(absent="both"), builders.director())
    assert revisions([topic]) != before


def test_a_hand_from_a_pad_is_followed_without_reading_everything_again():
    game = builders.first_game()
    programme = scoreboard_of(game.tournament).programme

    assert Pad().hand(game, 1, "home", 30).status_code == 201
    board = scoreboard_of(game.tournament)
    assert board.programme is programme
    assert board.games[game.match_id][0].home_points == 30


def test_a_scoreboard_that_nobody_looks_at_is_let_go(monkeypatch):
    cup, other = builders.tournament(2), builders.tournament(2, slug="other")
    kept = scoreboard_of(cup)
    scoreboard_of(other)
    assert scoreboard_of(cup) is kept

    monkeypatch.setattr(scoreboard, "UNSEEN_SECONDS", 0)
    scoreboard_of(other)
    assert scoreboard_of(cup) is not kept


def test_a_page_that_was_seen_costs_two_queries(client, django_assert_num_queries):
    cup = builders.tournament(4)
    builders.next_round(cup)
    for page in public_addresses(cup)[0]:
        if "/games/" not in page and "/rules/" not in page:
            client.get(page)
            with django_assert_num_queries(2):
                client.get(page)


def test_what_was_rolled_back_is_not_kept():
    game = builders.first_game(pairs_per_team=1)
    with transaction.atomic():
        builders.result(game, 200, 10)
        assert builders.table_of(game.tournament)["T1"]["points"] == 200
        transaction.set_rollback(True)
    builders.result(game, 10, 200)
    assert builders.table_of(game.tournament)["T1"]["points"] == 10


def test_a_change_that_is_not_in_the_log_is_seen_too():
    cup = builders.tournament(2)
    assert scoreboard_of(cup).programme.rounds == {}
    with changing(cup.pk):
        cup.round_set.create(number=1, published_at=timezone.now())
    assert list(scoreboard_of(cup).programme.rounds) == [1]
