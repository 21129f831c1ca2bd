from django import template

from desk.setup.amount_of_play import amount_of_play

register = template.Library()
register.simple_tag(amount_of_play)
