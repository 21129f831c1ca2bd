from django import template

from desk.carry_over.offers import sources_for
from desk.sign_ups.waiting_list import applications, has_begun
from tournaments.models import Tournament

register = template.Library()
register.simple_tag(sources_for)


@register.simple_tag
def entries_due(tournament: Tournament) -> int:
    """Counts the entries that round 1 would begin without."""
    if has_begun(tournament) or not tournament.sign_ups.exists():
        return 0
    return sum(each.is_due for each in applications(tournament))
