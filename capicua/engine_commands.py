"""The commands that need only the rules engine. They start without Django or a database."""

import argparse
import codecs
import errno
import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import Any

from domino import (
    BOTS,
    DEFAULT_BUDGET,
    DEFAULT_PRESET,
    PRESETS,
    DominoError,
    Game,
    Hand,
    Record,
    replay,
    solve,
)
from domino.bots import played_out

COMMANDS = ("replay", "solve", "simulate")

Answer = dict[str, Any]

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (b"{\0", "utf-16-le"),
    (b"\0{", "utf-16-be"),
)
_LONGEST_LINE = 1024 * 1024
_INTERRUPTED = 130


def main(argv: list[str]) -> int:
    """Runs the command that `argv[0]` names, and gives its exit status."""
    try:
        arguments = _parser().parse_args(argv)
    except SystemExit as usage:
        return int(usage.code or 0)
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename:
            # The reader has seen enough. Python would complain again on flushing at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        print(f"{error.filename or argv[0]}: {error.strerror}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="capicua")
    commands = parser.add_subparsers(required=True)
    file_help = "hand records, one JSON object a line; - is standard input"

    command = commands.add_parser("replay", description="Checks and scores hand records.")
    command.add_argument("file", metavar="FILE", help=file_help)
    command.set_defaults(run=_replay)

    command = commands.add_parser("solve", description="Finds the best plays of unfinished hands, with all tiles seen.")
    command.add_argument("file", metavar="FILE", help=file_help)
    budget_help = "positions to search for each hand before giving up; default: %(default)s"
    command.add_argument("--budget", type=_count, default=DEFAULT_BUDGET, metavar="N", help=budget_help)
    command.set_defaults(run=_solve)

    command = commands.add_parser("simulate", description="Has bots play single hands, with the lead going round.")
    command.add_argument("--rules", choices=PRESETS, default=DEFAULT_PRESET, help="default: %(default)s")
    command.add_argument("--hands", type=_count, default=100, metavar="N", help="default: %(default)s")
    command.add_argument("--home", choices=BOTS, default="random", help="default: %(default)s")
    command.add_argument("--away", choices=BOTS, default="random", help="default: %(default)s")
    command.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same hands")
    command.add_argument("--records", action="store_true", help="print each hand's record in place of the totals")
    command.set_defaults(run=_simulate)
    return parser


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")
    return int(text)


def _replay(arguments: argparse.Namespace) -> int:
    return _answer_each_line(arguments.file, lambda written: replay(Record.from_json(written)).to_json())


def _solve(arguments: argparse.Namespace) -> int:
    def solution(written: Any) -> Answer:
        # A fresh deal has no plays to write.
        record = Record.from_json({"plays": [], **written} if isinstance(written, dict) else written)
        return solve(Hand.from_record(record), arguments.budget).to_json()

    return _answer_each_line(arguments.file, solution)


def _simulate(arguments: argparse.Namespace) -> int:
    rng, bots = Random(arguments.seed), (BOTS[arguments.home], BOTS[arguments.away])
    won, points = [0, 0], [0, 0]
    games = [Game(PRESETS[arguments.rules], number=2, next_opener=(seat,)) for seat in range(4)]
    for played in range(arguments.hands):
        hand = played_out(games[played % 4], bots, rng)
        if arguments.records:
            print(json.dumps(hand.record().to_json()))
        elif result := hand.result:
            points = [points[0] + result.score[0], points[1] + result.score[1]]
            if result.winner:
                won[result.winner.number] += 1
    if not arguments.records:
        print(json.dumps({"hands": arguments.hands, "won": won, "points": points}))
    return 0


def _answer_each_line(file: str, answer_to: Callable[[Any], Answer]) -> int:
    status = 0
    for number, line in enumerate(_lines(file), 1):
        if not line:
            continue
        answer = _answer(line, answer_to)
        if "error" in answer:
            print(f"Line {number}: {answer['error']['message']}", file=sys.stderr)
            status = 1
        # Flushed, so that another program can ask and read by turns.
        print(json.dumps(answer), flush=True)
    return status


def _answer(line: str, answer_to: Callable[[Any], Answer]) -> Answer:
    if len(line) > _LONGEST_LINE:
        return _unreadable("The line is longer than the limit of 1 MB.")
    try:
        written = json.loads(line)
    except (ValueError, RecursionError):
        return _unreadable("The line is not JSON. Write each record as one object on one line.")
    try:
        return answer_to(written)
    except DominoError as error:
        return {"error": error.to_json()}


def _unreadable(message: str) -> Answer:
    return {"error": {"code": "bad_record", "message": message}}


def _lines(file: str) -> Iterator[str]:
    """Yields the lines of a file however it was saved, each cut just past the limit."""
    with ExitStack() as stack:
        source: Any = sys.stdin.buffer if file == "-" else stack.enter_context(Path(file).open("rb"))
        buffered = source if hasattr(source, "peek") else io.BufferedReader(source)
        start = buffered.peek(4)
        encoding = next((name for mark, name in _MARKS if start.startswith(mark)), "utf-8")
        # All that a record says is ASCII, so letters of an old code page can only be in keys that are ignored.
        text = io.TextIOWrapper(buffered, encoding, errors="replace")
        stack.callback(text.detach)
        while line := text.readline(_LONGEST_LINE + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(_LONGEST_LINE)
            # Files that were joined end to end have a mark in the middle too; Ctrl-Z ends an old DOS file.
            yield line if len(line) > _LONGEST_LINE else line.strip().strip("\ufeff\x1a")
