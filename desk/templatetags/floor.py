from django import template

from gameplay.alerts import open_alerts
from tournaments.models import Tournament

register = template.Library()


@register.filter
def open_alert_count(tournament: Tournament) -> int:
    return open_alerts(tournament).count()
