"""Lists as people send them. Every name is made up."""

import json

import pytest

from common.refusals import Refusal
from files.reading import Meaning, Mend, read_list, read_roster
from tests.files.reading.saving import names
from tests.paths import CASES

ANA_AND_EVA = [("Ana Gil / Luis Paz", ["Ana Gil", "Luis Paz"]), ("Eva Mora / Pío Ros", ["Eva Mora", "Pío Ros"])]
SOL = ("Sol", ["Ana Gil", "Luis Paz", "Eva Mora", "Pío Ros"])
MAR = ("Mar", ["Inés Vega", "Hugo Lara", "Olga Ríos", "Iván Cano"])


def cases_in(folder):
    expected = json.loads((CASES / folder / "expected.json").read_bytes())
    return [pytest.param((CASES / folder / name).read_bytes(), case, id=name) for name, case in expected.items()]


def size_of(case):
    return 1 if case.get("partners") else 2 * case["pairs_per_team"]


def doubted(reading):
    return [doubt.row for doubt in reading.doubts]


@pytest.mark.parametrize(("data", "case"), cases_in("lists"))
def test_each_list_gives_its_teams_or_a_refusal_that_names_the_cause(data, case):
    if "teams" in case:
        assert names(read_roster(data, size=size_of(case))) == [(one["name"], one["players"]) for one in case["teams"]]
    else:
        with pytest.raises(Refusal, match=case["refusal_names"]):
            read_roster(data, size=size_of(case))


@pytest.mark.parametrize(("data", "case"), cases_in("more_lists"))
def test_none_of_thirty_more_lists_is_silently_wrong(data, case):
    reading = read_list(data, size=size_of(case))
    expected = [(one.get("name", " / ".join(one["players"][:2])), one["players"]) for one in case["teams"]]
    assert names(reading.teams) == expected
    assert not reading.faults or "refusal" in case["also_right"]


@pytest.mark.parametrize(("data", "case"), [one for one in cases_in("lists") if one.id.endswith(".txt")])
def test_every_line_is_accounted_for_and_reads_the_same_once_it_is_confirmed_or_typed_again(data, case):
    reading = read_list(data, size=size_of(case))
    assert [line.row for line in reading.lines] == [n for n, line in enumerate(data.splitlines(), 1) if line.strip()]
    confirmed = {line.row: Mend(line.meaning) for line in reading.lines}
    typed = {line.row: Mend(line.meaning, line.cells) for line in reading.lines}
    for mends in confirmed, typed:
        again = read_list(data, size=size_of(case), mends=mends)
        assert (names(again.teams), again.doubts) == (names(reading.teams), [])


@pytest.mark.parametrize(
    "note",
    ["✅ ya pagó", "(debe 500)", "- pagado", ", tel. 600 555 101", "809-555-0101", "20€", "[ok]", "C.I. 12.345.678"],
)
def test_a_known_note_is_no_part_of_a_name_however_it_is_set_off(note):
    for text in (
        f"1. Ana Gil y Luis Paz {note}\n2. Eva Mora y Pío Ros",
        f"J1;J2\nAna Gil;Luis Paz {note}\nEva Mora;Pío Ros",
    ):
        reading = read_list(text, size=2)
        assert (names(reading.teams), reading.doubts) == (ANA_AND_EVA, [])


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("1. Ana Gil y Luis Paz (de Elda)\n2. Eva Mora y Pío Ros", 1),
        ("1. Ana Gil y Luis Paz - traen la mesa\n2. Eva Mora y Pío Ros", 1),
        ("1. Ana Gil y Luis Paz\n2. Tere y Sole - baja\n3. Eva Mora y Pío Ros", 2),
        ("1. Ana Gil y Luis Paz\n2. Tere y Sole ❌\n3. Eva Mora y Pío Ros", 2),
        ("1. Ana Gil y ~Leo~ Luis Paz\n2. Eva Mora y Pío Ros", 1),
        ("Ana Gil y Luis Paz\nEva Mora y Pío Ros\n\nSuplentes:\nTere y Sole", 5),
        ("Ana Gil y Luis Paz\nEva Mora y Pío Ros\n\nYo voy con Ximo", 4),
        ("1. Ana Gil y Luis Paz\n2. Tere y Sole\n\n1. Ana Gil y Luis Paz\n2. Eva Mora y Pío Ros\n3.", 2),
        ("J1;J2\nAna Gil;Luis Paz\nEva Mora;Pío Ros\nLista de espera;\nTere;Sole", 5),
        ("J1;J2;Notas\nAna Gil;Luis Paz;\nEva Mora;Pío Ros;no vienen", 3),
        (
            "Hora,J1,J2\n3/1/26 8:02,Pío Ros,Eva Mora\n3/1/26 8:04,Ana Gil,Luis Paz\n3/10/26 18:09,Eva Mora,Pío Ros",
            2,
        ),
        ("Sol;Ana Gil;Luis Paz;Eva Mora;Pío Ros", 1),
    ],
)
def test_the_best_reading_comes_with_a_doubt_about_the_line(text, row):
    reading = read_list(text, size=2)
    assert names(reading.sound_teams()) == ANA_AND_EVA
    assert row in doubted(reading)


