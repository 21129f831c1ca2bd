from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from common.refusals import FaultyRows
from desk.models import Upload
from desk.setup.tournaments import change_settings
from files import tasks, uploads
from files.reading import read_sheets
from files.sheets.importing import Stage, store_sheets
from gameplay.models import Game, Hand
from tests import builders
from tests.files.events import import_sheets, revision, run, stale

pytestmark = pytest.mark.django_db

GAMES = "round,home_team,away_team,home_points,away_points\n"
HANDS = "round,home_team,away_team,hand,end,winner,home_pips,away_pips\n"
SWISS = GAMES + "1,T1,T2,200,10\n1,T3,,,\n2,T3,T1,201,50\n2,T2,,,\n3,T2,T3,70,230\n3,T1,,,\n"
PAGE, CALL = "/desk/cup/files/", "/api/v1/tournaments/cup/sheets/"


def pairs(teams=2, **settings):
    return builders.tournament(teams, pairs_per_team=1, **settings)


def faults_of(cup, text):
    before = revision(cup)
    with pytest.raises(FaultyRows) as refused:
        import_sheets(cup, text)
    assert revision(cup) == before
    return refused.value.faults


def rows_of(faults):
    return [int(fault.split()[1].rstrip(":")) for fault in faults]


def points(cup):
    return {name: row["points"] for name, row in builders.table_of(cup).items()}


def test_a_swiss_of_several_rounds_is_paired_as_the_file_says():
    cup = pairs(3, system="swiss", rounds=3, bye="rest")
    assert import_sheets(cup, SWISS).entered == 3
    assert points(cup) == {"T1": 250, "T2": 80, "T3": 431}


def test_a_fault_in_an_early_swiss_round_hides_no_later_fault_and_invents_none():
    cup = pairs(3, system="swiss", rounds=3)
    assert rows_of(faults_of(cup, SWISS.replace("200,10", "20,10").replace("70,230", "230,230"))) == [2, 6]
    assert not cup.round_set.exists()


def test_a_swiss_round_after_an_unfinished_one_is_refused_by_name():
    [fault] = faults_of(pairs(3, system="swiss", rounds=3), SWISS.replace("200,10", ","))
    assert fault.startswith("Row 4: Round 1 is not finished")


def test_every_faulty_row_is_listed_and_none_that_only_follows_one():
    rows = [
        "1,T1,T2,1,domino,home,5,20",
        "1,T1,T2,2,domino,home,x,20",
        "1,T1,T2,3,domino,home,5,20",
        "1,T1,T2,4,block,home,40,10",
        "1,T1,T2,5,domino,home,5,20",
        "1,T1,T2,5,domino,home,5,21",
        "1,T3,Nobody,1,domino,home,5,20",
        "1,T2,T1,1,domino,home,5,20",
    ]
    faults = faults_of(pairs(4), HANDS + "\n".join(rows))
    assert rows_of(faults) == [3, 5, 7, 8, 9]
    assert "no team called “Nobody”" in faults[3]
    assert not Hand.objects.exists()


def test_a_missing_hand_is_named_once():
    rows = "".join(f"1,T1,T2,{number},domino,home,5,20\n" for number in (1, 3, 4))
    assert faults_of(pairs(), HANDS + rows) == ["Row 3: Hand 2 must come before hand 3."]


def test_a_later_file_corrects_and_continues_a_game():
    cup = pairs()
    import_sheets(cup, HANDS + "1,T1,T2,1,domino,home,5,20\n1,T1,T2,2,domino,away,30,1\n")
    again = HANDS + "1,T1,T2,1,domino,home,5,20\n1,T1,T2,2,domino,away,40,1\n1,T1,T2,3,block,,10,14\n"
    replaced = ["Round 1, table 1 (T1 – T2): “Hand 2: 0–31” becomes “Hand 2: 0–41”."]
    assert vars(import_sheets(cup, again)) == {"entered": 1, "corrected": 1, "unchanged": 1, "replaced": replaced}
    assert Game.objects.get().score == (25 + 24, 41)
    assert Hand.objects.count() == 4
    assert stale(cup) == []


def test_the_same_file_twice_changes_nothing():
    cup = pairs(3, system="swiss", rounds=3)
    import_sheets(cup, SWISS)
    before = revision(cup), cup.log.count()
    assert vars(import_sheets(cup, SWISS)) == {"entered": 0, "corrected": 0, "unchanged": 3, "replaced": []}
    assert (revision(cup), cup.log.count()) == before


