"""What every template can use without loading it."""

from typing import Any

from django import forms, template
from django.forms.renderers import TemplatesSetting
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html
from django.utils.translation import gettext

from common.dialects import plain_language
from common.sendings import token_input
from domino import Message
from gameplay.models import UNBEGUN_STATES, Game
from scoring.short_names import ShortNames
from tournaments.access import manages
from tournaments.league_words import language_of
from tournaments.models import Tournament
from tournaments.names import is_named_after
from tournaments.systems import system_of

register = template.Library()
register.filter(is_named_after)
register.filter(language_of)
register.simple_tag(plain_language)

# Where the pips of a half stand, on a grid of three by three numbered from the top left.
PIP_PLACES = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Takes the place of Django's tag, so that every form also gets the token by which it takes effect once."""
    return format_html("{}{}", CsrfTokenNode().render(context), token_input())


@register.filter
def is_checkbox(field: forms.BoundField) -> bool:
    return isinstance(field.field.widget, forms.CheckboxInput)


@register.filter
def system_has(tournament: Tournament, trait: str) -> bool:
    """Asks the tournament's pairing system, as in `tournament|system_has:"follows_standings"`."""
    return bool(getattr(system_of(tournament), trait))


@register.filter
def translated(message: Message) -> str:
    """A sentence of the rules engine, in the reader's language."""
    return message.render(gettext)


@register.filter
def points_of(game: Game, side: str) -> int | str:
    """A game that has not been played has no score, and is not shown as 0 to 0."""
    return "–" if game.state in UNBEGUN_STATES else int(getattr(game, f"{side}_points"))


@register.filter
def score(game: Game) -> str:
    return "–" if game.state in UNBEGUN_STATES else f"{game.home_points}–{game.away_points}"


@register.filter
def number_in(game: Any, tournament: Tournament) -> int:
    return tournament.number_of(game)


@register.filter
def numbered_in(game: Any, tournament: Tournament) -> str:
    return gettext("Game %(number)s") % {"number": tournament.number_of(game)}


@register.simple_tag(takes_context=True)
def may_manage(context: template.Context) -> bool:
    return manages(context["user"], context["tournament"])


@register.simple_tag
def entrant_count(tournament: Tournament, count: int) -> str:
    return str(tournament.entrant.words.counted % {"count": count})


@register.simple_tag
def filled(sentence: object, **blanks: object) -> str:
    """Fills the blanks of a sentence that was translated elsewhere."""
    return str(sentence) % blanks


@register.simple_tag
def short_name(names: ShortNames, team: object, letters: int) -> str:
    return names.fit(str(team), letters)


@register.inclusion_tag("parts/tile.html")
def tile(left: int, right: int) -> dict[str, Any]:
    pips = [
        (offset + 12 + 12 * (int(place) // 3), 12 + 12 * (int(place) % 3))
        for offset, half in ((0, left), (48, right))
        for place in PIP_PLACES[half]
    ]
    return {"left": left, "right": right, "pips": pips}


@register.inclusion_tag("parts/tab.html", takes_context=True)
def tab(context: template.Context, address: str, label: str, *prefixes: str, short: str = "") -> dict[str, Any]:
    """A link in a row of tabs. It is the current one on its own page, and on every page below one of `prefixes`.

    A phone shows `short` in place of a long label.
    """
    path = context["request"].path
    return {"address": address, "label": label, "short": short, "current": path == address or path.startswith(prefixes)}
