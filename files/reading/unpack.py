"""Unpacks the workbook on standard input into lines of JSON: a sheet's name, then `[number, cells]` for its rows.

This runs as a program of its own. Calamine lays out in memory whatever range a sheet claims, and aborts its process
when it cannot; a few damaged bytes must not take the server down with them.
"""

import contextlib
import io
import json
import re
import sys
import zipfile
from enum import IntEnum
from typing import Any

MEGABYTE = 1024 * 1024
FAR_CELL = re.compile(rb'<c r="(?=[A-Z]{2}|[A-Z]\d{5})([A-Z]{1,3})(\d{1,10})"[^<>/]*><[^/]')
ERROR_CELL = re.compile(rb'(<c [^<>]*)t="e"')
NEVER_CALCULATED = re.compile(rb'(<c r="\w+")(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


class Failure(IntEnum):
    """Exit codes. Any other means that the file is damaged."""

    TOO_LARGE = 10
    TOO_WIDE = 11
    LOCKED = 12


def unpack(data: bytes, most_bytes: int) -> None:
    # Imported here so that the server, which wants only the exit codes, never loads it.
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    most_cells = most_bytes // 4
    file = _repacked(data, most_bytes, most_cells) if data.startswith(b"PK") else io.BytesIO(data)
    _limit_memory(200 * MEGABYTE + 16 * file.getbuffer().nbytes)
    try:
        workbook = CalamineWorkbook.from_filelike(file)
    except PasswordError:
        sys.exit(Failure.LOCKED)
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.end is None:
            continue
        most_cells -= (sheet.end[0] + 1) * sheet.width
        if most_cells < 0:
            sys.exit(Failure.TOO_WIDE)
        _write(about.name)
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells = [_text(cell) for cell in row]
            most_bytes -= sum(map(len, cells))
            if most_bytes < 0:
                sys.exit(Failure.TOO_LARGE)
            if any(cells):
                _write([number, cells])


def _repacked(data: bytes, most_bytes: int, most_cells: int) -> io.BytesIO:
    """A copy that holds no more than the archive declares, so that the declared sizes can be trusted."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        if sum(member.file_size for member in packed.infolist()) > most_bytes:
            sys.exit(Failure.TOO_LARGE)
        for member in packed.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(member.filename)
            with packed.open(member) as stream:
                content = stream.read(member.file_size)
            if "worksheets/" in member.filename:
                if _reach(content) > most_cells:
                    sys.exit(Failure.TOO_WIDE)
                content = _with_errors_as_text(content)
            plain.writestr(member.filename, content)
    copy.seek(0)
    return copy


def _reach(sheet: bytes) -> int:
    """The cells up to the farthest one of an xlsx sheet. This holds also where memory cannot be limited."""
    height = width = 0
    for cell in FAR_CELL.finditer(sheet):
        height = max(height, int(cell[2]))
        width = max(width, sum((letter - 64) * 26**place for place, letter in enumerate(reversed(cell[1]))))
    return height * width


def _with_errors_as_text(sheet: bytes) -> bytes:
    """Calamine reads a failed formula as an empty cell, which would drop a player or make a bye."""
    if b't="e"' in sheet:
        sheet = ERROR_CELL.sub(rb'\1t="str"', sheet)
    return NEVER_CALCULATED.sub(rb'\1 t="str"><v>#N/A</v></c>', sheet) if b"<f>" in sheet else sheet


def _limit_memory(most_bytes: int) -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))


def _text(cell: Any) -> str:
    # A spreadsheet shows fifteen digits, and a whole number without its point.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _write(value: Any) -> None:
    sys.stdout.buffer.write(json.dumps(value, separators=(",", ":")).encode() + b"\n")


if __name__ == "__main__":
    try:
        unpack(sys.stdin.buffer.read(), int(sys.argv[1]))
    except MemoryError:
        sys.exit(Failure.TOO_WIDE)
