"""The words of headings and cells, in English, Spanish and Polish, as `cells.words` spells them."""

import re

from files.reading.cells import words


def meanings(**spellings: str) -> dict[str, str]:
    """From each spelling to its meaning. Spaces part the spellings, and a hyphen the words of one."""
    return {word.replace("-", " "): meaning for meaning, listed in spellings.items() for word in listed.split()}


SIDES = meanings(
    home="home h local locales l casa gospodarz gospodarze gospodarzy gospodarza",
    away="away a visitor visitors guest guests visitante visitantes visita v fuera gosc goscie gosci goscia",
)
YES_OR_NO = meanings(
    yes="yes y true x 1 1-0 1-00 si s verdadero tak t prawda",
    no="no n false 0 0-0 0-00 falso nie falsz",
)
TOTALS = frozenset(meanings(total="total totals totales subtotal grand-total total-general sum suma razem lacznie"))
ERRORS = frozenset(
    meanings(error="n-a n-d ref value valor name nombre div-0 num null nulo adr arg nazwa dziel-0 liczba error spill")
)
RESERVES = frozenset(
    meanings(
        reserve="r s res sup sub reserve reserves substitute substitutes alternate alternates suplente suplentes "
        "reserva reservas rezerwa rezerwowy rezerwowa rezerwowi"
    )
)
PLACEHOLDERS = frozenset({"-", "--", "–", "—"})
TITLE_WORDS = frozenset(
    meanings(
        title="tournament championship league cup open entries roster list teams pairs torneo campeonato liga copa "
        "inscripciones inscritos lista listado equipos parejas turniej mistrzostwa puchar zgloszenia druzyny pary"
    )
)
# What the names of teams start with, and those of people do not.
TEAM_WORDS = frozenset(
    meanings(team="club klub pena team equipo druzyna el la los las the cd ks casa bar real doble atletico deportivo")
)

HEADING_WORDS = meanings(
    filler="of the s de del la el los las y e and i no n nr nro num number numero numer",
    team="team teams equipo equipos druzyna druzyny zespol zespolu zespoly ekipa",
    pair="pair pairs couple pareja parejas dupla para pary",
    player="player players member members participant participants jugador jugadora jugadores jugadoras integrante "
    "integrantes miembro miembros participante participantes componentes atleta deportista zawodnik zawodnika "
    "zawodniczka zawodnicy gracz gracza gracze uczestnik sklad",
)
# A heading may be written as “homeTeam”, or have a remark in brackets.
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
IN_BRACKETS = re.compile(r"\([^()]*\)")


def heading(cell: str, vocabulary: dict[str, str]) -> frozenset[str]:
    """What the words of a heading mean, in any order. A word that is not known stands for itself."""
    if len(cell) > 80:
        return frozenset()
    return frozenset(vocabulary.get(word, word) for word in words(cell)) - {"filler"}


def is_error(cell: str) -> bool:
    """What a spreadsheet shows for a formula that failed, such as #REF!."""
    return cell.startswith("#") and cell.isupper() and " ".join(words(cell)) in ERRORS
