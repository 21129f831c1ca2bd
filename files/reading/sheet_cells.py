"""Reads the cells of one score-sheet row into the bodies that the API takes."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from files.reading.cells import Row, folded, unquoted, whole_number
from files.reading.faults import excerpt
from files.reading.sheet_columns import SEAT_PIPS, WORDS
from files.reading.vocabulary import PLACEHOLDERS, SIDES, YES_OR_NO, is_error, meanings
from tournaments import limits

ENDS = meanings(
    domino="domino d out dominada domina dominado wyjscie",
    block="block blocked b tranque tranca trancada trancado cierre cerrada cerrado blokada blok",
)
NOBODY = meanings(nobody="none nobody null tie draw no n-a ninguno nadie empate nikt brak remis nie") | {"": "nobody"}
WINNERS = SIDES | NOBODY
ABSENTEES = WINNERS | meanings(both="both ambos ambas los-dos oba obie obaj obydwie")
BONUSES = meanings(
    pass_around="pass-around pase-corrido",
    opening_pass="opening-pass pase-de-salida",
    capicua="capicua capicu",
    chuchazo="chuchazo",
    forced_pass="forced-pass pase-forzado",
    early_hand="early-hand",
)
CARDS = meanings(yellow="yellow amarilla zolta", red="red roja czerwona", black="black negra czarna") | {"": ""}
# “Ronda 3”, “R3”, “3ª”.
LABELLED_NUMBER = re.compile(r"([^\W\d_]*)[ .#]*(\d{1,9})\.?[ºª°]?")
PLAIN_NUMBERS = {str(number): number for number in range(1_000)}
LONGEST_RECORD = 20_000

_word = lru_cache(maxsize=256)(folded)


class SheetCells:
    """A row's cells by column name. Whatever cannot be read adds a sentence to `causes`, and reading goes on."""

    def __init__(self, row: Row, header: Row, columns: dict[str, int]) -> None:
        self.filled = {name: cell for name, at in columns.items() if (cell := row.at(at)) and cell not in PLACEHOLDERS}
        self.causes: list[str] = []
        self._header = header
        self._columns = columns

    def has(self, *names: str) -> bool:
        return not self.filled.keys().isdisjoint(names)

    def blame(self, name: str, sentence: str, **values: int) -> None:
        column = self._header.at(self._columns.get(name)) or name
        if name in self.filled:
            self.causes.append(sentence % {"column": column, "value": excerpt(self.filled[name]), **values})
        else:
            self.causes.append(_("“%(column)s” is empty.") % {"column": column})

    def number(self, name: str, least: int, most: int) -> int:
        cell = self.filled.get(name, "")
        number = PLAIN_NUMBERS.get(cell) or whole_number(cell)
        if number is None and (labelled := LABELLED_NUMBER.fullmatch(cell)):
            label = _word(labelled[1])
            if WORDS.get(label, label) in ("", "r", name.rpartition("_")[2]):
                number = int(labelled[2])
        if number is None or not least <= number <= most:
            sentence = _("“%(column)s” must be a whole number from %(least)d to %(most)d, not “%(value)s”.")
            self.blame(name, sentence, least=least, most=most)
        return number or 0

    def number_or_one(self, name: str, most: int) -> int:
        """A pairs event has no use for the columns of rotations and pairs."""
        return self.number(name, 1, most) if name in self._columns else 1

    def team(self, name: str) -> str:
        cell = self.filled.get(name, "")
        if not cell or is_error(cell):
            self.blame(name, _("“%(column)s” holds the spreadsheet error %(value)s."))
        elif len(unquoted(cell)) > limits.NAME_LENGTH:
            self.blame(name, _("“%(column)s” is longer than %(most)d characters."), most=limits.NAME_LENGTH)
        return unquoted(cell)

    def is_ticked(self, name: str) -> bool:
        if name not in self.filled:
            return False
        answer = YES_OR_NO.get(_word(self.filled[name]))
        if not answer:
            self.blame(name, _("“%(column)s” must be yes or no, not “%(value)s”."))
        return answer == "yes"

    def penalty_entry(self) -> dict[str, Any]:
        against = self._side("penalty_against", SIDES)
        if not against:
            self.blame("penalty_against", _("“%(column)s” must be home or away, not “%(value)s”."))
        card = CARDS.get(_word(self.filled.get("penalty_card", "")))
        if card is None:
            self.blame("penalty_card", _("“%(column)s” must be yellow, red or black, not “%(value)s”."))
        only_a_card = card != "" and not self.has("penalty_points")
        points = 0 if only_a_card else self.number("penalty_points", 1 if card == "" else 0, limits.TARGET)
        return {"against": against, "points": points, "card": card, "reason": self.filled.get("penalty_reason", "")}

    def hand_entry(self) -> dict[str, Any]:
        return self._hand_entry() | ({"time_up": True} if self.is_ticked("time_up") else {})

    def _hand_entry(self) -> dict[str, Any]:
        if self.has("record"):
            return {"record": self._record()}
        entry: dict[str, Any] = {"end": ENDS.get(_word(self.filled.get("end", "")))}
        if not entry["end"]:
            self.blame("end", _("“%(column)s” must be domino or block, not “%(value)s”."))
        winner = self._side("winner", WINNERS)
        if not winner:
            self.blame("winner", _("“%(column)s” must be home or away, not “%(value)s”."))
        elif winner != "nobody":
            entry["winner"] = winner
        entry |= self._count()
        entry |= {name: self.number(name, 0, 3) for name in ("last", "opener") if self.has(name)}
        if self.has("bonuses"):
            entry["bonuses"] = self._bonuses()
        return entry

    def game_entry(self) -> dict[str, Any]:
        """Empty for a game that has no result yet."""
        absent = self._side("absent", ABSENTEES)
        if not absent:
            self.blame("absent", _("“%(column)s” must be home, away or both, not “%(value)s”."))
        elif absent != "nobody":
            return {"absent": absent}
        time_up = self.is_ticked("time_up")
        if not self.has("home_points", "away_points", "winner") and not time_up:
            return {}
        score = [self.number(name, 0, limits.POINTS) for name in ("home_points", "away_points")]
        return {"score": score, "time_up": True} if time_up else {"score": score}

    def _count(self) -> dict[str, Any]:
        if self.has(*SEAT_PIPS):
            pips = [self.number(name, 0, limits.POINTS) for name in SEAT_PIPS]
            for name, total in (("home_pips", pips[0] + pips[2]), ("away_pips", pips[1] + pips[3])):
                if self.has(name) and whole_number(self.filled[name]) != total:
                    self.blame(name, _("“%(column)s” is %(value)s, but its two seats hold %(total)d."), total=total)
            return {"pips": pips}
        if self.has("home_pips", "away_pips") or ("home_pips" in self._columns and not self.has("points")):
            return {"pips": [self.number(name, 0, limits.POINTS) for name in ("home_pips", "away_pips")]}
        return {"points": self.number("points", 0, limits.POINTS)}

    def _side(self, name: str, known: dict[str, str]) -> str | None:
        """A team's name comes before the words, for a team may be called A or Casa."""
        cell = self.filled.get(name, "")
        if cell and cell not in ("home", "away"):
            for side in ("home", "away"):
                if cell.casefold() == self.filled.get(f"{side}_team", "").casefold():
                    return side
        word = _word(cell)
        return known.get(word) if word or not cell else None

    def _bonuses(self) -> list[dict[str, str]]:
        bonuses = []
        for written in filter(None, map(folded, re.split(r"[,;|+]", self.filled["bonuses"][:LONGEST_RECORD]))):
            kind, _space, side = written.rpartition(" ")
            if kind not in BONUSES or side not in SIDES:
                sentence = _("“%(column)s” must list each bonus with its side, as in “capicua home”, not “%(value)s”.")
                self.blame("bonuses", sentence)
                break
            bonuses.append({"kind": BONUSES[kind], "side": SIDES[side]})
        return bonuses

    def _record(self) -> Any:
        cell = self.filled["record"]
        record = None
        # Counting brackets bounds the nesting, which the JSON parser follows by recursion.
        if len(cell) <= LONGEST_RECORD and cell.count("[") + cell.count("{") <= 100:
            with suppress(ValueError):
                record = json.loads(cell)
        if not isinstance(record, dict):
            self.blame("record", _("“%(column)s” must be a hand record in JSON, not “%(value)s”."))
        return record
