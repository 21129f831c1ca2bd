"""Turns the log's numbers into words."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.actors import Actor, ActorKind
from tournaments.models import Tournament, User

FACTS = {
    "hand": gettext_lazy("hand"),
    "end": gettext_lazy("end"),
    "pips": gettext_lazy("pips"),
    "score": gettext_lazy("score"),
    "time_up": gettext_lazy("time was up"),
    "absent": gettext_lazy("absent"),
    "matches": gettext_lazy("matches, by team number"),
    "players": gettext_lazy("line-up, by player number"),
    "players_edited": gettext_lazy("details edited, by player number"),
    "club": gettext_lazy("club"),
    "tags": gettext_lazy("tags"),
} | {field.name: field.verbose_name for field in Tournament._meta.fields}


def actor_names(tournament: Tournament, stored: Iterable[str]) -> dict[str, str]:
    actors = {text: Actor.parse(text) for text in stored}
    users = User.objects.in_bulk([actor.number for actor in actors.values() if actor.is_user])
    teams = dict(tournament.teams.values_list("number", "name"))

    def name(actor: Actor) -> str:
        if actor.kind == ActorKind.TABLE:
            return _("Table %(number)s") % {"number": actor.number}
        known = users if actor.is_user else teams if actor.kind == ActorKind.TEAM else {}
        return str(known.get(actor.number or 0, actor.kind.label))

    return {text: name(actor) for text, actor in actors.items()}


def in_words(facts: Any) -> str:
    """The `before` or `after` of an entry."""
    if isinstance(facts, dict):
        return "; ".join(f"{FACTS.get(name, name)}: {in_words(value)}" for name, value in facts.items())
    if isinstance(facts, list):
        is_a_score = len(facts) == 2 and all(type(number) is int for number in facts)
        return ("–" if is_a_score else ", ").join(map(in_words, facts)) or "—"
    if isinstance(facts, bool):
        return _("yes") if facts else _("no")
    return "—" if facts in (None, "") else str(facts)
