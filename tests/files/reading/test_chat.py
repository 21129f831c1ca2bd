import pytest

from common.refusals import FaultyRows
from files.reading import Meaning, UnclearColumns, read_list, read_roster
from tests.files.reading.club_night import CLUB_NIGHT, CLUB_NIGHT_TEAMS
from tests.files.reading.saving import TEAMS, names


def talk_in(chat, size=None):
    return [line.source for line in read_list(chat, size=size).lines if line.meaning is Meaning.NOTE]


def listed(team, player, between="\n"):
    return between.join(
        team.format(name=name, n=number)
        + "\n"
        + "".join(player.format(name=one, n=place) + "\n" for place, one in enumerate(players, 1))
        for number, (name, players) in enumerate(TEAMS, 1)
    )


@pytest.mark.parametrize(
    "data",
    [
        listed("*{name}*", "{n}. {name}", ""),
        listed("**{name}**", "{name}"),
        listed("{name}", "{n}) {name}", ""),
        listed("{name}", "{n}.\t{name}"),
        listed("{name}", "{n} {name}"),
        listed("{name}:", "- {name}"),
        listed("{name}", "• {name}"),
        listed("{name}", "{name}"),
        listed("{n}. {name}", "- {name}", ""),
        listed("{n}. {name}", "{name}"),
        listed("Equipo {n}: {name}", "Jugador {n}: {name}"),
        listed("[12/3/26, 10:15:0{n}] Pepe: {name}", "{n}.- {name}", ""),
        listed("12/3/26, 10:1{n} - Pepe: *{name}*", "{n}\ufe0f\u20e3 {name}", ""),
        "*Torneo de Otoño*\n\nHola a todos, estos somos\n\n" + listed("*{name}*", "{n}. {name}") + "\n¡Gracias!",
        "Equipos\n\n" + listed("{name}", "{name}"),
        "\n".join(f"{name}: {', '.join(players)}" for name, players in TEAMS),
        listed("*{name}*", "{n}. {name}").replace("\n", "\r").encode("mac_roman"),
    ],
    ids=lambda data: repr(data[:40]),
)
def test_a_pasted_list_gives_its_teams(data):
    assert names(read_roster(data)) == TEAMS


def test_a_list_may_name_pairs_reserves_and_the_club():
    (team,) = read_roster(
        "Sol\nClub: Casino\nSuplente: Pío\nPareja 1: Ana y Luis\nPareja 2: José Ortega y Gasset / Eva"
    )
    assert [player.name for player in team.players] == ["Ana", "Luis", "José Ortega y Gasset", "Eva", "Pío"]
    assert (team.club, team.players[-1].reserve) == ("Casino", True)


def test_commas_in_listed_names_do_not_make_a_table():
    assert names(read_roster("*Sol*\n1. Gil, Ana\n2. Paz, Luis")) == [("Sol", ["Gil, Ana", "Paz, Luis"])]


def test_a_list_of_pairs_is_a_pairs_event():
    assert names(read_roster("Parejas\n1. Ana y Luis\n2. Eva / Juan")) == [
        ("Ana / Luis", ["Ana", "Luis"]),
        ("Eva / Juan", ["Eva", "Juan"]),
    ]


def test_each_captain_may_write_in_a_way_of_their_own():
    assert names(read_roster(CLUB_NIGHT)) == CLUB_NIGHT_TEAMS
    assert talk_in(CLUB_NIGHT) == [CLUB_NIGHT.splitlines()[0], "Empezamos a las 8 en punto, no lleguen tarde 🙏"]


def test_pairs_are_read_however_they_are_joined_and_named():
    chat = (
        "Buenas mi gente\n\n1. Juan y Pedro ✅\n2. Fefa y Ana Mejía\n3- Los Primos: Nando, El Flaco\n"
        "4. Kelvin con Manolo\n\nTraigan hielo\nNos vemos el sábado"
    )
    assert names(read_roster(chat)) == [
        ("Juan / Pedro", ["Juan", "Pedro"]),
        ("Fefa / Ana Mejía", ["Fefa", "Ana Mejía"]),
        ("Los Primos", ["Nando", "El Flaco"]),
        ("Kelvin / Manolo", ["Kelvin", "Manolo"]),
    ]
    assert talk_in(chat) == ["Buenas mi gente", "Traigan hielo", "Nos vemos el sábado"]


@pytest.mark.parametrize(("pairs", "teams"), [(3, 1), (4, 1), (5, 5)])
def test_a_heading_over_many_pairs_is_no_team(pairs, teams):
    assert len(read_roster("*El Patio*\n" + "".join(f"- Ana {n} y Luis {n}\n" for n in range(pairs)))) == teams


@pytest.mark.parametrize(
    ("lines", "players"),
    [
        ("José Ortega y Gasset\nEva", ["José Ortega y Gasset", "Eva"]),
        ("José Ortega y Gasset", ["José Ortega y Gasset"]),
        ("Ana y Luis\nFefa y Eva Gil", ["Ana", "Luis", "Fefa", "Eva Gil"]),
        ("Ana, Luis, Eva y Juan", ["Ana", "Luis", "Eva", "Juan"]),
        ("ana gil\n\nluis paz", ["ana gil", "luis paz"]),
        ("\nAna gil\nLuis paz", ["Ana gil", "Luis paz"]),
    ],
)
def test_a_teams_other_lines_tell_a_pair_from_one_name(lines, players):
    assert names(read_roster(f"*Sol*\n{lines}")) == [("Sol", players)]


