"""The sample files, saved again in the ways that people save them."""

import csv
import io
import json
import unicodedata
import zipfile

import openpyxl

from tests.paths import CASES

TEAMS = [(team["name"], team["players"]) for team in json.loads((CASES / "rosters" / "expected.json").read_bytes())]


def names(teams):
    return [(team.name, [player.name for player in team.players]) for team in teams]


def table(path):
    return list(csv.reader(io.StringIO((CASES / path).read_text(encoding="utf-8-sig"))))


def text(rows, delimiter=",", lineterminator="\n", **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator=lineterminator, **dialect).writerows(rows)
    return file.getvalue()


def xlsx(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def rezipped(data, change):
    """The workbook with `change(name, content)` applied to each of its parts."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return file.getvalue()


def each_cell(rows, change):
    return [[change(cell) for cell in row] for row in rows]


WAYS = {
    "semicolons": lambda rows: text(rows, ";"),
    "tabs": lambda rows: text(rows, "\t"),
    "sep line": lambda rows: "sep=;\r\n" + text(rows, ";", "\r\n"),
    "all quoted": lambda rows: text(rows, quoting=csv.QUOTE_ALL),
    "old Mac": lambda rows: text(rows, ";", "\r").encode("mac_roman"),
    "Windows": lambda rows: text(rows, ";", "\r\n").encode("cp1252"),
    "DOS": lambda rows: text(rows, ";", "\r\n").encode("cp850"),
    "UTF-8 with a mark": lambda rows: text(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: text(rows, "\t").encode("utf-16"),
    "UTF-16 with no mark": lambda rows: text(rows, "\t").encode("utf-16-be"),
    "two encodings": lambda rows: text(rows[:3]).encode() + text(rows[3:]).encode("cp1252"),
    "accents apart": lambda rows: unicodedata.normalize("NFD", text(rows)),
    "stray spaces": lambda rows: text(each_cell(rows, lambda cell: f" {cell.replace(' ', chr(0xA0) * 2)}\u200b ")),
    "curly apostrophes": lambda rows: text(rows).replace("'", "’"),
    "empty rows": lambda rows: text([line for row in rows for line in (row, [""] * len(row))]),
    "empty columns": lambda rows: text([["", row[0], "", *row[1:], ""] for row in rows]),
    "titles": lambda rows: text([["Copa de Otoño, 2026"], ["Club:", "Casino"], [], *rows], ";"),
    "totals": lambda rows: text([*rows, [], ["TOTAL", "19"]]),
    "repeated header": lambda rows: text([["Copa"], *rows[:3], ["Copa"], rows[0], *rows[3:]]),
    "capital headings": lambda rows: text([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "columns reversed": lambda rows: text([row[::-1] for row in rows]),
    "unknown column": lambda rows: text([[*rows[0], "Notas"], *([*row, "pagado"] for row in rows[1:])]),
    "Markdown": lambda rows: "```\n" + text([rows[0], ["---"] * len(rows[0]), *rows[1:]], "|") + "```",
    "xlsx": lambda rows: xlsx(notes=[["Made up"]], data=rows, hidden=rows[:2]),
}
