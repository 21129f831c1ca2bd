"""What a league calls things. Write each sentence for a tournament, and a league's pages say it in these words.

In such a sentence "points" are always those of the games, and the table's are "match points". Each word here has
the gender of the one that it replaces, or else comes with all that must agree with it.
"""

import re
from typing import TYPE_CHECKING

from django.utils import translation

from common.dialects import MARK, PLACEHOLDER, Dialect, plain_language

if TYPE_CHECKING:
    # The readers of files use the dialects, and run with no database.
    from tournaments.models import Tournament

NAME = "liga"
WORDS = {
    "en": {
        "match points": "points",
        "points": "pips",
        "point difference": "pip difference",
        "league points": "league points",
        # A workbook has "Home pips" already, for those left in a hand.
        "home points": "home score",
        "away points": "away score",
        "MP": "Pts",
        "Pts": "Pips",
        "H2H pts": "H2H pips",
    },
    "es": {
        "ronda": "jornada",
        "rondas": "jornadas",
        "pasa de ronda": "pasa de ronda",
        "puntos de encuentro": "puntos",
        "puntos": "tantos",
        "puntos de liga": "puntos de liga",
        "dos puntos": "dos puntos",
        "puntos del local": "tanteo del local",
        "puntos del visitante": "tanteo del visitante",
        "P.Enc": "Pts",
        "R%(number)s": "J%(number)s",
        "Pts": "Tantos",
        "el torneo": "la liga",
        "del torneo": "de la liga",
        "al torneo": "a la liga",
        "este torneo": "esta liga",
        "todo el torneo": "toda la liga",
        "todo este torneo": "toda esta liga",
        "torneo creado": "liga creada",
        "torneo terminado": "liga terminada",
        "torneo reabierto": "liga reabierta",
        "el torneo es privado": "la liga es privada",
        "el torneo sea privado": "la liga sea privada",
        "este torneo es privado": "esta liga es privada",
        "el torneo vuelve a estar abierto": "la liga vuelve a estar abierta",
        "este torneo fue eliminado": "esta liga fue eliminada",
        "al terminarlo": "al terminarla",
        "reabrirlo": "reabrirla",
        "guardarlo o continuarlo": "guardarla o continuarla",
    },
    "pl": {
        "runda": "kolejka",
        "rundy": "kolejki",
        "rundzie": "kolejce",
        "rundę": "kolejkę",
        "rundą": "kolejką",
        "rund": "kolejek",
        "rundom": "kolejkom",
        "rundami": "kolejkami",
        "rundach": "kolejkach",
        "punkty meczowe": "punkty",
        "punktów meczowych": "punktów",
        "punkty": "małe punkty",
        "punktów": "małych punktów",
        "punkty ligowe": "punkty ligowe",
        "PM": "Pkt",
        "R%(number)s": "K%(number)s",
        "Pkt": "Małe pkt",
    },
}


def _turns_pips_into_points(sentence: str) -> bool:
    """Such a sentence, about one hand, needs both words."""
    words = set(re.findall(r"\w+", re.sub(PLACEHOLDER, "", sentence).lower()))
    return {"pips", "points"} <= words


DIALECTS = [Dialect(language, NAME, words, _turns_pips_into_points) for language, words in WORDS.items()]


def league_language() -> str:
    return f"{plain_language()}{MARK}{NAME}"


def language_of(tournament: "Tournament") -> str:
    """Returns the reader's language, as this tournament speaks it."""
    return league_language() if tournament.is_league else plain_language()


def speak_as(tournament: "Tournament") -> None:
    """Holds for the rest of the request. Whatever finds the tournament of a page or a call says this."""
    translation.activate(language_of(tournament))
