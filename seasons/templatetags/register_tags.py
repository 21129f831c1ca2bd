from django import template

register = template.Library()


@register.filter
def name_of(names: dict[int, str], key: int) -> str:
    return names.get(key, "")