def test_a_bare_list_is_of_teams_only_when_the_director_says_so():
    with pytest.raises(UnclearColumns) as unclear:
        read_roster("1. Sol\n2. Mar")
    assert names(read_roster("1. Sol\n2. Mar", unclear.value.guess)) == [("Sol", []), ("Mar", [])]


@pytest.mark.parametrize(
    ("data", "row"),
    [
        ("*Sol*\n1. Ana\nLuis\n3. Eva", 3),
        ("*Sol*\n1. Ana\n2. Luis\n\n1. Eva\n2. Juan", 5),
        ("*Sol*\n1. Ana\n\n*sol*\n1. Eva", 4),
        ("*Sol*\n1. Ana\n\nLuis Paz", 4),
        ("*Sol*\nCapitán: Pío\n1. Ana", 2),
    ],
)
def test_a_line_of_doubtful_meaning_is_named(data, row):
    reading = read_list(data)
    assert row in [doubt.row for doubt in (*reading.doubts, *reading.faults)]


FOUR_PAIRS = ["Juan Pérez y Pedro", "Luis con Ramón Díaz", "Chelo - Papo", "Las Fieras: María / Ana"]
NUMBERED_PAIRS = [f"{number}. {pair}" for number, pair in enumerate(FOUR_PAIRS, 1)]


@pytest.mark.parametrize(
    ("above", "pairs", "below"),
    [
        ([], FOUR_PAIRS, []),
        (["Anotados"], [f"- {pair}" for pair in FOUR_PAIRS], []),
        (["Parejas pa' el sábado 🔥"], FOUR_PAIRS, ["Traigan hielo"]),
        (["Buenas noches y bienvenidos"], NUMBERED_PAIRS, ["lleven hielo"]),
        ([], [*NUMBERED_PAIRS[:3], FOUR_PAIRS[3]], ["Traigan hielo y vasos"]),
    ],
)
def test_in_a_pairs_event_each_line_is_a_pair_whatever_is_said_around_them(above, pairs, below):
    chat = "\n".join([*above, *pairs, *below])
    assert names(read_roster(chat, size=2)) == [
        ("Juan Pérez / Pedro", ["Juan Pérez", "Pedro"]),
        ("Luis / Ramón Díaz", ["Luis", "Ramón Díaz"]),
        ("Chelo / Papo", ["Chelo", "Papo"]),
        ("Las Fieras", ["María", "Ana"]),
    ]
    assert talk_in(chat, size=2) == above + below


@pytest.mark.parametrize(("pairs", "line"), [(NUMBERED_PAIRS, "5. Kelvin"), (FOUR_PAIRS, "Kelvin")])
def test_in_a_pairs_event_a_player_with_no_partner_is_named(pairs, line):
    with pytest.raises(FaultyRows, match=f"^Row 5: “{line}” is not two players"):
        read_roster("\n".join([*pairs, line]), size=2)


@pytest.mark.parametrize(
    "chat", ["*Sol*\nAna y Luis\n\n*Mar*\nEva y Juan", "Sol:\n1. Ana\n2. Luis\nMar:\n1. Eva\n2. Juan"]
)
def test_in_a_pairs_event_a_name_may_still_stand_above_its_pair(chat):
    assert names(read_roster(chat, size=2)) == [("Sol", ["Ana", "Luis"]), ("Mar", ["Eva", "Juan"])]


@pytest.mark.parametrize("pairs", [FOUR_PAIRS, NUMBERED_PAIRS])
@pytest.mark.parametrize("title", ["Torneo de parejas 25/12", "Copa Navidad - Club Naco", "Torneo de Damas y Reyes"])
def test_in_a_pairs_event_a_title_and_a_farewell_with_two_halves_are_no_pairs(title, pairs):
    chat = "\n".join([title, "", *pairs, "", "Gracias y Feliz Navidad!"])
    assert len(read_roster(chat, size=2)) == 4
    assert talk_in(chat, size=2) == [title, "Gracias y Feliz Navidad!"]


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize(
    ("line", "players"),
    [
        ("Los Tigres: Rosa Gil, Beto Paz, Eva Mota", ["Rosa Gil", "Beto Paz", "Eva Mota"]),
        ("Rosa y beto", ["Rosa", "beto"]),
        ("Rosa Gil / el Flaco", ["Rosa Gil", "el Flaco"]),
    ],
)
def test_in_a_pairs_event_a_reserve_or_a_small_letter_does_not_make_a_pair_talk(line, players, place):
    teams = names(read_roster("\n".join([*FOUR_PAIRS[:place], line, *FOUR_PAIRS[place:]]), size=2))
    assert (len(teams), teams[place][1]) == (5, players)


def test_in_a_pairs_event_a_name_with_two_halves_may_stand_above_its_pair():
    chat = "Sal y Pimienta\n- Ana / Luis\n\nLos Tigres\n- Eva / Rosa\n\nLa Salida\n- Juan / Beto"
    assert [name for name, _players in names(read_roster(chat, size=2))] == [
        *("Sal y Pimienta", "Los Tigres", "La Salida")
    ]
