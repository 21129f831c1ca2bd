"""Text as rows: CSV under any usual separator, or else a cell for each line."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice

from django.utils.translation import gettext as _

from files.reading.cells import Row
from files.reading.faults import Fault, RowsAtFault

HeaderScore = Callable[[Row], int]

# Names hold commas far more often than the others, so the comma is tried last.
SEPARATORS = "\t;|,"
LINE = re.compile(r"[^\r\n]+(?:\r\r\n|\r\n?|\n)?|\r\n?|\n")
FILLED_LINE = re.compile(r"[^\s,;|][^\r\n]*")
SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"\w ])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
LIST_ITEM = re.compile(r"(?:\d{1,4}[.)-]+\s*|[-•*]\s+)[^\W\d][^\t;|]*|\*[^*\t;|]+\*+\s*")
NAME_THEN_LIST = re.compile(r'[^,;|\t:"]+: ')
# Tidying would make a space of it, and one name of a player and a club.
TAB_AFTER_WORD = re.compile(r"(?<=[^\W\d]) {0,9}\t[\t ]{0,30}(?=\w)")
QUOTED = re.compile(r'"((?:[^"]|"")*+)"\s*')


def rows_in(text: str, header_score: HeaderScore) -> Iterator[Row]:
    if declared := SEPARATOR_LINE.match(text):
        # A spreadsheet hides this line, and numbers the rows from the next.
        return _split(_lines(text, declared.end()), declared[1])
    separator = _separator(text, header_score)
    return _split(_lines(text), separator) if separator else _whole_lines(text)


def _lines(text: str, start: int = 0) -> Iterator[str]:
    return (line[0] for line in LINE.finditer(text, start))


def _separator(text: str, header_score: HeaderScore) -> str | None:
    sample = [line[0][:5_000] for line in islice(FILLED_LINE.finditer(text), 40)]
    scores = {
        separator: max((header_score(_alone(line, separator)) for line in sample if separator in line), default=0)
        for separator in SEPARATORS
    }
    best = max(scores, key=scores.__getitem__)
    if scores[best] >= 2:
        return best
    whole = [line[:5_000] for line in islice((line for line in _lines(text) if not line.isspace()), 200)]
    if sum(bool(NAME_THEN_LIST.match(line)) for line in sample) * 2 > len(sample):
        return None
    listed = sum(bool(LIST_ITEM.fullmatch(line)) for line in sample) * 3 > len(sample)
    for separator in SEPARATORS:
        parted = sum(separator in QUOTED.sub("", line) for line in whole)
        if parted == len(whole) or (parted * 2 > len(whole) and not listed):
            return separator
    return None


def _alone(line: str, separator: str) -> Row:
    return Row.of(0, next(csv.reader([line], delimiter=separator, skipinitialspace=True))[:100])


def _split(lines: Iterator[str], separator: str) -> Iterator[Row]:
    taken: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    number = 1
    try:
        for cells in csv.reader(remembered(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1:
                # A stray quotation mark would swallow the rows after it without a word.
                list(csv.reader(taken, delimiter=separator, skipinitialspace=True, strict=True))
            taken.clear()
            if any(cells):
                yield Row.of(number, cells)
            number += 1
    except csv.Error:
        cause = _("A quotation mark is opened and not closed, or a cell is far too long.")
        raise RowsAtFault([Fault(number, cause)]) from None


def _whole_lines(text: str) -> Iterator[Row]:
    for number, line in enumerate(_lines(text), 1):
        if not line.isspace():
            quoted = QUOTED.fullmatch(line)
            yield Row.of(number, [quoted[1].replace('""', '"') if quoted else TAB_AFTER_WORD.sub(" | ", line)])
