from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand, tournament_at
from common.refusals import Refusal
from desk.recounting import count_again, mend_totals
from tournaments.actors import COMMAND_LINE


class Command(CapicuaCommand):
    help = _("Counts a tournament again from what was entered, and says what differs.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("--mend", action="store_true", help=_("store the totals that the recount gives"))

    def handle(self, slug: str, mend: bool, **options: Any) -> None:
        tournament = tournament_at(slug)
        found = count_again(tournament.pk)
        for finding in found.findings:
            self.stdout.write(finding)
        if found.damage:
            # Totals that were counted from a sheet with a hand missing would hide the loss.
            raise Refusal(_("Some of what was entered is missing or damaged. A recount cannot mend that."))
        if found.totals and mend:
            mend_totals(tournament.pk, COMMAND_LINE)
            self.stdout.write(_("The totals have been mended."))
            found = count_again(tournament.pk)
        if found.findings:
            raise Refusal(_("The stored totals differ from the recount. With --mend, they are put right."))
        self.stdout.write(_("All agrees. Rounds: %(rounds)s; games: %(games)s; hands: %(hands)s.") % vars(found))
