import pytest

from tournaments.names import licence_key


@pytest.mark.parametrize(("typed", "stored"), [("a-1234", "A 1234"), ("1234", "001234"), ("12.345.678", "12345678")])
def test_a_licence_is_the_same_however_it_is_typed(typed, stored):
    assert licence_key(typed) == licence_key(stored) != ""


def test_another_number_or_letter_is_another_licence():
    assert len({licence_key(licence) for licence in ("A1234", "B1234", "A1243", "1234", "12340")}) == 5


@pytest.mark.parametrize("typed", ["", "no", "-", "?", "0", "en trámite"])
def test_what_people_type_for_no_licence_joins_nobody(typed):
    assert licence_key(typed) == ""
