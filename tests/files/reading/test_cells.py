import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from files.reading import as_text, from_text, read_roster
from files.reading.names import key_as_read
from tests.files.reading.saving import names, text


@pytest.mark.parametrize("name", ["=1+1", "-Ana", "+34", "@casa", "'quoted", "'=1+1", "''-x", '="7"', "O'Neill"])
def test_a_name_written_to_a_csv_is_no_formula_and_comes_back_unchanged(name):
    cell = as_text(name)
    assert cell[0] not in "=+-@"
    assert names(read_roster(text([["team", "player"], [cell, cell]]))) == [(name, [name])]


@settings(derandomize=True, deadline=None)
@given(st.text("'=+-@ \t\r\na1") | st.text())
def test_from_text_undoes_as_text(cell):
    assert from_text(as_text(cell)) == cell
    assert not as_text(cell).lstrip().startswith(("=", "+", "-", "@"))


def test_a_licence_kept_as_text_by_a_formula_keeps_its_zeros():
    assert read_roster('team,player,licence\nSol,Ana,="007"')[0].players[0].licence == "007"


def test_a_names_key_ignores_case_and_typography_but_not_accents():
    assert key_as_read(" PEÑA  O’Neill") == key_as_read("Peña O'Neill") != key_as_read("Pena O'Neill")
