import json
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand, read_file, tournament_at
from desk.reading import read_roster
from desk.rosters import store_roster
from tournaments import limits
from tournaments.actors import COMMAND_LINE


class Command(CapicuaCommand):
    help = _("Prints the teams of a roster file; with --into, stores them too.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--into", metavar="SLUG")

    def needs_database(self, options: dict[str, Any]) -> bool:
        return options["into"] is not None

    def handle(self, file: str, into: str | None, **options: Any) -> None:
        teams = read_roster(read_file(file, limits.ROSTER_BYTES))
        if into is not None:
            store_roster(tournament_at(into).pk, teams, COMMAND_LINE)
        read = [{"name": team.name, "players": [player.name for player in team.players]} for team in teams]
        self.stdout.write(json.dumps(read, ensure_ascii=False, indent=1))
