"""Reads where and when a team plays at home: the headings of those columns, and their days and times."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import time

from django.utils.dates import WEEKDAYS

from files.reading.cells import Row, whole_number, words
from files.reading.roster_columns import Column
from files.reading.vocabulary import heading, meanings

WORDS = meanings(
    venue="venue sede local lugar bar campo cancha sala siedziba lokal miejsce",
    day="day weekday dia dias dzien",
    time="time hora horario godzina",
    of_play="usual home match playing play habitual juego juega partido encuentro casa staly stala gry meczu rozgrywek",
    filler="of the and at de del el la los y en i w team equipo druzyny week semana tygodnia start inicio",
)
KINDS = {
    frozenset({"venue"}): Column.VENUE,
    frozenset({"day"}): Column.DAY,
    frozenset({"day", "time"}): Column.DAY,
    frozenset({"time"}): Column.TIME,
}
# “Mar” and “sob” are plain enough, but an X or an M for a day is not.
DAYS = {
    name: number
    for number, names in enumerate(
        (
            "monday mondays mon lunes lun poniedzialek poniedzialki pon pn",
            "tuesday tuesdays tue tues martes mar wtorek wtorki wt",
            "wednesday wednesdays wed miercoles mie mier sroda srody sr",
            "thursday thursdays thu thur thurs jueves jue czwartek czwartki czw",
            "friday fridays fri viernes vie piatek piatki pt",
            "saturday saturdays sat sabado sabados sab sobota soboty sob",
            "sunday sundays sun domingo domingos dom niedziela niedziele niedz nd",
        ),
        1,
    )
    for name in names.split()
}
AROUND = frozenset(meanings(filler="on at every el los a la las cada todos h hs hrs horas w o godz"))
CLOCK = re.compile(
    r"(?<![\d.,:])(?P<hour>\d\d?)(?: ?[:.,'h] ?(?P<minute>[0-5]\d)(?::00)?)?(?![.,:]?\d)"
    r" ?(?:(?P<half>[ap])\.? ?m\b\.?)?",
    re.IGNORECASE,
)
# An earlier hour with no “am” may well be meant for the evening.
FIRST_PLAIN_HOUR = 10


@dataclass(frozen=True, slots=True)
class Home:
    venue: str = ""
    day: int | None = None
    at: time | None = None

    def __str__(self) -> str:
        told = self.venue, self.day and WEEKDAYS[self.day - 1], self.at and self.at.isoformat("minutes")
        return " · ".join(str(each) for each in told if each)


NO_HOME = Home()


@dataclass(frozen=True, slots=True)
class When:
    day: int | None = None
    at: time | None = None
    may_be_evening: bool = False


def home_columns(header: Row, cells: Sequence[Sequence[str]]) -> dict[int, Column]:
    """Finds them by their headings. With no venue beside it, a bare “Day” or “Time” may be that of anything."""
    found: dict[Column, tuple[int, bool]] = {}
    for at, column in enumerate(cells):
        meant = heading(header.at(at), WORDS)
        kind = KINDS.get(meant - {"of_play"})
        # “Lugar” and “Miejsce” also head a column of ranks.
        is_rank = kind is Column.VENUE and column and all(whole_number(cell) is not None for cell in column)
        if kind and not is_rank:
            found.setdefault(kind, (at, "of_play" in meant))
    return {at: kind for kind, (at, is_plain) in found.items() if is_plain or Column.VENUE in found}


def when_in(cell: str) -> When | None:
    """Reads “viernes”, “20.30 h” or “Fri 8:30 pm”. Returns None if the cell says anything else, or more."""
    clock = CLOCK.search(cell) if len(cell) < 80 else None
    rest = [word for word in words(cell.replace(clock[0], " ", 1) if clock else cell) if word not in AROUND]
    if len(rest) > 1 or (rest and rest[0] not in DAYS) or not (rest or clock):
        return None
    day = DAYS[rest[0]] if rest else None
    if not clock:
        return When(day)
    hour, half = int(clock["hour"]), (clock["half"] or "").lower()
    if half and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    elif hour > 23 or half == "a":
        return None
    return When(day, time(hour, int(clock["minute"] or 0)), may_be_evening=not half and 0 < hour < FIRST_PLAIN_HOUR)
