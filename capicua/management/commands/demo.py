from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand
from files.demo import TEAMS, play_demo


class Command(CapicuaCommand):
    help = _("Plays a tournament with bots, and prints its slug.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--teams", type=int, default=TEAMS, metavar="N")
        parser.add_argument("--rounds", type=int, metavar="N")
        parser.add_argument("--seed", type=int, metavar="N")

    def handle(self, teams: int, rounds: int | None, seed: int | None, **options: Any) -> None:
        self.stdout.write(play_demo(teams=teams, rounds=rounds, seed=seed).slug)
