import csv
import json
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand, tournament_at
from files.reading import as_text
from scoring.standings import columns_of, standings_as_data


class Command(CapicuaCommand):
    help = _("Prints a tournament's standings.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("--format", choices=["table", "csv", "json"], default="table")

    def handle(self, slug: str, format: str, **options: Any) -> None:
        tournament = tournament_at(slug)
        rows = standings_as_data(tournament)
        columns = ["rank", "name", *columns_of(tournament)]
        if format == "json":
            self.stdout.write(json.dumps(rows, indent=1))
        elif format == "csv":
            writer = csv.DictWriter(self.stdout, columns, extrasaction="ignore", lineterminator="\n")
            writer.writeheader()
            writer.writerows(row | {"name": as_text(row["name"])} for row in rows)
        else:
            shown = [row if row["placed"] else row | {"rank": "-"} for row in rows]
            self._print_table([columns, *([str(row[column]) for column in columns] for row in shown)])

    def _print_table(self, lines: list[list[str]]) -> None:
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        for line in lines:
            cells = [cell.rjust(width) for cell, width in zip(line, widths, strict=True)]
            cells[1] = line[1].ljust(widths[1])
            self.stdout.write("  ".join(cells))
