"""Who is one person, on plain values."""

import random

import pytest

from seasons.register.likeness import look_alike
from seasons.register.matching import Known, match, side_by_side
from seasons.register.people import Appearance


def players(*rows):
    """Each as (event, name, licence, club, has left); their ids count from 1."""
    return [
        Appearance(pk, event, pk, "Team", name, *rest[:2], has_left=bool(rest[2:]))
        for pk, (event, name, *rest) in enumerate(rows, 1)
    ]


def grouped(register):
    return sorted([each.player_id for each in person.appearances] for person in register.people)


@pytest.mark.parametrize(
    ("rows", "people"),
    [
        ([(1, "José Pérez"), (2, "JOSE  PEREZ")], [[1, 2]]),
        ([(1, "José Pérez"), (2, "José Peres")], [[1], [2]]),
        ([(1, "Pepe", "a7"), (2, "José Pérez", "A7"), (3, "Pepe")], [[1, 2, 3]]),
        ([(1, "Ana", "7"), (2, "Ana", "8")], [[1], [2]]),
        ([(1, "Ana"), (2, "Ana", "8")], [[1, 2]]),
        ([(1, "Ana", "-"), (2, "Eva", "-")], [[1], [2]]),
        ([(1, "Ana"), (2, "Ana", "7"), (3, "Ana", "8")], [[1], [2], [3]]),
        ([(1, "Ana"), (1, "Ana")], [[1], [2]]),
        ([(1, "Ana", "7"), (1, "Ana")], [[1], [2]]),
        ([(1, "Ana"), (2, "Ana"), (2, "Ana"), (3, "Ana")], [[1, 4], [2], [3]]),
        ([(1, "Ana", "", "Sur"), (1, "Ana", "", "Este"), (2, "Ana", "", "Este")], [[1], [2, 3]]),
        ([(1, "Ana", "", "Sur"), (2, "Ana", "", "Este")], [[1, 2]]),
        ([(1, "Ana", "", "Sur", "left"), (1, "Ana", "", "Este")], [[1, 2]]),
    ],
)
def test_a_licence_decides_and_else_a_name_that_only_one_person_bears(rows, people):
    assert grouped(match(players(*rows))) == people


def test_a_person_has_the_careful_spelling_and_the_club_that_they_are_in_now():
    rows = (1, "JOSE PEREZ", "", "Norte"), (2, "José Pérez", "7", "Sur"), (2, "jose perez", "", "Este", "left")
    [person] = match(players(*rows)).people
    assert (person.name, person.licence, person.club) == ("José Pérez", "7", "Sur")


def test_a_hidden_event_links_people_and_gives_them_no_details():
    rows = (1, "José", "7", "Sur"), (2, "Pepe"), (3, "Pepe", "7", "Secret"), (3, "Eva")
    [person] = match(players(*rows), hidden={3}).people
    assert ([each.player_id for each in person.appearances], person.club) == ([1, 2], "Sur")


def test_a_member_of_last_year_gains_a_licence_but_never_a_second():
    known = [Known((1,), inherited={"names": ["Ana"]}), Known((2,), inherited={"names": ["Eva"], "licence": "5"})]
    register = match(players((1, "Ana", "7"), (1, "Eva", "8")), known)
    assert [(each.key, each.licence) for each in register.people] == [("1", "7"), ("2", "5"), ("p2", "8")]


def test_a_member_does_not_gain_the_licence_of_a_namesake_in_the_same_event():
    assert grouped(match(players((1, "Ana"), (1, "Ana", "7")), [Known((1,), player_ids=(1,))])) == [[1], [2]]


def test_no_player_is_lost_and_no_person_has_two_licences_or_two_unlicensed_seats_in_an_event():
    chance = random.Random(22)
    for _trial in range(500):
        names, licences, clubs = ["Ana", "Eva", "ANA"], ["", "", "", "1", "2"], ["", "Sur", "Este"]
        rows = sorted((chance.randint(1, 4), *map(chance.choice, (names, licences, clubs))) for _row in range(7))
        register = match(players(*rows))
        assert sorted(pk for person in grouped(register) for pk in person) == list(range(1, 8))
        for person in register.people:
            assert len({each.licence for each in person.appearances} - {""}) <= 1, rows
            assert all(each.licence for each in side_by_side(person.appearances)), rows


@pytest.mark.parametrize(
    "other", ["Yolanda Vásquez Gil", "Llolanda Basques Jil", "Yolanda Vázquez", "Vázquez Gil, Yolanda", "Y. Vázquez"]
)
def test_these_look_like_one_name(other):
    assert look_alike("Yolanda Vázquez Gil", other)


@pytest.mark.parametrize(("one", "other"), [("Ana Gil", "Eva Gil"), ("Ana", "Ana Gil"), ("Mesa 12", "Mesa 13")])
def test_these_do_not(one, other):
    assert not look_alike(one, other)
