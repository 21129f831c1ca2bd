"""What a director is shown of a backup before restoring it."""

import gzip

from capicua.backup_files import inspect_backup
from desk.setup.starting_points import STARTING_POINTS
from gameplay.match_results import enter_match_result
from tests import builders
from tests.desk.test_backups import on_sqlite
from tests.files.events import run
from tests.paths import CASES


@on_sqlite
def test_results_on_paper_show_though_they_have_no_hands(settings, tmp_path):
    settings.HOME = tmp_path
    builders.play_round(builders.next_round(builders.tournament(2)))
    run("backup", tmp_path / "copy.sqlite3")
    [cup] = inspect_backup(tmp_path / "copy.sqlite3").tournaments
    assert (cup.rounds, cup.finished_games, cup.hands) == (1, 9, 0)


@on_sqlite
def test_a_result_that_was_phoned_in_and_corrected_shows_its_games_once(settings, tmp_path):
    settings.HOME = tmp_path
    league = builders.tournament(2, **STARTING_POINTS["club_league"].settings)
    match = builders.next_round(league).matches.get()
    for games in (6, 3), (5, 4):
        enter_match_result(league.pk, match.pk, games, builders.director())
    run("backup", tmp_path / "copy.sqlite3")
    assert [each.finished_games for each in inspect_backup(tmp_path / "copy.sqlite3").tournaments] == [9]


def test_a_backup_from_before_results_in_games_shows_its_games(settings, tmp_path):
    settings.HOME = tmp_path
    backup = tmp_path / "old.sqlite3"
    backup.write_bytes(gzip.decompress((CASES / "formats" / "1" / "backup.sqlite3.gz").read_bytes()))
    assert any(each.finished_games for each in inspect_backup(backup).tournaments)
