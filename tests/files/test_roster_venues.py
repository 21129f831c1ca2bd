"""A roster brings each team's venue, day and time. Every name is made up."""

from datetime import time

import pytest
from django.utils import translation

from files.reading import read_list, read_roster
from files.reading.roster_home import Home
from files.rosters import store_roster
from files.writing.downloads import write_file
from tests import builders

HEADER = "Equipo;Jugador;Sede;Día;Hora\n"


def read(day, at, header=HEADER):
    reading = read_list(f"{header}Sol;Ana Gil;Bar Sol;{day};{at}\nSol;Eva Paz;;;\n", size=2)
    return reading.sound_teams()[0].home, len(reading.doubts)


@pytest.mark.parametrize(
    ("day", "at", "weekday", "clock", "doubts"),
    [
        ("Miércoles", "20:30", 3, time(20, 30), 0),
        ("los sábados", "17.30 h", 6, time(17, 30), 0),
        ("vie.", "8:30 p. m.", 5, time(20, 30), 0),
        ("środa", "20h", 3, time(20), 0),
        ("Sunday", "12 am", 7, time(0), 0),
        ("viernes a las 21:00", "", 5, time(21), 0),
        ("-", "20:30:00", None, time(20, 30), 0),
        ("viernes", "8:30", 5, time(8, 30), 1),
        ("viernes", "08:30:00", 5, time(8, 30), 1),
        ("viernes o sábado", "20.5", None, None, 2),
        ("5", "25:00", None, None, 2),
        ("15/1/2027", "17:00-20:00", None, None, 2),
    ],
)
def test_a_day_and_a_time_are_read_or_doubted(day, at, weekday, clock, doubts):
    assert read(day, at) == (Home("Bar Sol", weekday, clock), doubts)


def test_a_day_with_no_venue_beside_it_must_say_that_it_is_of_play():
    assert read("lunes", "20:00", "Equipo;Jugador;Notas;Día;Hora\n")[0] == Home()
    assert read("lunes", "20:00", "Equipo;Jugador;Notas;Día de juego;Hora de juego\n")[0] == Home("", 1, time(20))


def test_a_second_venue_for_one_team_is_doubted():
    reading = read_list(HEADER + "Sol;Ana Gil;Bar Sol;;\nSol;Eva Paz;Casino;;\n", size=2)
    assert (reading.teams[0].home.venue, [doubt.row for doubt in reading.doubts]) == ("Bar Sol", [3])


def test_a_list_of_venues_alone_completes_the_teams_and_comes_back_from_an_export(db):
    cup = builders.tournament(2, pairs_per_team=1)
    venues = "Equipo,Local de juego,Día y hora\nT1,Bar El Cruce,sábado 17:30\nT2,Casa Paco,\n"
    assert store_roster(cup.pk, read_roster(venues, size=2), builders.director()).changed == 2
    assert [(team.venue, team.usual_day, team.usual_time, len(team.lineup)) for team in cup.teams.all()] == [
        ("Bar El Cruce", 6, time(17, 30), 2),
        ("Casa Paco", None, None, 2),
    ]
    for language, file in ("en", "teams.csv"), ("es", "tournament.xlsx"), ("pl", "tournament.xlsx"):
        with translation.override(language):
            teams = read_roster(write_file(cup.pk, file), size=2)
        assert [team.home for team in teams] == [Home("Bar El Cruce", 6, time(17, 30)), Home("Casa Paco")]
    assert store_roster(cup.pk, teams, builders.director()).unchanged == 2
