"""Which column of a score-sheet file holds what."""

from django.utils.translation import gettext as _

from files.reading.cells import Row, whole_number
from files.reading.faults import Fault, RowsAtFault
from files.reading.own_words import own_headings
from files.reading.vocabulary import CAMEL_HUMP, HEADING_WORDS, IN_BRACKETS, SIDES, heading, meanings

SEAT_PIPS = ("pips_0", "pips_1", "pips_2", "pips_3")
PARTNERS = ("home_partner", "away_partner")
GAMES_WON = ("home_games", "away_games")
NAMES = (
    *("games", *GAMES_WON),
    *PARTNERS,
    *("round", "rotation", "table", "home_team", "home_pair", "away_team", "away_pair"),
    *("hand", "end", "winner", "home_pips", "away_pips", *SEAT_PIPS, "points", "last", "opener", "bonuses", "record"),
    *("home_points", "away_points", "time_up", "absent", "deciding", "round_target"),
    *("penalty_against", "penalty_points", "penalty_card", "penalty_reason"),
)
WORDS = (
    HEADING_WORDS
    | SIDES
    | meanings(
        filler="name nombre nazwa seat asiento miejsce",
        round="ronda jornada runda rundy kolejka",
        rotation="rotacion rotacja rotacji",
        partner="companero companera partnerka",
        table="mesa stol stolu stolik",
        games="result marcador partidas juegos partie partii rozgrywki rozgrywek",
        hand="mano rozdanie rozdania",
        end="ending fin cierre koniec zakonczenie",
        winner="winners ganador ganadora ganadores gana zwyciezca zwyciezcy",
        pips="oczka oczek",
        points="score pts puntos puntuacion resultado punkty punktow pkt wynik",
        last="ultimo ostatni",
        opener="salida salidor sale otwarcie otwierajacy",
        bonuses="bonus premio premios bonificacion bonificaciones premia premie",
        record="registro zapis",
        time="tiempo czas czasu",
        up="agotado minal",
        absent="walkover ausente ausencia incomparecencia walkower nieobecny nieobecni nieobecnosc",
    )
)
HEADINGS = {frozenset(name.split("_")): name for name in NAMES} | {
    frozenset(meant.split()): name
    for meant, name in {
        "home": "home_team",
        "away": "away_team",
        "home player": "home_player",
        "away player": "away_player",
        "final": "end",
        "games points": "games",
        "end time": "time_up",
        "home tantos": "home_tantos",
        "away tantos": "away_tantos",
        "tantos": "points",
        **{f"tantos {seat}": name for seat, name in enumerate(SEAT_PIPS)},
    }.items()
}


def name_of(cell: str) -> str | None:
    if name := own_headings().get(cell.casefold()):
        return name
    spellings = (cell, CAMEL_HUMP.sub(" ", cell), IN_BRACKETS.sub("", cell))
    return next(filter(None, (HEADINGS.get(heading(spelling, WORDS)) for spelling in spellings)), None)


def header_score(row: Row) -> int:
    """The columns that a row names, or 0 if it is no header."""
    names = {name_of(cell) for cell in row.cells if 0 < len(cell) <= 80 and not cell.isdecimal()} - {None}
    # “home” and “away” are also what a row of results says in its own cells.
    return len(names) if len(names) >= 3 and not any(map(whole_number, row.cells)) else 0


def columns_of(header: Row) -> dict[str, int]:
    """Each known column's place. Refuses a header that no row could be read by."""
    names = [name_of(cell) for cell in header.cells]
    # Tantos are the pips of a hand and also the points of a game.
    tantos = "pips" if "hand" in names else "points"
    # A team's sheet may list its players too, in columns that say nothing of the result.
    if "home_team" in names or "away_team" in names:
        names = [None if name in ("home_player", "away_player") else name for name in names]
    else:
        names = [name and name.replace("_player", "_team") for name in names]
    names = _with_games(names)
    columns: dict[str, int] = {}
    causes = []
    for index, name in enumerate(names):
        if name and columns.setdefault(name.replace("tantos", tantos), index) != index:
            causes.append(_("Two columns mean “%(column)s”. Delete or rename one.") % {"column": header.cells[index]})
    causes += [_("The column “%(column)s” is missing.") % {"column": name} for name in _missing(columns)]
    if causes:
        raise RowsAtFault(Fault(header.number, cause) for cause in causes)
    return columns


def _with_games(names: list[str | None]) -> list[str | None]:
    """One cell holds a match's games only where no column says more. There a lone “Resultado” does too."""
    if {"hand", "home_points", "away_points", "home_tantos", "away_tantos", *GAMES_WON} & set(names):
        return [None if name == "games" else name for name in names]
    return ["games" if name == "points" and "games" not in names else name for name in names]


def player_columns(header: Row, columns: dict[str, int]) -> tuple[list[int], list[int]]:
    """The places of the columns that list home's players, and away's. One that names no side may list either."""
    meant = {at: heading(cell, WORDS) for at, cell in enumerate(header.cells) if at not in columns.values()}
    listing = {at: words for at, words in meant.items() if "player" in words}
    home, away = ([at for at, words in listing.items() if other not in words] for other in ("away", "home"))
    return home, away


def _missing(columns: dict[str, int]) -> list[str]:
    needed = ["round", "home_team", "away_team"]
    for group in (("home_pair", "away_pair"), ("home_pips", "away_pips"), ("home_points", "away_points"), SEAT_PIPS):
        if any(name in columns for name in group):
            needed += group
    if "hand" not in columns and "home_points" not in columns and any(name in columns for name in GAMES_WON):
        needed += GAMES_WON
    if any(name in columns for name in ("home_pips", "pips_0", "record")):
        needed.append("hand")
    elif "hand" in columns and "points" not in columns:
        needed += ["home_pips", "away_pips"]
    elif columns.keys().isdisjoint({"hand", "absent", "games", *GAMES_WON}):
        needed += ["home_points", "away_points"]
    return [name for name in dict.fromkeys(needed) if name not in columns]
