import pytest
from django.utils import translation

from tournaments.names import is_named_after, sort_key


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("es", ["Álvarez", "Amador", "de la Cruz", "Delgado", "Munuera", "Muñoz", "Nuria", "Ñato", "Óscar", "Otero"]),
        ("en", ["Łukasz", "Luna", "Muñoz", "Munuera", "Ñato", "Nuria", "Żak", "Zenon"]),
        ("pl", ["Azor", "Ąkol", "Luna", "Łukasz", "Otero", "Óscar", "Szymon", "Śliwa", "Zenon", "Źrebak", "Żak"]),
        ("en", ["Club 2", "club 10", "¡Dale!", "“Eco”", "Faro"]),
    ],
)
def test_names_sort_by_the_readers_alphabet(language, names):
    with translation.override(language):
        backwards = names[::-1]
        assert sorted(backwards, key=sort_key) == names


def test_a_pair_is_named_after_its_players_however_they_are_joined():
    players = ["Ana Pérez", "Luis Gil"]
    names = ["Ana Pérez y Luis Gil", "Ana Pérez & Luis Gil", "Ana Pérez / Luis Gil", "Ana y Luis", "Los Primos"]
    assert [is_named_after(name, players) for name in names] == [True, True, True, False, False]
