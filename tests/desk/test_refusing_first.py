"""What is over a limit is refused before the long work, which each test makes fail."""

import pytest
from django.utils import timezone

from common.refusals import Refusal
from desk.rounds.publishing import publish_round, publish_schedule
from files.archive import import_archive, write_archive
from files.reading import read_roster
from files.rosters import store_roster
from tests import builders
from tests.files import events
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db

HEADER = "round,home_team,away_team,home_points,away_points\n"


@pytest.fixture
def refusal(monkeypatch):
    def without(work, door, *arguments, **options):
        monkeypatch.setattr(work, lambda *arguments, **options: pytest.fail(f"{work} was reached"))
        with pytest.raises(Refusal) as refused:
            door(*arguments, **options)
        return refused.value

    return without


def test_a_schedule_of_102_rounds_is_refused_before_any_is_paired(refusal):
    cup = builders.tournament(52, pairs_per_team=1, system="double_round_robin")
    assert (
        refusal("desk.rounds.publishing.pair_and_seat", publish_schedule, cup.pk, builders.director()).code == "limit"
    )


def test_a_rounds_target_is_checked_before_it_is_paired(refusal):
    arguments = builders.tournament(2).pk, 1, builders.director()
    assert refusal("desk.rounds.publishing.pair_and_seat", publish_round, *arguments, target=10_001).field == "target"


def test_a_roster_that_would_pass_the_limit_of_teams_enters_none(refusal, monkeypatch):
    cup, teams = builders.tournament(2), read_roster("team,player\nT1,Ana\nUno,Eva\nDos,Luz\n")
    monkeypatch.setattr("tournaments.limits.TEAMS", 3)
    [fault] = refusal("files.rosters.storing.add_team", store_roster, cup.pk, teams, builders.director()).faults
    assert fault.startswith("Row 4")


@pytest.mark.parametrize(
    ("rows", "work"),
    [
        ("1,T1,T2,200,0\n2,T1,T2,200,0\n3,T1,T2,200,0", "score_sheet"),
        ("1,T1,T2,200,0\n\n4,T1,T2,200,0", "score_sheet"),
        ("1,T1,T2,200,0\n\n2,T1,T9,200,0", "changing"),
    ],
    ids=["too many rounds", "a round left out", "an unknown team"],
)
def test_a_large_file_that_cannot_be_stored_never_takes_the_lock(refusal, monkeypatch, rows, work):
    cup = builders.tournament(2, pairs_per_team=1, system="swiss", rounds=2)
    monkeypatch.setattr("files.sheets.importing.LARGE_ROWS", 0)
    [fault] = refusal(f"files.sheets.importing.{work}", events.import_sheets, cup, HEADER + rows).faults
    assert fault.startswith("Row 4")


def test_a_finished_tournament_scores_no_sheets(refusal):
    cup = builders.tournament(2, pairs_per_team=1)
    Tournament.objects.update(finished_at=timezone.now())
    assert (
        refusal("files.sheets.importing.score_sheet", events.import_sheets, cup, HEADER + "1,T1,T2,200,0").code
        == "finished"
    )


def test_an_archive_whose_address_is_taken_is_refused_before_its_rows_are_read(refusal):
    archive = write_archive(builders.tournament(2).pk).encode()
    assert refusal("files.archive.contents.Contents._read", import_archive, archive).code == "slug_taken"
