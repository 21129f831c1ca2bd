import pytest

from common.refusals import Refusal
from files.reading import read_roster

WESTERN = ["Peña", "MUÑOZ", "José", "Ángel", "María", "Raúl", "Jesús", "Ramón", "Güell", "Mª Paz", "João", "Inês"]
POLISH = ["Łukasz", "Michał", "Wąs", "Dębski", "Żółć", "Śliwa", "Woźniak", "Jabłoński", "BOŻENA", "Kuć", "Wiśniewska"]


def name_read(header, name, encoding):
    return read_roster(f"{header}\r\nSol;{name}\r\n".encode(encoding))[0].players[0].name


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_one_spanish_name_is_enough_to_tell_the_encoding(encoding):
    assert [name_read("Equipo;Jugador", name, encoding) for name in WESTERN] == WESTERN


@pytest.mark.parametrize("header", ["team;player", "Drużyna;Zawodnik"])
@pytest.mark.parametrize("encoding", ["cp1250", "iso8859_2"])
def test_one_polish_name_is_enough_to_tell_the_encoding(header, encoding):
    assert [name_read(header, name, encoding) for name in POLISH] == POLISH


def test_windows_punctuation_is_not_taken_for_mac_letters():
    assert name_read("team;player", "Ana “Chata” O’Neill – Gil", "cp1252") == "Ana “Chata” O'Neill – Gil"


def test_utf8_that_was_once_opened_as_windows_text_is_mended():
    assert name_read("team;player", "JosÃ© PeÃ±a", "utf-8") == "José Peña"


def test_an_encoding_of_another_script_is_refused_rather_than_garbled():
    with pytest.raises(Refusal, match="CSV UTF-8"):
        name_read("team;player", "Иван Петров", "cp1251")
