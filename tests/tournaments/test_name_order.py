import pytest
from django.utils import translation

from tournaments.names import sort_key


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
