"""What a director is shown of a backup before restoring it."""

from capicua.backup_files import inspect_backup
from tests import builders
from tests.desk.test_backups import on_sqlite
from tests.files.events import run


@on_sqlite
def test_results_on_paper_show_though_they_have_no_hands(settings, tmp_path):
    settings.HOME = tmp_path
    builders.play_round(builders.next_round(builders.tournament(2)))
    run("backup", tmp_path / "copy.sqlite3")
    [cup] = inspect_backup(tmp_path / "copy.sqlite3").tournaments
    assert (cup.rounds, cup.finished_games, cup.hands) == (1, 9, 0)