@pytest.mark.parametrize(
    "text",
    [
        "📍 Club Naco, Santo Domingo\n\n1. Ana Gil 🤝 Luis Paz\n2. Eva Mora & Pío Ros\n3.\n4.",
        "Pareja 1\nAna Gil\nLuis Paz\n\nPareja 2\nEva Mora\nPío Ros",
        "Ana Gil\nLuis Paz\n\nEva Mora\nPío Ros",
        "Pareja 1: Ana Gil y Luis Paz\nPareja #2 Eva Mora / Pío Ros",
        "Ana Gil\tLuis Paz\nEva Mora\tPío Ros",
        "Pareja;Jugador\n1;Ana Gil\n1;Luis Paz\n2;Eva Mora\n;Pío Ros",
        "Nº;Pareja;Pagado\n1;Ana Gil - Luis Paz;Sí\n2;Eva Mora y Pío Ros;No",
        "Club;Jugador 1;Jugador 2\nNorte;Ana Gil;Luis Paz\nNorte;Eva Mora;Pío Ros",
        "Tu nombre y apellidos,Nombre de tu pareja\nAna Gil,Luis Paz\nEva Mora,Pío Ros",
    ],
)
def test_pairs_are_read_without_a_doubt_in_their_usual_shapes(text):
    reading = read_list(text, size=2)
    assert (names(reading.sound_teams()), reading.doubts) == (ANA_AND_EVA, [])


def test_one_stray_name_shifts_no_pair():
    reading = read_list("Ana Gil / Luis Paz\nTere\nEva Mora / Pío Ros", size=2)
    assert (names(reading.teams), [fault.row for fault in reading.faults]) == (ANA_AND_EVA, [2])


@pytest.mark.parametrize(
    "text",
    [
        "\n".join([SOL[0], *SOL[1], MAR[0], *MAR[1]]),
        "\n".join(f"{name} - {', '.join(players)}" for name, players in (SOL, MAR)),
        "\n".join(f"{name}\n{', '.join(players)}\n" for name, players in (SOL, MAR)),
        "\n".join("\t".join(row) for row in [(SOL[0], MAR[0]), *zip(SOL[1], MAR[1], strict=True)]),
        "*Sol*\nCapitana: Ana Gil\nLuis Paz\nEva Mora\nPío Ros\n~*Luna*~\n- Tere\n- Sole\nMar:\n" + "\n".join(MAR[1]),
        "1. Sol\n1.1 Ana Gil\n1.2 Luis Paz\n1.3 Eva Mora\n1.4 Pío Ros\n2. Mar\nP1: Inés Vega / Hugo Lara\n"
        "P2: Olga Ríos / Iván Cano",
    ],
)
def test_the_size_of_a_team_settles_its_lines(text):
    assert names(read_roster(text, size=4)) == [SOL, MAR]


