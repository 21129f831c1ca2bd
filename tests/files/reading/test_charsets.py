"""All the names here are made up."""

from random import Random

import pytest

from common.refusals import Refusal
from files.reading import read_roster, read_sheets, recoded, spellings
from tests.files.reading.saving import xlsx

SPANISH = (
    "José Ana Ángel María Raúl Luis Jesús Ramón Carmen Pedro",
    "Peña Muñoz Gil Güell Pérez Soto Ibáñez Mota Díaz",
)
PORTUGUESE = ("João Inês Rui António Conceição Paulo Luís", "Silva Gonçalves Araújo Simões Costa Brandão")
FRENCH = ("François Hélène Jean Jérôme Zoé Luc Benoît", "Martin Lefèvre Côté Dubois Ménard Roux")
POLISH = (
    "Łukasz Michał Jan Bożena Ewa Józef Piotr",
    "Wąs Dębski Nowak Śliwa Woźniak Jabłoński Kuć Mazur Żak Sokół",
)
LISTS = [
    *((names, encoding) for names in (SPANISH, PORTUGUESE, FRENCH) for encoding in ("cp1252", "mac_roman", "cp850")),
    *((POLISH, encoding) for encoding in ("cp1250", "iso8859_2", "cp852", "utf-16-le", "utf-32")),
]


def roster(names, encoding):
    rows = (f"Team {at // 6};{name}\r\n" for at, name in enumerate(names))
    return "".join(["team;player\r\n", *rows]).encode(encoding)


def names_in(data):
    return [player.name for team in read_roster(data) for player in team.players]


def code_of(read, *arguments):
    with pytest.raises(Refusal) as refused:
        read(*arguments)
    return refused.value.code


@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize(("parts", "encoding"), LISTS)
def test_a_list_of_six_to_48_names_tells_its_encoding(parts, encoding, case):
    everyone = [case(f"{first} {last}") for first in parts[0].split() for last in parts[1].split()]
    for size in (6, 8, 12, 24, min(48, len(everyone))):
        names = Random(size).sample(everyone, size)
        assert names_in(roster(names, encoding)) == names


@pytest.mark.parametrize("name", ["Eva Peña", "EVA MUÑOZ", "Iñaki Paz", "Mª Paz", "Ana • Gil", "Søren Holm"])
def test_one_accent_in_a_windows_list_is_enough(name):
    names = ["Ana Gil", "Luis Soto", "Pedro Mota", name, "Carmen Cruz", "Juan Luna"]
    assert names_in(roster(names, "cp1252")) == names


def test_windows_punctuation_is_not_taken_for_mac_letters():
    assert names_in(roster(["Ana “Chata” O’Neill – Gil"], "cp1252")) == ["Ana “Chata” O'Neill – Gil"]


def test_a_stray_control_character_does_not_make_a_list_unreadable():
    assert names_in(roster(["José\0 Peña", "María Díaz\x1a"], "cp1252")) == ["José Peña", "María Díaz"]


@pytest.mark.parametrize(("team", "encoding"), [("Peña Unión", "cp850"), ("Orły Łódź", "cp1250"), ("Peña", "utf-8")])
def test_accents_that_come_late_in_a_long_file_are_read(team, encoding):
    rows = f"1,Sol,Mar,200,10,{'x' * 500}\n" * 1_000 + f"2,{team},Mar,200,10,\n"
    sheets = read_sheets(f"round,home_team,away_team,home_points,away_points,notes\n{rows}".encode(encoding))
    assert sheets.rows[-1].home_team == team


def test_utf8_that_was_once_opened_as_windows_text_is_mended():
    misread = ["JosÃ© PeÃ±a", "Ã\x81ngel Gil", "Jan Åšliwa", "Ewa WÄ…s"]
    assert names_in(roster(misread, "utf-8")) == ["José Peña", "Ángel Gil", "Jan Śliwa", "Ewa Wąs"]


def test_names_that_only_look_misread_stay_as_they_are():
    names = ["IRMÃ MARIA", "Ângela “Gê” Sá", "Åsa Ängel", "Ã &amp ﬁ"]
    assert names_in(roster(names, "utf-8")) == names


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Иван Петров", "cp1251"),
        ("ИВАН ПЕТРОВ", "koi8_r"),
        ("Νίκος Βλάχος", "cp1253"),
        ("王 建国", "gbk"),
        ("佐藤 太郎", "shift_jis"),
        ("דוד כהן", "cp1255"),
    ],
)
def test_another_script_is_refused_unless_its_encoding_is_named(name, encoding):
    data = roster([name], encoding)
    assert code_of(read_roster, data) == "unreadable_file"
    assert names_in(recoded(data, encoding)) == [name]


@pytest.mark.parametrize("name", ["klingon", "punycode", "base64", "unicode_escape", "cp1252\0", "\ud800", " "])
def test_a_name_that_is_no_encoding_is_refused(name):
    assert code_of(recoded, b"team;player", name) == "unknown_encoding"


@pytest.mark.parametrize(
    ("saved", "named"), [("cp1252", "utf-8"), ("cp1252", "utf-16"), ("utf-16", "cp1252"), ("utf-8-sig", "cp1252")]
)
def test_an_encoding_that_does_not_fit_the_file_is_refused(saved, named):
    assert code_of(recoded, roster(["Eva Peñas"], saved), named) == "wrong_encoding"


def test_a_workbook_takes_no_encoding_and_offers_none():
    workbook = xlsx(teams=[["team", "player"], ["Sol", "Peña"]])
    assert (code_of(recoded, workbook, "cp850"), spellings(workbook)) == ("wrong_encoding", {})


def test_the_spellings_to_choose_from_show_a_word_that_tells_them_apart():
    offered = spellings(roster(["Michał Król", "Bożena Mazur", "Józef Nowak", "Ewa Wąs"], "cp1250"))
    assert offered["cp1250"] == "Michał, Król, Bożena, Wąs"
    assert offered["iso8859-2"] == "Michał, Król, Bożena, Wšs"
