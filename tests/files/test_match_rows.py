"""A file with a row for each match. A match here has four games."""

import pytest

from common.refusals import FaultyRows
from files.later_changes import log_mark
from files.reading import read_sheets
from files.sheets.importing import store_sheets
from files.writing.downloads import WORKBOOK, write_file
from gameplay.match_results import enter_match_result
from gameplay.models import MatchResult
from tests import builders
from tests.files import events

pytestmark = pytest.mark.django_db

ONE_CELL = "Jornada;Local;Visitante;Resultado\n"


def league():
    return builders.tournament(4, pairs_per_team=2, match_by="games", ranking=["match_points", "points"])


def stored(cup):
    results = MatchResult.objects.current().filter(match__round__tournament=cup)
    return sorted((each.match.home.name, *each.games) for each in results)


def faults(cup, text, **options):
    with pytest.raises(FaultyRows) as refused:
        store_sheets(cup.pk, read_sheets(text), builders.director(), **options)
    return refused.value.faults


@pytest.mark.parametrize(
    "text",
    [
        ONE_CELL + "1;T1;T2;3-1\n1;T3;T4;2 – 2\n",
        "round,home_team,away_team,games\n1,T1,T2,3:1\n1,T3,T4,2-2\n",
        "Jornada;Local;Partidas local;Partidas visitante;Visitante\n1;T1;3;1;T2\n1;T3;2;2;T4\n",
    ],
)
def test_a_row_for_each_match_imports_once(text):
    cup = league()
    assert events.import_sheets(cup, text).entered == events.import_sheets(cup, text).unchanged == 2
    assert stored(cup) == [("T1", 3, 1), ("T3", 2, 2)]


def test_a_date_too_many_games_and_a_second_row_are_faults_and_nothing_is_stored():
    cup = league()
    found = faults(cup, ONE_CELL + "1;T1;T2;03-ene\n1;T3;T4;5-3\n1;T3;T4;3-1\n")
    assert [word in fault for word, fault in zip(("date", "more games", "row 3"), found, strict=True)] == [True] * 3
    assert "whole match" in faults(cup, "round,home,away,rotation,games\n1,T1,T2,1,3-1\n")[0]
    assert not cup.round_set.exists()


def test_a_file_says_what_it_replaces_and_leaves_a_later_change_alone():
    cup, text = league(), ONE_CELL + "1;T1;T2;%s\n1;T3;T4;\n"
    events.import_sheets(cup, text % "3-1")
    assert events.import_sheets(cup, text % "1-3").replaced == ["T1 – T2 (Round 1): 3–1 becomes 1–3."]
    mark = log_mark(cup.pk)
    enter_match_result(cup.pk, MatchResult.objects.last().match_id, (4, 0), builders.director())
    assert "after the file was sent" in faults(cup, text % "1-3", mark=mark)[0]
    games = "round,home,away,rotation,home_pair,away_pair,home_points,away_points\n1,T1,T2,1,1,1,0,200\n"
    assert "cannot end so" in faults(cup, games)[0]
    assert stored(cup) == [("T1", 4, 0)]


def test_exported_games_bring_results_back_and_the_standings_leave_unknown_points_empty():
    cup = league()
    events.import_sheets(cup, ONE_CELL + "1;T1;T2;3-1\n1;T3;T4;2-2\n")
    builders.result(builders.games_of(cup.round_set.get())[0], 200, 120)
    for name, sheet in ("hands.csv", None), (WORKBOOK, "Games"):
        events.import_sheets(copy := events.empty_copy(cup), write_file(cup.pk, name), sheet)
        assert (stored(copy), events.scores(copy)) == (stored(cup), events.scores(cup))
    heading, first = (line.split(",") for line in write_file(cup.pk, "standings.csv").decode().splitlines()[:2])
    row = dict(zip(heading, first, strict=True))
    assert (row["games_won"], row["points"], row["matches_without_points"]) == ("3", "", "1")