def test_a_line_that_is_called_a_team_takes_the_players_below_and_left_out_takes_them_along():
    text = "*Sol*\nAna\nLuis\nMar\nEva\nJuan"
    assert names(read_roster(text, size=6, mends={4: Mend(Meaning.TEAM)})) == [
        ("Sol", ["Ana", "Luis"]),
        ("Mar", ["Eva", "Juan"]),
    ]
    mends = {1: Mend(Meaning.LEFT_OUT), 4: Mend(Meaning.TEAM)}
    assert names(read_roster(text, size=6, mends=mends)) == [("Mar", ["Eva", "Juan"])]


@pytest.mark.parametrize(
    "text",
    [
        "Torneo individual\n1. Ana Gil - Club Norte\n2. Luis Paz, Club Norte\n3. Eva Mora\tSur",
        "Ana Gil (Club Norte)\nLuis Paz [Club Norte] pagó\nEva Mora (Sur)",
        "Club Norte\nAna Gil\nLuis Paz\n\n*Sur*\n- Eva Mora",
        "1\tAna Gil\tClub Norte\n2\tLuis Paz\tClub Norte\n3\tEva Mora\tSur",
        "Apellidos;Nombre;Club;Licencia\nGil;Ana;Club Norte;1\nPaz;Luis;Club Norte;2\nMora;Eva;Sur;3",
        "Club;Nombre\nClub Norte;Ana Gil\n;Luis Paz\nSur;Eva Mora",
        "Equipo,Jugador 1,Jugador 2\nClub Norte,Ana Gil,Luis Paz\nSur,Eva Mora,",
    ],
)
def test_individuals_come_with_their_clubs(text):
    reading = read_list(text, size=1)
    assert names(reading.sound_teams()) == [(name, [name]) for name in ("Ana Gil", "Luis Paz", "Eva Mora")]
    assert ([one.club for one in reading.teams], reading.doubts) == (["Club Norte", "Club Norte", "Sur"], [])


def test_a_club_may_enter_more_individuals_than_a_team_has_players():
    assert len(read_roster("Equipo,Jugador\n" + "".join(f"Sol,Ana {n}\n" for n in range(40)), size=1)) == 40


def test_a_surname_before_a_comma_is_no_player_with_a_club():
    assert [one.name for one in read_roster("Gil, Ana\nPaz Ruiz, Luis\nMora, Eva", size=1)] == [
        *("Gil, Ana", "Paz Ruiz, Luis", "Mora, Eva")
    ]


def test_a_team_with_a_name_too_many_raises_one_doubt():
    text = "\n".join(["*Sol*", *SOL[1], "Tere Sanz", "", "*Mar*", *MAR[1]])
    assert doubted(read_list(text, size=4)) == [6]
    assert doubted(read_list(text, size=4, mends={6: Mend(Meaning.RESERVE)})) == []


@pytest.mark.parametrize("name", ["Luis Pagán", "Luis de la Paz Pagán", "Jan Duda", "Luis Pagán Ros"])
def test_a_surname_that_spells_a_note_is_kept_and_marked(name):
    for text, row in (
        (f"1. Eva Mora / Pío Ros\n2. Ana Gil / {name}", 2),
        (f"J1;J2\nEva Mora;Pío Ros\nAna Gil;{name}", 3),
    ):
        reading = read_list(text, size=2)
        assert (names(reading.teams)[1][1], doubted(reading)) == (["Ana Gil", name], [row])


@pytest.mark.parametrize("first", ["Club", "Equipo"])
def test_a_letter_holds_only_within_its_club(first):
    text = f"{first};Letra;Jugador\nNorte;A;Ana\nNorte;;Luis\nNorte;B;Eva\nNorte;;Pío\nSur;;Inés\nSur;;Hugo"
    assert names(read_roster(text, size=2)) == [
        *(("Norte A", ["Ana", "Luis"]), ("Norte B", ["Eva", "Pío"]), ("Sur", ["Inés", "Hugo"]))
    ]
