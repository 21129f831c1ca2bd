"""A backup of a tournament's rows that can be restored under a running server, on any database."""

from django.db.models import F

from gameplay.models import Alert, FinalScore, Game, Hand, Penalty, Receipt
from tournaments.changes import changing
from tournaments.models import LogEntry, Match, Player, Round, Team, Tournament

IN_ORDER = (Team, Player, Round, Match, Game, Hand, Penalty, FinalScore, Alert, Receipt, LogEntry)


class Backup:
    def __init__(self, cup):
        self.cup = cup
        self.rows = {model: list(model.objects.all()) for model in IN_ORDER}

    def restore(self):
        with changing(self.cup.pk):
            for model in reversed(IN_ORDER):
                model.objects.all().delete()
            for model, rows in self.rows.items():
                model.objects.bulk_create(rows)
            # A rise with no log entry makes every cache start again, as a restart would.
            Tournament.objects.update(revision=F("revision") + 1)
