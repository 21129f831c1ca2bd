import json
import sys
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand, read_file, tournament_at
from capicua.management.questions import naming_the_flags
from files.later_changes import log_mark
from files.reading import Column, read_roster, recoded, talk_in
from files.rosters import preview_roster, store_roster
from tournaments import limits
from tournaments.actors import COMMAND_LINE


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

    def needs_database(self, options: dict[str, Any]) -> bool:
        return options["into"] is not None

    def handle(self, file: str, into: str | None, encoding: str | None, **options: Any) -> None:
        answers = {name: options[name] for name in ("columns", "first_row", "sheet")}
        data = recoded(read_file(file, limits.ROSTER_BYTES), encoding)
        tournament = None if into is None else tournament_at(into)
        mark = log_mark(tournament.pk) if tournament else None
        for_pairs = bool(tournament and tournament.entrant.is_pair)
        with naming_the_flags():
            teams = read_roster(data, for_pairs=for_pairs, **answers)
        if not any(answers.values()):
            for line in talk_in(data, for_pairs=for_pairs) or ():
                print(_("Left out: %(line)s") % {"line": line}, file=sys.stderr)
        if tournament:
            arrivals = preview_roster(tournament, teams)
            stored = store_roster(tournament.pk, teams, COMMAND_LINE, mark=mark)
            remarks = [f"{arrival.read.name}: {remark}" for arrival in arrivals for remark in arrival.remarks]
            print(*remarks, *stored.replaced, stored, sep="\n", file=sys.stderr)
        read = [{"name": team.name, "players": [player.name for player in team.players]} for team in teams]
        self.stdout.write(json.dumps(read, indent=1))
