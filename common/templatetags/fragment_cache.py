"""`{% cache_fragment KEY MADE_FROM %}` renders its content again only when what that is made from has changed.

It needs a `memo` in the context, and without one renders every time.
"""

from django import template
from django.template.base import FilterExpression, Parser, Token
from django.utils.translation import get_language

register = template.Library()


class CachedFragment(template.Node):
    def __init__(self, nodelist: template.NodeList, key: FilterExpression, *made_from: FilterExpression) -> None:
        self.nodelist, self.key, self.made_from = nodelist, key, made_from

    def render(self, context: template.Context) -> str:
        memo = context.get("memo")
        if memo is None:
            return self.nodelist.render(context)
        key = self, self.key.resolve(context), context.get("language") or get_language()
        return str(memo(key, lambda: self.nodelist.render(context), [each.resolve(context) for each in self.made_from]))


@register.tag
def cache_fragment(parser: Parser, token: Token) -> CachedFragment:
    arguments = [parser.compile_filter(bit) for bit in token.split_contents()[1:]]
    nodelist = parser.parse(("endcache_fragment",))
    parser.delete_first_token()
    return CachedFragment(nodelist, *arguments)
