from collections import Counter

import pytest

from desk.setup.amount_of_play import amount_of_play
from gameplay.models import Game
from scoring.champions import is_played_out
from tests import builders
from tests.desk.setup.forms import send
from tests.scoring.reading import text_of
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def test_a_club_night_is_told_how_long_it_is_and_can_be_shortened(desk):
    builders.tournament(5, venue="Casino", options={"capicua": 30})
    page = text_of(desk, "/desk/cup/")
    # Ten matches of nine games; each team plays four of them.
    assert "Rounds 5 Games for each pair 12 Tables needed 6 In all, 90 games to 200." in page
    form = desk.get("/desk/cup/settings/?length")
    assert 'placeholder="3"' in str(form.context["form"]["rotations"])
    assert send(desk, form, rotations="1", target="100").url == "/desk/cup/"
    assert "Games for each pair 4 Tables needed 6 In all, 30 games to 100." in text_of(desk, "/desk/cup/")
    cup = Tournament.objects.get()
    assert (cup.name, cup.venue, cup.options["capicua"]) == ("Cup", "Casino", 30)


@pytest.mark.parametrize(
    ("teams", "settings"),
    [
        (3, {"system": "double_round_robin"}),
        (5, {"system": "swiss", "rounds": 2, "tables": 1}),
        (5, {"system": "knockout", "third_place": True}),
        (5, {"groups": 2, "playoff": 2}),
    ],
)
def test_what_is_foretold_is_what_is_played(teams, settings):
    cup = builders.tournament(teams, pairs_per_team=1, **settings)
    told = amount_of_play(cup)
    while not is_played_out(cup):
        builders.play_round(builders.next_round(cup))
    games = Game.objects.select_related("match")
    played = Counter(team for game in games for team in (game.match.home_id, game.match.away_id))
    assert (told.rounds, told.games) == (cup.round_set.count(), len(games))
    assert (told.tables, told.sittings) == (max(g.table for g in games), max(g.match.sitting for g in games))
    if told.same_for_all:
        assert set(played.values()) == {told.games_each}
    else:
        assert min(played.values()) < told.games_each >= max(played.values())
