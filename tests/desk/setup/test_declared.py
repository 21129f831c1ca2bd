"""What is declared of each setting is true, and no setting goes undeclared."""

import pytest

from desk.recounting import count_again
from desk.setup.settings.declared import SETTINGS
from desk.setup.tournaments import change_settings
from files.archive.parts import TOURNAMENT
from gameplay.results import ResultEntry, enter_result
from tests import builders
from tests.gameplay.hall import TABLE, refused
from tournaments.models import Tournament

NO_SETTINGS = {"id", "uuid", "demo", "revision", "created_at", "finished_at", "is_mirror", "links_lead_to"}
FIXED = {"system": "swiss", "groups": 2, "pairs_per_team": 2, "partners": "changing", "rotations": 5, "seed": 1}
FIXED |= {"seeded_start": True}
# Four teams cannot take this one: tests/desk/setup/test_single_match.py tries it.
APART = {"single_match"}
FREE = {
    **{"slug": "copa", "name": "Copa", "venue": "Casino", "time_zone": "Asia/Tokyo", "public": False},
    **{"rules": "quinientos", "options": {"target": 300}, "rounds": 2, "playoff": 2, "legs": 2, "third_place": True},
    **{"clubs_apart": 1, "tables": 40, "cap": True, "stop_when_decided": True, "match_by": "points"},
    **{"sign_up": True, "most_teams": 2, "league": True},
    **{"match_points": [3, 1, 0], "ranking": ["buchholz"], "bye": "win", "walkover_score": [100, 10]},
    **{"time_limit": 5, "hands_after_time": 1, "level_at_time": "draw", "confirmation": "off", "club_best": 3},
}


@pytest.fixture
def cup(db):
    """Its games end in every way that a setting bears on."""
    cup = builders.tournament(4, match_by="games", confirmation="desk", rounds=3, seed=7)
    won, timed, level, walkover, to_confirm, *others = builders.games_of(builders.next_round(cup))
    builders.hand(won, "home", 110)
    builders.hand(won, "home", 110)
    builders.hand(timed, "home", 30, time_up=True)
    builders.hand(level, "home", 30)
    builders.hand(level, "away", 30, time_up=True)
    enter_result(walkover.pk, ResultEntry(absent="away"), builders.director())
    builders.result(to_confirm, 200, 90, by=TABLE)
    # Five games of nine decide the second match.
    for game in others[-5:]:
        builders.result(game, 200, 10)
    return cup


def test_every_column_is_declared_archived_and_tried_here():
    assert {column.name for column in Tournament._meta.fields} - NO_SETTINGS == set(SETTINGS) == {*FIXED, *FREE, *APART}
    assert set(SETTINGS) <= set(TOURNAMENT.keys)


@pytest.mark.parametrize("name", FREE)
def test_no_change_in_mid_event_leaves_a_stale_total(cup, name):
    assert getattr(change_settings(cup.pk, {name: FREE[name]}, builders.director()), name) != getattr(cup, name)
    assert count_again(cup.pk).findings == []


@pytest.mark.parametrize("name", FIXED)
def test_what_a_round_was_built_on_stays(cup, name):
    with refused("fixed"):
        change_settings(cup.pk, {name: FIXED[name]}, builders.director())
