import re

import pytest

from tests.paths import ROOT
from tournaments.desk_words import DeskWords
from tournaments.entrant_words import TeamWords
from tournaments.models import Tournament


def phrases_of(words):
    return {name for name in vars(words) if not name.startswith("_")}


@pytest.mark.parametrize(("pairs", "players", "games", "word"), [(1, 2, 1, "Pair"), (3, 6, 9, "Team")])
def test_the_kind_of_entrant_follows_from_the_pairs_in_a_team(pairs, players, games, word):
    cup = Tournament(pairs_per_team=pairs)
    assert (cup.entrant.size, cup.games_per_match, str(cup.entrant.words.one)) == (players, games, word)


@pytest.mark.parametrize("words", TeamWords.__subclasses__())
def test_no_kind_of_entrant_is_left_to_speak_of_teams(words):
    assert phrases_of(words) == phrases_of(TeamWords)


def test_templates_ask_only_for_what_an_entrant_has():
    """A template shows nothing for a name that it does not find."""
    templates = "".join(path.read_text("utf-8") for path in (ROOT / "templates").rglob("*.html"))
    assert set() < set(re.findall(r"entrant\.words\.(\w+)", templates)) <= phrases_of(TeamWords)
    assert set() < set(re.findall(r"entrant\.desk_words\.(\w+)", templates)) <= phrases_of(DeskWords)
    assert set() < set(re.findall(r"tournament\.entrant\.(\w+)", templates)) <= set(dir(Tournament().entrant))
