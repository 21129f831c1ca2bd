from django import template

from tournaments.hall import address_card, is_open_to_lan
from tournaments.lan_command import lan_command, program

register = template.Library()
register.simple_tag(address_card)
register.simple_tag(is_open_to_lan)
register.simple_tag(lan_command)
register.simple_tag(program)
