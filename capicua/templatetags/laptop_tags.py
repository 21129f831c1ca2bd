from django import template

from capicua.laptop.guards import is_at_the_laptop, this_laptop
from desk.backups import can_back_up
from tournaments.accounts.owner import is_owner

register = template.Library()
register.simple_tag(this_laptop)


@register.simple_tag(takes_context=True)
def runs_this_laptop(context: template.Context) -> bool:
    """Tells whether the reader may open “This computer”."""
    request = context["request"]
    return is_at_the_laptop(request) and is_owner(request.user)


@register.simple_tag(takes_context=True)
def could_restore(context: template.Context) -> bool:
    return is_at_the_laptop(context["request"]) and can_back_up()
