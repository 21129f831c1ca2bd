from typing import Any

from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand
from capicua.restoring import start_afresh
from desk.backups import backups_folder


class Command(CapicuaCommand):
    help = _("Begins an empty installation in the place of a database that is lost. The backups are kept.")

    def needs_database(self, options: dict[str, Any]) -> bool:
        return False

    def handle(self, **options: Any) -> None:
        start_afresh()
        message = _("The installation is new and empty. What was left of the earlier one is in %(folder)s")
        self.stdout.write(message % {"folder": backups_folder()})
