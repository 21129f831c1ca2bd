"""Each system from its first round to its final places. In `play_round`, the team that entered first always wins."""

import pytest

from desk.next_round import number_due
from scoring.bracket import bracket_of
from scoring.champions import champions_of, final_places_of, is_played_out
from tests.builders import next_round, play_round, tournament
from tournaments.schedule import planned_rounds

pytestmark = pytest.mark.django_db

PAIRS = {"pairs_per_team": 1}


def written(round):
    return " ".join(f"{m.home.number}-{m.away.number if m.away else 'bye'}" for m in round.matches.all())


def play_out(cup):
    rounds = []
    while number_due(cup):
        assert not is_played_out(cup)
        rounds.append(written(play_round(next_round(cup))))
    return rounds


def places(cup):
    return [(place.place, place.team.name) for place in final_places_of(cup)]


def test_a_knockout_of_six_gives_the_best_two_a_bye_and_shares_the_lower_places():
    cup = tournament(6, system="knockout", **PAIRS)
    assert (planned_rounds(cup), bracket_of(cup)) == (3, None)
    assert play_out(cup) == ["1-bye 4-5 2-bye 3-6", "1-4 2-3", "1-2"]
    assert sorted(places(cup)) == [(1, "T1"), (2, "T2"), (3, "T3"), (3, "T4"), (5, "T5"), (5, "T6")]


def test_two_legs_and_a_third_place():
    cup = tournament(4, system="knockout", legs=2, third_place=True, **PAIRS)
    assert play_out(cup) == ["4-1 3-2", "1-4 2-3", "2-1 4-3", "1-2 3-4"]
    assert places(cup) == [(1, "T1"), (2, "T2"), (3, "T3"), (4, "T4")]
    bracket = bracket_of(cup)
    assert [(stage.name, stage.round_numbers) for stage in bracket.stages] == [
        ("Semi-finals", (1, 2)),
        ("Final", (3, 4)),
    ]
    final = bracket.stages[1].ties[0]
    assert [(line.team.name, line.scores, line.points, line.won) for line in final.lines] == [
        ("T1", (200, 200), 400, True),
        ("T2", (100, 100), 200, False),
    ]
    assert bracket.third_place.winner.name == "T3"


def test_two_groups_are_dealt_by_seed_and_crossed_in_the_playoff():
    cup = tournament(8, groups=2, playoff=4, **PAIRS)
    assert planned_rounds(cup) == 5
    rounds = play_out(cup)
    assert [team.group for team in cup.teams.all()] == [1, 2, 2, 1, 1, 2, 2, 1]
    assert (rounds[0], rounds[3:]) == ("1-8 4-5 2-7 3-6", ["1-3 2-4", "1-2"])
    assert [place for place, _name in places(cup)] == [1, 2, 3, 3, 5, 5, 7, 7]


def test_a_swiss_has_no_champion_until_its_playoff_is_won():
    cup = tournament(6, system="swiss", rounds=3, playoff=2, **PAIRS)
    for _round in range(3):
        play_round(next_round(cup))
    assert champions_of(cup) == []
    assert len(play_out(cup)) == 1
    assert [team.name for team in champions_of(cup)] == ["T1"]
