"""How the readers' time and memory grow with a file, and what a refusal costs: `python -m benchmarks.reading`."""

import csv
import io
import os
import random
import sys
import time
import tracemalloc
import zipfile
from collections.abc import Callable, Iterator
from functools import partial

import openpyxl
from django.conf import settings

from common.refusals import Refusal
from files.reading import read_roster, read_sheets
from tournaments.limits import MEGABYTE, SHEET_BYTES

Rows = Iterator[list[str | int]]
Reader = Callable[[bytes], object]


def roster(players: int) -> Rows:
    yield ["Equipo", "Jugador", "Licencia"]
    for player in range(players):
        yield [f"Peña {player // 30}", f"José Núñez {player}", player]


def chat(lines: int) -> Rows:
    for line in range(lines):
        team, place = divmod(line, 7)
        name = "".join(chr(ord("a") + int(digit)) for digit in str(line))
        yield [f"{place}. José Núñez{name} ✅" if place else f"*Peña {team}*"]


def hands(count: int) -> Rows:
    chance = random.Random(1)
    yield ["round", "home_team", "away_team", "hand", "end", "winner", "home_pips", "away_pips"]
    for hand in range(count):
        game = hand // 10
        teams = [f"Peña {game % 1000}", f"Club {game % 1000}"]
        yield [game // 1000 + 1, *teams, hand % 10 + 1, "domino", "home", chance.randrange(30), chance.randrange(60)]


def as_csv(rows: Rows) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue().encode()


def as_xlsx(rows: Rows) -> bytes:
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in rows:
        sheet.append(row)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def dict_reader(data: bytes) -> object:
    return list(csv.DictReader(io.StringIO(data.decode())))


def openpyxl_reader(data: bytes) -> object:
    return list(openpyxl.load_workbook(io.BytesIO(data), read_only=True).worksheets[0].values)


def processor_time() -> float:
    """With that of the process that unpacks workbooks. Other work on the machine hardly moves it."""
    children = os.times()
    return time.process_time() + children.children_user + children.children_system


def seconds(read: Reader, data: bytes) -> float:
    times = []
    for _run in range(3):
        start = processor_time()
        read(data)
        times.append(processor_time() - start)
    return min(times)


def megabytes(read: Reader, data: bytes) -> float:
    tracemalloc.start()
    read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / MEGABYTE


def refused(data: bytes) -> None:
    try:
        read_sheets(data)
    except Refusal as refusal:
        if refusal.code == "too_large":
            return
    sys.exit("The file was not refused for its size.")


def changed_workbook(old: bytes, new: bytes, padding: int = 0) -> bytes:
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(as_xlsx(hands(1)))) as sound,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as changed,
    ):
        for name in sound.namelist():
            with changed.open(name, "w") as part:
                part.write(sound.read(name).replace(old, new))
                for _megabyte in range(padding if "sheet1" in name else 0):
                    part.write(b" " * MEGABYTE)
    return file.getvalue()


def report_refusals() -> None:
    small = seconds(read_sheets, as_xlsx(hands(1)))
    print(f"A workbook of one row is read in {small:.2f} s.\n")
    print("| Refused | Time | Against one row | Memory |\n|---|---|---|---|")
    for name, make in {
        "A workbook that unpacks to 1 GB": partial(changed_workbook, b"", b"", 1024),
        "A workbook with a cell at XFD1048576": partial(changed_workbook, b'r="H2"', b'r="XFD1048576"'),
        "A CSV past 200 MB": partial(bytes, SHEET_BYTES + 1),
    }.items():
        data = make()
        took = seconds(refused, data)
        print(f"| {name} | {took:.2f} s | {took / small:.1f}× | {megabytes(refused, data):.1f} MB |")


def report_growth() -> None:
    print("\n| File | Rows | Time | Against a tenth of the rows | Against the peer | Memory | Against the peer |")
    print("|---|---|---|---|---|---|---|")
    for name, rows, count, save, read, peer in (
        ("Roster, CSV", roster, 60_000, as_csv, read_roster, dict_reader),
        ("Roster, xlsx", roster, 20_000, as_xlsx, read_roster, openpyxl_reader),
        ("Roster, chat", chat, 8_400, as_csv, partial(read_roster, size=6), dict_reader),
        ("Hands, CSV", hands, 100_000, as_csv, read_sheets, dict_reader),
        ("Hands, xlsx", hands, 20_000, as_xlsx, read_sheets, openpyxl_reader),
    ):
        data = save(rows(count))
        took, memory = seconds(read, data), megabytes(read, data)
        print(
            f"| {name} | {count:,} | {took:.2f} s | {took / seconds(read, save(rows(count // 10))):.1f}× "
            f"| {took / seconds(peer, data):.1f}× | {memory:.0f} MB | {memory / megabytes(peer, data):.1f}× |"
        )


if __name__ == "__main__":
    settings.configure(USE_I18N=False)
    report_refusals()
    report_growth()
