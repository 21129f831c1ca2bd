"""A team that leaves can take all its matches with it. The figures are those of tests/cases/leagues/README.md."""

import pytest

from desk.rounds.publishing import publish_schedule
from desk.teams.entering import add_team
from tests.builders import director, next_round, play_round, table_of, team_entry, tournament
from tests.desk.events import DESK, PAIRS, call, ids, places
from tests.desk.paper import reading as paper
from tests.files import events
from tests.files.test_archive import moves_alike
from tests.paths import CASES
from tests.scoring.reading import html_of, text_of

pytestmark = pytest.mark.django_db
ANNULLED = {"A": 400, "B": 360, "C": 300, "D": 0}
KEPT = {"B": 560, "A": 550, "C": 500, "D": 200}


def dropout(api, **body):
    cup = tournament(0, **PAIRS)
    for name in "ABCD":
        add_team(cup.pk, team_entry(name, 2), director())
    events.import_sheets(cup, (CASES / "leagues" / "dropout-1.csv").read_bytes())
    call(api, "post", f"teams/{ids(cup)[4]}/disqualify/", {"reason": "Went home", **body})
    publish_schedule(cup.pk, director())
    events.import_sheets(cup, (CASES / "leagues" / "dropout-2.csv").read_bytes())
    return cup


def points(cup):
    return {name: row["points"] for name, row in table_of(cup).items()}


def test_annulling_gives_the_title_to_the_one_team_that_met_the_dropout(api, desk):
    cup = dropout(api, annul=True)
    assert (points(cup), places(cup)) == (ANNULLED, [(1, "A"), (2, "B"), (3, "C")])
    assert [row["played"] for row in table_of(cup).values()] == [2, 2, 2, 0]
    assert [row["points"] for row in call(api, "get", "standings/pairs/")] == [400, 360, 300]
    terms = call(api, "get", f"teams/{ids(cup)[1]}/totals/")[0]["terms"]
    assert [(term["kind"], term["value"]) for term in terms] == [("annulled", 0), ("match", 200), ("match", 200)]
    assert "This match is annulled" in text_of(desk, f"/t/cup/matches/{terms[0]['match']}/")
    assert "D (annulled)" in text_of(desk, f"/t/cup/teams/{ids(cup)[1]}/totals/")
    assert "The matches of D are annulled" in text_of(desk, DESK + "hall/standings/")


def test_a_return_undoes_it(api):
    cup = dropout(api, annul=True)
    assert "annul" in call(api, "post", f"teams/{ids(cup)[4]}/return/", {"annul": True}, 400)
    assert call(api, "post", f"teams/{ids(cup)[4]}/return/")["annulled"] is False
    assert points(cup) == KEPT


def test_the_page_shows_the_effect_first_and_can_annul_later(api, desk):
    cup = dropout(api)
    page = f"{DESK}teams/{ids(cup)[4]}/"
    assert paper.rows_of(html_of(desk, page))[:4] == [
        *(["1", "A", "400", "#2 · 550"], ["2", "B", "360", "#1 · 560"]),
        *(["3", "C", "300", "#3 · 500"], ["–", "D", "0", "200"]),
    ]
    assert points(cup) == KEPT
    desk.post(page, {"status": "annulled"})
    assert (points(cup), table_of(cup)["D"]["status"]) == (ANNULLED, "disqualified")
    assert "matches annulled" in text_of(desk, DESK + "log/")


def test_a_withdrawn_team_whose_matches_are_annulled_has_no_place_and_gives_no_tie_break(desk):
    cup = tournament(4, ranking=["match_points", "buchholz"], **PAIRS)
    for _round in range(3):
        play_round(next_round(cup))
    desk.post(f"{DESK}teams/{ids(cup)[1]}/", {"status": "withdrawn", "status-annul": "on"})
    assert places(cup) == [(1, "T2"), (2, "T3"), (3, "T4")]
    assert [(row["match_points"], row["buchholz"]) for row in table_of(cup).values()] == [
        (4, 2),
        (2, 4),
        (0, 6),
        (0, 0),
    ]


def test_an_archive_carries_it(api):
    assert points(moves_alike(dropout(api, annul=True))) == ANNULLED
