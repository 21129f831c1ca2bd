from django import template

from capicua.help.sections import address_of_help

register = template.Library()


@register.simple_tag(takes_context=True)
def help_address(context: template.Context, for_anybody: bool = False) -> str:
    """`for_anybody` reads no session, so that a phone can keep the page and open it offline."""
    # The pages for an outage are drawn without a request.
    match = getattr(context.get("request"), "resolver_match", None)
    is_director = not for_anybody and getattr(context.get("user"), "is_director", False)
    route = match and match.url_name
    return address_of_help(route, context.get("tournament"), is_director=is_director, start=context.get("start"))
