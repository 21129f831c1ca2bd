"""Tells a roster's columns by their headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from files.reading.cells import Row, whole_number, words
from files.reading.faults import Fault, excerpt
from files.reading.names import as_many_as_may_be, several
from files.reading.roster_columns import OF_PLAYERS, Column, contradiction, ordinal, places
from files.reading.roster_guess import are_full_names, column_of
from files.reading.roster_home import home_columns
from files.reading.vocabulary import CAMEL_HUMP, HEADING_WORDS, IN_BRACKETS, RESERVES, meanings

PLURALS = "players members participants jugadores jugadoras integrantes miembros participantes componentes titulares "
PLURALS += "atletas deportistas zawodnicy gracze sklad"
WORDS = (
    HEADING_WORDS
    | {word: "reserve" for word in RESERVES if len(word) > 3}
    | meanings(
        players=PLURALS,
        player="j jug partner companero companera titular",
        name="name names nombre nombres nazwa",
        first="first given imie imiona firstname forename pila",
        surname="surname surnames last lastname family apellido apellidos nazwisko",
        full="full fullname completo",
        licence="licence license licencia lic licencja licencji ficha carnet",
        club="club clubs klub klubu pena asociacion entidad",
        country="country pais seleccion kraj",
        tags="tag tags etiqueta etiquetas category categoria categorias kategoria tagi",
        order="order position orden posicion kolejnosc pozycja",
        captain="captain capitan capitana kapitan",
        letter="letter letra litera",
        filler="paterno materno tu su sus tus your what is cual es como se llama opcional optional twoje twoj",
    )
    | {
        "teamname": "team",
        "playername": "player",
        "tercer": "3",
        "cuarto": "4",
        "primer": "1",
        "primero": "1",
        "segundo": "2",
    }
)
# “name”, “country”, “letter” and “captain” take their meaning from the other columns.
MEANINGS = {
    frozenset(spelling.split()): meaning
    for spelling, meaning in meanings(
        team="team team-name",
        player="player player-name full-name full-name-player name-surname first-surname first-surname-name "
        "name-surname-player first-surname-player pair-player player-team full-player",
        players="players players-name players-team",
        first_name="first first-name first-name-player first-player",
        surname="surname surname-player surname-pair",
        reserve="reserve reserve-player reserve-players reserve-name reserve-name-surname reserve-full-name",
        pair="pair pair-name pair-name-surname pair-full-name",
        order="order order-player",
        licence="licence licence-player licence-reserve licence-captain licence-pair",
        club="club club-name",
        tags="tags tags-player",
        team_tags="tags-team",
        name="name",
        country="country",
        letter="letter letter-team",
        captain="captain captain-name captain-team captain-name-team captain-name-surname captain-full-name",
    ).items()
}
NEVER_NUMBERED = frozenset({"team", "club", "country", "order", "captain", "team_tags"})
ENGLISH_SURNAME = re.compile(r"(last|family)[ _-]?names?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Heading:
    meaning: str = ""
    numbers: tuple[int, ...] = ()
    mentions_players: bool = False


@lru_cache(maxsize=256)
def heading_of(cell: str) -> Heading:
    if not cell or len(cell) > 80:
        return Heading()
    spelled = words(ENGLISH_SURNAME.sub(" surname ", CAMEL_HUMP.sub(" ", IN_BRACKETS.sub("", cell))))
    if len(spelled) > 1 and len(spelled[-1]) == 1 and spelled[-1].isalpha():
        # “Player B” is the second, and “Team E” is a team's name.
        spelled[-1] = str(ord(spelled[-1]) - ord("a") + 1)
    meant = [WORDS.get(word, word) for word in spelled]
    numbers = tuple(int(word) for word in meant if word.isdecimal())
    if "pair" in meant and "player" in meant[: meant.index("pair")]:
        numbers = numbers[::-1]
    concepts = frozenset(word for word in meant if not word.isdecimal()) - {"filler"}
    meaning = MEANINGS.get(concepts, "")
    if numbers and meaning in NEVER_NUMBERED:
        return Heading()
    if numbers and meaning == "pair":
        meaning = "players"
    return Heading(meaning, numbers, bool(concepts & {"player", "players", "reserve", "surname"}))


def header_score(row: Row) -> int:
    """Counts the different things that a row's cells name as headings; numbered players count as two at most."""
    headings = {heading for cell in row.cells if (heading := heading_of(cell)).meaning}
    plain = {heading.meaning for heading in headings if not heading.numbers}
    return len(plain) + min(2, sum(bool(heading.numbers) for heading in headings))


def columns_under(header: Row, body: Sequence[Row], width: int, size: int | None) -> tuple[list[Column], Fault | None]:
    """Returns the likeliest columns, and the doubt about them if there is one."""
    headings = [heading_of(header.at(index)) for index in range(width)]
    cells = [column_of(body, index) for index in range(width)]
    meant = _settled(_with_unnumbered_players(headings, cells, size), cells, size)
    columns = [Column(meaning) if meaning in set(Column) else Column.IGNORED for meaning in meant]
    for index, kind in home_columns(header, cells).items() if size != 1 else ():
        columns[index] = kind if columns[index] is Column.IGNORED else columns[index]
    _settle_plurals(columns, header, headings, body, size)
    named = {cell for index in places(columns, *OF_PLAYERS) for cell in cells[index]}
    teams = {cell for index in places(columns, Column.TEAM) for cell in cells[index]}
    for index in places(columns, Column.IGNORED):
        if not any(character.isalpha() for cell in cells[index][:20] for character in cell):
            continue
        lacks_teams = not teams and not (size in (1, 2) and contradiction(columns, size) is None)
        needed = lacks_teams or (not named and (len(teams) < len(body) or are_full_names(cells[index])))
        maybe_players = headings[index].mentions_players or meant[index] == "captain" or not header.at(index)
        if needed or (maybe_players and are_full_names(cells[index]) and not named.issuperset(cells[index])):
            is_full = meant[index] == "captain" and len(places(columns, Column.PLAYER)) == size
            columns[index] = Column.IGNORED if is_full else Column.TEAM if lacks_teams else Column.PLAYER
            doubt = _("It is not clear what column %(number)d holds, which starts with “%(value)s”.")
            return columns, Fault(header.number, doubt % {"number": index + 1, "value": excerpt(cells[index][0])})
    if "name" in meant or {Column.PLAYER, Column.FIRST_NAME} <= set(columns):
        return columns, Fault(header.number, _("More than one column could hold the players’ names."))
    return columns, None


