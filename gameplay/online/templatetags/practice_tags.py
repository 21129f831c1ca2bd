from django import template
from django.conf import settings

from gameplay.online.forms import PracticeForm

register = template.Library()


@register.simple_tag
def new_practice_form() -> PracticeForm | None:
    return PracticeForm() if settings.PRACTICE else None
