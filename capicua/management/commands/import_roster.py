import json
import sys
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand, read_file, tournament_at
from capicua.management.questions import naming_the_flags
from files.later_changes import log_mark
from files.reading import (
    UNUSED,
    Column,
    Fault,
    Meaning,
    Reading,
    RosterTeam,
    mends_from,
    read_list,
    recoded,
    remarks_on,
)
from files.rosters import preview_roster, store_roster
from tournaments import limits
from tournaments.actors import COMMAND_LINE

SIZES = (1, *range(2, 2 * limits.PAIRS_PER_TEAM + 1, 2))


class Command(CapicuaCommand):
    help = _("Prints the teams of a roster file; with --into, stores them too.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--into", metavar="SLUG")
        parser.add_argument("--sheet", metavar="NAME", help=_("which sheet of a workbook"))
        parser.add_argument("--encoding", metavar="NAME", help=_("a text file's encoding, such as cp1252"))
        kinds = _("what each column holds, parted by commas: %(kinds)s") % {"kinds": ", ".join(Column)}
        parser.add_argument("--columns", metavar="KINDS", type=lambda given: given.split(","), help=kinds)
        parser.add_argument("--first-row", metavar="N", type=int, help=_("the row in which the teams start"))
        parser.add_argument(
            "--by-lines", action="store_true", help=_("read it as a chat, though it looks like a table")
        )
        meanings = _("what a line is, with its corrected text if need be: %(meanings)s") % {
            "meanings": ", ".join(Meaning)
        }
        parser.add_argument("--line", metavar="ROW:MEANING[:TEXT]", action="append", default=[], help=meanings)
        players = _("the players of each entry, where no tournament says it: 1, 2, 4…")
        parser.add_argument("--players", metavar="N", type=int, choices=SIZES, help=players)

    def needs_database(self, options: dict[str, Any]) -> bool:
        return options["into"] is not None

    def handle(self, file: str, into: str | None, encoding: str | None, **options: Any) -> None:
        answers = {name: options[name] for name in ("columns", "first_row", "sheet", "by_lines")}
        data = recoded(read_file(file, limits.ROSTER_BYTES), encoding)
        tournament = None if into is None else tournament_at(into)
        mark = log_mark(tournament.pk) if tournament else None
        size = tournament.entrant.size if tournament else options["players"]
        with naming_the_flags():
            reading = read_list(data, size=size, mends=mends_from(options["line"]), **answers)
        teams = reading.sound_teams()
        said = [*_left_out(reading), *reading.remarks]
        if tournament:
            arrivals = preview_roster(tournament, teams)
            stored = store_roster(tournament.pk, teams, COMMAND_LINE, mark=mark)
            said += [_about(arrival.read, remark) for arrival in arrivals for remark in arrival.remarks]
            said += [*stored.replaced, str(stored)]
        else:
            said += [_about(teams[remark.team], remark.message) for remark in remarks_on(teams, size or 0)]
        for sentence in said:
            print(sentence, file=sys.stderr)
        read = [{"name": team.name, "players": [player.name for player in team.players]} for team in teams]
        self.stdout.write(json.dumps(read, indent=1))


def _left_out(reading: Reading) -> list[str]:
    """Lists the unused lines that no remark names. A table's titles and header are not worth a word."""
    named = {doubt.row for doubt in reading.doubts}
    meanings = [Meaning.LEFT_OUT] if reading.columns else UNUSED
    lines = [line for line in reading.lines if line.meaning in meanings and line.row not in named]
    return [str(Fault(line.row, _("Left out: %(line)s") % {"line": line.source})) for line in lines]


def _about(team: RosterTeam, remark: str) -> str:
    return str(Fault(team.row, f"{team.name}: {remark}"))