def _with_unnumbered_players(headings: list[Heading], cells: list[list[str]], size: int | None) -> list[str]:
    """Finds the captain who stands before “Player 2”, and the partner who stands under “Pair”."""
    meant = [heading.meaning for heading in headings]
    people = [at for at, meaning in enumerate(meant) if meaning in ("player", "name", "first_name")]
    numbers = [heading.numbers for heading in headings if heading.meaning == "player"]
    starts_at_two, is_one_short = min(numbers, default=()) == (2,), bool(numbers) and len(numbers) + 1 == size
    if "captain" in meant and (starts_at_two or is_one_short):
        at = meant.index("captain")
        if not {cell for other in people for cell in cells[other]}.issuperset(cells[at]):
            meant[at] = "player"
    elif "name" in meant and (starts_at_two or (is_one_short and (size == 2 or "team" in meant))):
        if starts_at_two or are_full_names(cells[meant.index("name")], 1):
            meant[meant.index("name")] = "player"
    elif "pair" in meant and len(people) == 1 and (size == 2 or "team" not in meant):
        partners = set(cells[at := meant.index("pair")])
        if 4 * len(partners) > 3 * len(set(cells[people[0]])) and all(ordinal(cell) is None for cell in partners):
            meant[at] = meant[people[0]]
    return meant


def _settled(meant: list[str], cells: list[list[str]], size: int | None) -> list[str]:
    """Gives each heading that can mean two things the meaning that the others leave to it."""
    for index, column in enumerate(cells):
        counts = bool(column) and all(whole_number(cell) is not None for cell in column)
        is_spare = meant[index] == "team" and (meant.count("team") > 1 or {"name", "player"} <= set(meant))
        is_spare |= meant[index] == "player" and sum(meaning in OF_PLAYERS | {"name"} for meaning in meant) > 1
        if counts and (is_spare or meant[index] == "players"):
            meant[index] = ""
    if "surname" in meant and "first_name" not in meant:
        meant = ["first_name" if meaning == "name" else meaning for meaning in meant]
    elif not {"player", "players", "first_name"} & set(meant):
        meant = ["player" if meaning == "name" else meaning for meaning in meant]
    if "letter" in meant and size != 1 and len(named := [one for one in meant if one in ("team", "club")]) == 1:
        # “Norte” and “B” name a team together, whatever the first is headed.
        meant[meant.index(named[0])], meant[meant.index("letter")] = "club", "team"
    for stand_in in _stand_ins(meant, cells, size):
        if "team" not in meant and stand_in in meant:
            meant[meant.index(stand_in)] = "team"
    if size in (1, 2) and "country" in meant and not {"club", "team"} & set(meant):
        meant[meant.index("country")] = "club"
    if "pair" in meant and not OF_PLAYERS & set(meant) and are_full_names(cells[meant.index("pair")]):
        meant[meant.index("pair")] = "players"
    return meant


def _stand_ins(meant: list[str], cells: list[list[str]], size: int | None) -> list[str]:
    """Returns the headings that may name the team where none says “Team”. Pairs and players need no such name."""
    pairs = cells[meant.index("pair")] if "pair" in meant else []
    has_players = bool(OF_PLAYERS & set(meant))
    are_numbers = has_players and 2 * sum(ordinal(cell) is not None for cell in pairs) > len(pairs)
    are_names = (
        not has_players and size == 2 and 2 * sum(len(as_many_as_may_be(cell)) == 2 for cell in pairs) > len(pairs)
    )
    seats = meant.count("player") + meant.count("first_name") + 2 * meant.count("players")
    needs_none = size == 1 or (size == 2 and (seats == 2 or are_names))
    return ["name", *([] if needs_none else ["club", "country"]), *([] if are_numbers or are_names else ["pair"])]


def _settle_plurals(
    columns: list[Column], header: Row, headings: list[Heading], body: Sequence[Row], size: int | None
) -> None:
    """“Players” may head a column of single names, of lists, or the first of several columns."""
    for index in places(columns, Column.PLAYERS):
        following = index + 1
        while following < len(columns) and not header.at(following) and are_full_names(column_of(body, following), 1):
            columns[following] = Column.PLAYER
            following += 1
        cells = [row.cells[index] for row in body if row.at(index)]
        teams = {row.at(team) for team in places(columns, Column.TEAM) for row in body} - {""}
        # Where a team has many rows, a comma parts a surname from a first name.
        commas = len(cells) <= len(teams)
        lists = sum(len(several(cell, commas=commas) if teams else as_many_as_may_be(cell)) > 1 for cell in cells)
        if not headings[index].numbers and (2 * lists < len(cells) or (size == 1 and not teams)):
            columns[index] = Column.PLAYER
