import pytest

from desk.files.reading import UnclearColumns, read_roster
from tests.desk.files.reading.saving import TEAMS, names
from tournaments.refusals import FaultyRows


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
        ("*Sol*\nCapitán: Pío\n1. Ana", 2),
    ],
)
def test_a_line_of_doubtful_meaning_is_named(data, row):
    with pytest.raises(FaultyRows, match=f"^Row {row}: "):
        read_roster(data)
