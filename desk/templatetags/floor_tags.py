from django import template

from desk.backups import backup_failure
from desk.floor.overview import tables_new_to
from desk.floor.restored import has_captains_reports, unread_restore
from desk.floor.table_runs import as_runs
from desk.sign_ups.waiting_list import takes_entries
from gameplay.alerts import open_alerts
from tournaments.models import Round, Tournament

register = template.Library()
register.filter(unread_restore)
register.filter(has_captains_reports)
register.filter(takes_entries)
register.simple_tag(backup_failure)


@register.filter
def open_alert_count(tournament: Tournament) -> int:
    return open_alerts(tournament).count()


@register.filter
def new_tables(round: Round) -> str:
    return as_runs(tables_new_to(round))