def test_what_the_desk_imports_needs_no_confirmation():
    import_sheets(cup := pairs(confirmation="opponents"), GAMES + "1,T1,T2,200,10")
    assert points(cup) == {"T1": 200, "T2": 10}
    assert stale(cup) == []


@pytest.mark.parametrize("meanwhile", ["rules", "hand"])
def test_what_changes_while_a_file_is_being_scored_is_taken_into_account(meanwhile):
    game = builders.first_game(pairs_per_team=1)

    def progress(stage, done, total):
        if stage == Stage.SCORING and meanwhile == "rules":
            change_settings(game.tournament.pk, {"options": {"count": "opponents"}}, builders.director())
        elif stage == Stage.SCORING:
            builders.hand(game, "away", 9)

    sheets = read_sheets(HANDS + "1,T1,T2,1,domino,home,5,20")
    with pytest.raises(FaultyRows) if meanwhile == "hand" else nullcontext():
        store_sheets(game.tournament.pk, sheets, builders.director(), progress)
    assert Game.objects.get().score == ((20, 0) if meanwhile == "rules" else (0, 9))


def test_the_page_lists_the_faults_or_says_what_was_stored(desk):
    pairs()

    def send(text):
        return desk.post(PAGE, {"file": SimpleUploadedFile("a.csv", text.encode())}, follow=True).text

    assert "Row 2: The tournament has no team called “&lt;i&gt;”." in send(GAMES + "1,T1,<i>,200,10")
    assert "Rows entered: 1." in send(GAMES + "1,T1,T2,200,10")
    assert all(not upload.data for upload in Upload.objects.all())


def test_the_api_answers_a_small_file_at_once(api):
    pairs()
    refused = api.post(CALL, GAMES + "1,T1,T2,20,10", content_type="text/csv")
    assert (refused.status_code, rows_of(refused.json()["file"])) == (400, [2])
    assert api.post(CALL, GAMES + "1,T1,T2,200,10", content_type="text/csv").json()["entered"] == 1


@pytest.mark.django_db(transaction=True)
def test_a_large_file_waits_for_its_task_which_tells_how_far_it_is(api, desk, monkeypatch):
    cup = pairs(3, system="swiss", rounds=3)
    monkeypatch.setattr(uploads, "SMALL_TEXT_BYTES", 10)
    monkeypatch.setattr(uploads, "REPORT_EVERY_SECONDS", 0)
    accepted = api.post(CALL, SWISS, content_type="text/csv")
    [due] = uploads.imports_due()
    assert (accepted.status_code, accepted.json()["state"]) == (202, "reading")

    seen, report = [], uploads._Reporter.__call__

    def watched(reporter, stage, done, total):
        report(reporter, stage, done, total)
        if stage == Stage.SCORING:
            seen.append(desk.get(f"{PAGE}imports/{due}/").text)

    monkeypatch.setattr(uploads._Reporter, "__call__", watched)
    uploads.run_import(due)
    uploads.run_import(due)
    assert 'value="1" max="3"' in seen[0]
    assert "Storing the games" in seen[-1]
    assert api.get(f"{CALL}{due}/").json()["entered"] == cup.round_set.count() == 3


def test_an_import_that_keeps_dying_is_given_up_and_then_forgotten():
    upload = uploads.keep_upload(pairs(), Upload.Kind.SHEETS, SWISS.encode(), builders.director())
    Upload.objects.update(due_at=timezone.now(), attempts=uploads.MOST_ATTEMPTS)
    uploads.run_import(upload.pk)
    assert "interrupted" in Upload.objects.get().outcome["faults"][0]
    tasks.forget_upload(upload.pk)
    assert Upload.objects.update(touched_at=timezone.now() - timedelta(minutes=61)) == 1
    tasks.forget_upload(upload.pk)
    assert not Upload.objects.exists()


def test_the_api_and_the_command_read_sheets_in_the_encoding_that_is_named(api, tmp_path):
    cup = pairs()
    cup.teams.filter(name="T1").update(name="Заря")
    data = (GAMES + "1,Заря,T2,200,10\n").encode("cp1251")
    assert api.post(CALL + "?encoding=klingon", data, content_type="text/csv").json()["code"] == "unknown_encoding"
    assert api.post(CALL + "?encoding=cp1251", data, content_type="text/csv").json()["entered"] == 1

    (path := tmp_path / "games.csv").write_bytes(data.replace(b",10", b",20"))
    run("import_results", path, "--into", "cup", "--encoding", "cp1251")
    assert points(cup) == {"Заря": 200, "T2": 20}
