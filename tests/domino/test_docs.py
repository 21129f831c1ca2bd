import doctest

import domino
from tests.paths import ROOT

LIBRARY = ROOT / "docs" / "library.md"


def test_the_tour_runs_as_written():
    failed, attempted = doctest.testfile(str(LIBRARY), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 20) == (0, True)


def test_every_public_name_is_documented():
    page = LIBRARY.read_text(encoding="utf-8")
    assert [name for name in domino.__all__ if f"`{name}" not in page and f"={name}" not in page] == []


def test_every_option_and_preset_is_explained_to_directors():
    page = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert [name for name in [*domino.Rules().options(), *domino.PRESETS] if f"`{name}`" not in page] == []
