"""Puts the `before` and `after` of a log entry into words. A fact that it does not know is still shown, by its key."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.db import models
from django.utils import formats, timezone
from django.utils.dateparse import parse_datetime
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from desk.option_fields import option_fields, option_in_words
from gameplay.models import Alert, Game, Hand, Penalty, Sides
from scoring.ranking import CRITERIA
from tournaments.models import Adjustment, Match, Role, Round, Team, Tournament
from tournaments.names import pair_name
from tournaments.variants import PRESET_LABELS

NOTHING = "—"

LABELS = {
    "hand": gettext_lazy("hand"),
    "bots": gettext_lazy("bots, by seat"),
    "turn_seconds": gettext_lazy("seconds for a turn"),
    "one_device": gettext_lazy("on one device"),
    "seat": gettext_lazy("seat"),
    "deal": gettext_lazy("seed of the deal"),
    "end": gettext_lazy("end"),
    "pips": gettext_lazy("pips"),
    "score": gettext_lazy("score"),
    "games": gettext_lazy("games won"),
    "awarded_to": gettext_lazy("awarded to"),
    "time_up": gettext_lazy("time was up"),
    "absent": gettext_lazy("absent"),
    "against": gettext_lazy("against"),
    "card": gettext_lazy("card"),
    "matches": gettext_lazy("matches"),
    "match": gettext_lazy("match"),
    "team": gettext_lazy("team"),
    "teams": gettext_lazy("teams"),
    "player": gettext_lazy("player"),
    "players": gettext_lazy("line-up"),
    "individuals": gettext_lazy("players"),
    "players_edited": gettext_lazy("details edited"),
    "user": gettext_lazy("person"),
    "role": gettext_lazy("role"),
    "table": gettext_lazy("table"),
    "tables": gettext_lazy("tables"),
    "table_numbers": gettext_lazy("tables"),
    "from_round": gettext_lazy("from round"),
    "to_round": gettext_lazy("to round"),
    "pair": gettext_lazy("pair"),
    "rotation": gettext_lazy("rotation"),
    "sitting": gettext_lazy("sitting"),
    "minutes": gettext_lazy("minutes"),
    "status": gettext_lazy("status"),
    "kind": gettext_lazy("kind"),
    "outcome": gettext_lazy("outcome"),
    "early": gettext_lazy("with games or rounds unplayed"),
    "sign_up_number": gettext_lazy("number of the entry"),
    "paid": gettext_lazy("paid"),
    "rounds_keeping_target": gettext_lazy("rounds that keep the old target"),
}
# A fact that is named as a field of one of these takes the field's label and choices.
MODELS = (Tournament, Team, Round, Match, Adjustment, Hand, Penalty, Game, Alert)
AS_INDIVIDUALS = {"team": "player", "teams": "individuals"}
SCORES = ("score", "games", "pips", "walkover_score")


@dataclass(frozen=True)
class FactChange:
    label: str
    # None where the entry has no such fact.
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Wording:
    """The names that an entry's numbers stand for. `players` are those of the entry's own team."""

    teams: Mapping[int, str] = field(default_factory=dict)
    players: Mapping[int, str] = field(default_factory=dict)
    users: Mapping[int, str] = field(default_factory=dict)
    # The teams of the entry's game, under `home` and `away`.
    sides: Mapping[str, str] = field(default_factory=dict)
    # Whether each team is one person.
    individual: bool = False

    def lines(self, before: Any, after: Any) -> list[FactChange]:
        old, new = _by_key(before), _by_key(after)
        lines = []
        # An individual's line-up would only say the name again.
        for key in (key for key in {**new, **old} if not (self.individual and key == "players")):
            was, now = (self.value(key, facts[key]) if key in facts else None for facts in (old, new))
            if {was, now} - {None, NOTHING}:
                lines.append(
                    FactChange(
                        label_of(AS_INDIVIDUALS.get(key, key) if self.individual else key),
                        None if was == now else was,
                        now,
                    )
                )
        return lines

    def value(self, key: str, value: Any) -> str:
        if key.startswith("options.") and (option := _options().get(key.removeprefix("options."))):
            return option_in_words(option, value)
        if value in (None, "", [], {}):
            return NOTHING
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if isinstance(value, dict):
            return "; ".join(f"{label_of(name)}: {self.value(name, each)}" for name, each in value.items())
        if isinstance(value, list):
            return self._list(key, value)
        return self._name(key, value) if isinstance(value, int) else self._word(key, str(value))

    def _list(self, key: str, values: list[Any]) -> str:
        if key == "matches":
            return "; ".join(self.value("match", match) for match in values)
        if key == "match" and values[1:] == [None]:
            return _("%(team)s has a bye") % {"team": self.value("team", values[0])}
        if key == "match":
            return " – ".join(self.value("team", team) for team in values[:2])
        if key == "team":
            return pair_name(self.value("team", partner) for partner in values)
        return ("–" if key in SCORES and len(values) == 2 else ", ").join(self.value(key, each) for each in values)

    def _name(self, key: str, number: int) -> str:
        if key in ("team", "teams", "awarded_to"):
            unnamed = _("Player %(number)s") if self.individual else _("Team %(number)s")
            return self.teams.get(number) or unnamed % {"number": number}
        if key in ("player", "players", "players_edited"):
            return self.players.get(number) or _("Player %(number)s") % {"number": number}
        if key == "usual_day":
            return str(_choices()[key].get(number, number))
        return self.users.get(number, NOTHING) if key == "user" else str(number)

    def _word(self, key: str, word: str) -> str:
        if key in ("against", "absent", "winner") and word in self.sides:
            return self.sides[word]
        if key.endswith("_at") and (moment := _moment(word)):
            return moment
        return str(_choices().get(key, {}).get(word, word))


def in_words(facts: Any) -> str:
    return Wording().value("", facts)


def label_of(key: str) -> str:
    name = key.removeprefix("options.")
    option = _options().get(name) if name != key else None
    column = _columns().get(name)
    label = option.label if option else LABELS.get(name) or (column and column.verbose_name)
    return str(capfirst(label or name.replace("_", " ")))


def _by_key(facts: Any) -> dict[str, Any]:
    """Flattens the facts, so that the options of the rules stand beside the other settings."""
    if not isinstance(facts, dict):
        return {} if facts is None else {"": facts}
    if not isinstance(facts.get("options"), dict):
        return facts
    options = {f"options.{name}": value for name, value in facts["options"].items() if name != "tiles"}
    return {name: value for name, value in facts.items() if name != "options"} | options


def _moment(text: str) -> str | None:
    try:
        moment = parse_datetime(text)
    except ValueError:
        return None
    if moment is None or timezone.is_naive(moment):
        return None
    return formats.date_format(timezone.localtime(moment), "j M Y, H:i")


_options: Callable[[], dict[str, Any]] = cache(option_fields)


@cache
def _columns() -> dict[str, models.Field]:
    return {column.name: column for model in reversed(MODELS) for column in model._meta.concrete_fields}


@cache
def _choices() -> dict[str, dict[Any, Any]]:
    return {name: dict(column.flatchoices) for name, column in _columns().items()} | {
        "rules": PRESET_LABELS,
        "ranking": {name: criterion.label for name, criterion in CRITERIA.items()},
        "role": dict(Role.Kind.choices),
        "against": dict(Sides.choices),
    }
