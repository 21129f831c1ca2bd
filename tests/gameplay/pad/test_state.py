import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gameplay.clocks import start_clock
from gameplay.models import Game
from gameplay.pad.texts import TEXTS
from gameplay.pad.topics import topic_of
from gameplay.results import ResultEntry, enter_result
from tests import builders
from tests.gameplay.pad.pads import Pad
from tests.paths import ROOT
from tournaments.models import Table
from tournaments.topics import revisions

pytestmark = pytest.mark.django_db


def shown(pad):
    return [(game["round"], game["rotation"]) for game in pad.state()["games"]]


def test_a_pad_holds_three_games_behind_and_six_ahead():
    cup = builders.tournament(6)
    rounds = [builders.next_round(cup) for _round in range(5)]
    assert shown(Pad()) == [(round, rotation) for round in (1, 2) for rotation in (1, 2, 3)]
    builders.play_round(rounds[0])
    builders.play_round(rounds[1])
    assert shown(Pad()) == [(round, rotation) for round in (2, 3, 4) for rotation in (1, 2, 3)]


def test_an_earlier_game_that_is_unfinished_stays_within_reach():
    cup = builders.tournament(4)
    first, second = builders.next_round(cup), builders.next_round(cup)
    for game in builders.games_of(first)[1:]:
        builders.result(game, 200, 0)
    builders.play_round(second)
    assert shown(Pad()) == [(1, 1), (2, 1), (2, 2), (2, 3)]


def test_walkovers_that_the_desk_writes_ahead_of_time_do_not_move_the_pad_on():
    cup = builders.tournament(4)
    builders.next_round(cup)
    for game in builders.games_of(builders.next_round(cup)):
        enter_result(game.pk, ResultEntry(absent="away"), builders.director())
    assert shown(Pad())[:3] == [(1, 1), (1, 2), (1, 3)]
    assert [game["ahead_of_time"] for game in Pad().state()["games"]] == [False] * 3 + [True] * 3


def test_home_pairs_stay_and_away_pairs_move_up_one():
    builders.first_game()
    seats = [
        [[seat and seat["table"] for seat in game["next_seats"]] for game in Pad(n).state()["games"]] for n in (1, 3)
    ]
    assert seats == [[[1, 2], [1, 2], [None, None]], [[3, 1], [3, 1], [None, None]]]


def test_after_a_match_each_pair_is_sent_to_its_table_of_the_next_round():
    cup = builders.tournament(2, system="double_round_robin")
    builders.next_round(cup)
    builders.next_round(cup)
    # Table 1's last game is home pair 1 against away pair 2, and a round begins with each pair at its own number.
    assert Pad().state()["games"][2]["next_seats"] == [
        {"round": 2, "table": 1, "home_pair": 1},
        {"round": 2, "table": 2, "home_pair": 2},
    ]


def test_a_pads_queries_do_not_grow_with_the_hall():
    def queries(teams, slug):
        builders.next_round(builders.tournament(teams, slug=slug))
        pad = Pad(api=f"/api/v1/pads/{Table.objects.get(tournament__slug=slug, number=1).code}/")
        with CaptureQueriesContext(connection) as made:
            assert len(pad.state()["games"]) == 3
        return len(made)

    assert queries(2, "small") == queries(12, "large")


def test_a_change_at_one_table_redraws_that_pad_alone_and_the_clock_all():
    game = builders.first_game(time_limit=40)
    topics = [topic_of(table) for table in Table.objects.all()]

    def redrawn(change):
        before = revisions(topics)
        change()
        after = revisions(topics)
        return [before[topic] != after[topic] for topic in topics]

    assert redrawn(lambda: Pad().hand(game, 1, "home", 34)) == [True, False, False]
    assert redrawn(lambda: Pad().hand(game, 1, "home", 43)) == [True, False, False]
    assert redrawn(lambda: Pad(2).send("call", Game.objects.get(table=2, rotation=1))) == [False, True, False]
    assert redrawn(lambda: start_clock(game.match.round, builders.director())) == [True] * 3


def test_every_sentence_that_a_script_names_is_there():
    scripts = "".join(path.read_text("utf-8") for path in (ROOT / "gameplay/static/gameplay/pad").glob("*.js"))
    named = set(re.findall(r'(?:say|Fault)\("(\w+)"', scripts))
    assert len(named) > 50
    assert named - set(TEXTS) == set()
