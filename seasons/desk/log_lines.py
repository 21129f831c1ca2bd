"""A season's log in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.formats import number_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from seasons.desk.lifecycle import SEASON_SETTINGS
from seasons.locking import SEASON_ACTIONS
from seasons.models import Season, SeasonLogEntry
from seasons.register.gathering import register_of
from tournaments.actors import Actor
from tournaments.models import User

DETAIL_LABELS = {
    "name": gettext_lazy("Name"),
    "licence": gettext_lazy("Licence"),
    "club": gettext_lazy("Club"),
    "tags": gettext_lazy("Tags"),
}
LABELS = {name: Season._meta.get_field(name).verbose_name for name in SEASON_SETTINGS} | {  # type: ignore[union-attr]
    "weight": gettext_lazy("weight"),
    "people": gettext_lazy("people taken from the earlier register"),
}


@dataclass(frozen=True)
class LogLine:
    entry: SeasonLogEntry
    what: str
    who: str
    facts: list[str]


def in_words(season: Season, entries: Sequence[SeasonLogEntry]) -> list[LogLine]:
    """People are named as they are called now, so one who was erased is not named."""
    names = {
        "user": dict(User.objects.values_list("pk", "username")),
        "members": {number: person.name for number, person in register_of(season).by_member.items()},
    }
    return [
        LogLine(entry, str(SEASON_ACTIONS.get(entry.action, entry.action)), _who(entry, names), [*_facts(entry, names)])
        for entry in entries
    ]


def _who(entry: SeasonLogEntry, names: dict[str, dict[int, str]]) -> str:
    actor = Actor.parse(entry.actor)
    return names["user"].get(actor.number or 0, str(actor.kind.label))


def _facts(entry: SeasonLogEntry, names: dict[str, dict[int, str]]) -> Iterator[str]:
    before, after = entry.before or {}, entry.after or {}
    facts = before | after
    if "tournament" in facts:
        yield facts["tournament"]
    if "user" in facts:
        yield names["user"].get(facts["user"], "—")
    if people := [names["members"][number] for number in facts.get("members", ()) if number in names["members"]]:
        yield " · ".join(dict.fromkeys(people))
    if "details" in facts:
        yield ", ".join(str(DETAIL_LABELS[name]) for name in facts["details"])
    if "kind" in facts:
        yield str(SEASON_ACTIONS[f"member.{facts['kind']}"])
    for name, label in LABELS.items():
        if values := [_shown(side[name]) for side in (before, after) if name in side]:
            yield f"{capfirst(label)}: {' → '.join(values)}"


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "—"
    if isinstance(value, float):
        return number_format(f"{value:g}")
    return "—" if value is None else str(value)
