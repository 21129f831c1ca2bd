"""A roster's columns, told by their headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from files.reading.cells import Row, whole_number, words
from files.reading.faults import excerpt
from files.reading.names import several
from files.reading.roster_columns import OF_PLAYERS, Column, places
from files.reading.roster_guess import are_full_names, column_of
from files.reading.vocabulary import HEADING_WORDS, RESERVES, meanings

PLURALS = "players members participants jugadores jugadoras integrantes miembros participantes componentes titulares "
PLURALS += "zawodnicy gracze sklad"
WORDS = (
    HEADING_WORDS
    | {word: "reserve" for word in RESERVES if len(word) > 3}
    | meanings(
        players=PLURALS,
        player="j partner companero companera titular",
        name="name names nombre nombres nazwa",
        first="first given imie imiona firstname forename pila",
        surname="surname surnames last lastname family apellido apellidos nazwisko",
        full="full fullname completo",
        licence="licence license licencia lic licencja licencji ficha carnet",
        club="club clubs klub klubu",
        country="country pais seleccion kraj",
        tags="tag tags etiqueta etiquetas category categoria categorias kategoria tagi",
        order="order position orden posicion kolejnosc pozycja",
        captain="captain capitan capitana kapitan",
        filler="paterno materno",
    )
    | {"teamname": "team", "playername": "player", "primer": "1", "primero": "1", "segundo": "2"}
)
# “name”, “country” and “captain” take their meaning from the other columns.
MEANINGS = {
    frozenset(spelling.split()): meaning
    for spelling, meaning in meanings(
        team="team team-name",
        player="player player-name full-name full-name-player name-surname first-surname first-surname-name "
        "name-surname-player first-surname-player pair-player player-team",
        players="players players-name players-team",
        first_name="first first-name first-name-player first-player",
        surname="surname surname-player",
        reserve="reserve reserve-player reserve-players reserve-name",
        pair="pair pair-name",
        order="order order-player",
        licence="licence licence-player licence-reserve",
        club="club club-name",
        tags="tags tags-player",
        team_tags="tags-team",
        name="name",
        country="country",
        captain="captain",
    ).items()
}
NEVER_NUMBERED = frozenset({"team", "club", "country", "order", "captain", "team_tags"})
ENGLISH_SURNAME = re.compile(r"(last|family)[ _-]?names?", re.IGNORECASE)
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
IN_BRACKETS = re.compile(r"\([^()]*\)")


@dataclass(frozen=True, slots=True)
class Heading:
    meaning: str = ""
    numbers: tuple[int, ...] = ()
    mentions_players: bool = False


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
    """The different things that a row's cells name as headings; numbered players count as two at most."""
    headings = {heading for cell in row.cells if (heading := heading_of(cell)).meaning}
    plain = {heading.meaning for heading in headings if not heading.numbers}
    return len(plain) + min(2, sum(bool(heading.numbers) for heading in headings))


def columns_under(header: Row, body: Sequence[Row], width: int) -> tuple[list[Column], str | None]:
    """The likeliest columns, and the doubt about them if there is one."""
    headings = [heading_of(header.at(index)) for index in range(width)]
    cells = [column_of(body, index) for index in range(width)]
    meant = _settled([heading.meaning for heading in headings], cells)
    columns = [Column(meaning) if meaning in set(Column) else Column.IGNORED for meaning in meant]
    _settle_plurals(columns, header, headings, body)
    named = {cell for index in places(columns, *OF_PLAYERS) for cell in cells[index]}
    teams = {cell for index in places(columns, Column.TEAM) for cell in cells[index]}
    for index in places(columns, Column.IGNORED):
        if not any(character.isalpha() for cell in cells[index][:20] for character in cell):
            continue
        needed = not teams or (not named and (len(teams) < len(body) or are_full_names(cells[index])))
        maybe_players = headings[index].mentions_players or meant[index] == "captain" or not header.at(index)
        if needed or (maybe_players and are_full_names(cells[index]) and not named.issuperset(cells[index])):
            columns[index] = Column.PLAYER if Column.TEAM in columns else Column.TEAM
            doubt = _("Row %(row)d: it is not clear what column %(number)d holds, which starts with “%(value)s”.")
            return columns, doubt % {"row": header.number, "number": index + 1, "value": excerpt(cells[index][0])}
    if "name" in meant or {Column.PLAYER, Column.FIRST_NAME} <= set(columns):
        return columns, _("Row %(row)d: more than one column could hold the players’ names.") % {"row": header.number}
    return columns, None


def _settled(meant: list[str], cells: list[list[str]]) -> list[str]:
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
    for stand_in in ("name", "club", "country", "pair"):
        if "team" not in meant and stand_in in meant:
            meant[meant.index(stand_in)] = "team"
    if "pair" in meant and not OF_PLAYERS & set(meant) and are_full_names(cells[meant.index("pair")]):
        meant[meant.index("pair")] = "players"
    return meant


def _settle_plurals(columns: list[Column], header: Row, headings: list[Heading], body: Sequence[Row]) -> None:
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
        if not headings[index].numbers and sum(len(several(cell, commas=commas)) > 1 for cell in cells) * 2 < len(
            cells
        ):
            columns[index] = Column.PLAYER
