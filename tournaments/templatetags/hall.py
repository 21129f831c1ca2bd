from django import template

from tournaments.hall import address_card

register = template.Library()
register.simple_tag(address_card)
