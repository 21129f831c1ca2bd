from django import template

from files.forms import RosterForm
from tournaments.models import Tournament

register = template.Library()


@register.simple_tag
def roster_form(tournament: Tournament) -> RosterForm:
    """Gives the Teams tab its form for a roster, which the desk itself does not know."""
    return RosterForm(tournament, auto_id="roster_%s")
