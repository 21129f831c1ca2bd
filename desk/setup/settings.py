"""A tournament's settings: their public names, and the checks that a page, the API and a file all pass."""

from collections.abc import Mapping
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from tzlocal import get_localzone_name

import domino
from common.refusals import Refusal
from scoring.ranking import CRITERIA
from tournaments import limits
from tournaments.choices import MatchBy
from tournaments.engine_refusals import engine_refusals
from tournaments.models import Tournament
from tournaments.names import clean_name, clean_text
from tournaments.systems import system_of
from tournaments.variants import tiles_with

SETTINGS = (
    *("slug", "name", "venue", "time_zone", "public", "rules", "options"),
    *("system", "rounds", "groups", "playoff", "legs", "third_place", "clubs_apart", "seed"),
    *("pairs_per_team", "rotations", "tables"),
    *("cap", "stop_when_decided", "match_by", "match_points", "ranking", "bye", "walkover_score"),
    *("time_limit", "hands_after_time", "level_at_time", "confirmation"),
)


def settings_of(tournament: Tournament) -> dict[str, Any]:
    return {name: getattr(tournament, name) for name in SETTINGS}


def apply_settings(tournament: Tournament, settings: Mapping[str, Any]) -> None:
    """Sets and checks them, and saves nothing. `options` override the named preset, or else the stored options."""
    stored_options = tournament.options
    for name, value in settings.items():
        setattr(tournament, name, value)
    tournament.options = _full_options(tournament.rules, settings, stored_options)
    tournament.name = clean_name(tournament.name)
    tournament.venue = clean_text(tournament.venue, field="venue")
    tournament.time_zone = _known_zone(tournament.time_zone) if tournament.time_zone else local_zone()
    try:
        tournament.clean_fields()
    except ValidationError as error:
        field, reasons = next(iter(error.message_dict.items()))
        raise Refusal(" ".join(reasons), field=field) from error
    _check_system(tournament)
    _check_scoring(tournament)


def local_zone() -> str:
    try:
        return _known_zone(get_localzone_name() or "UTC")
    except (LookupError, ValueError, OSError, Refusal):
        return "UTC"


def _full_options(preset: str, settings: Mapping[str, Any], stored: dict[str, Any]) -> dict[str, Any]:
    with engine_refusals("rules"):
        base = domino.rules_for(preset).options() if "rules" in settings else stored
    overrides = settings.get("options") or {}
    if "highest" in overrides and "tiles" not in overrides:
        # One follows from the other, so nobody should have to say both.
        base = base | {"tiles": tiles_with(overrides["highest"])}
    with engine_refusals("options"):
        return domino.Rules.from_options(base | overrides).options()


def _known_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise Refusal(_("There is no time zone “%(name)s”.") % {"name": name}, field="time_zone") from error


def _check_system(tournament: Tournament) -> None:
    system_of(tournament).check_settings(tournament)
    if tournament.playoff == 1:
        raise Refusal(_("A playoff needs at least two teams."), field="playoff")
    if tournament.tables and tournament.tables < tournament.pairs_per_team:
        raise Refusal(_("A match needs a table for each pair of a team."), field="tables")


def _check_scoring(tournament: Tournament) -> None:
    if tournament.game_rules.target > limits.TARGET:
        message = _("A target cannot be over %(limit)s.")
        raise Refusal(message % {"limit": limits.TARGET}, code="limit", field="options")
    if not _is_falling(tournament.match_points, 3):
        message = _("Give three whole numbers, none above the one before: for a win, a draw and a loss.")
        raise Refusal(message, field="match_points")
    if tournament.walkover_score is not None and not _is_falling(tournament.walkover_score, 2):
        message = _("Give two whole numbers: the score of the pair that came, then that of the absent pair.")
        raise Refusal(message, field="walkover_score")
    if tournament.stop_when_decided and tournament.match_by != MatchBy.GAMES:
        raise Refusal(_("Only a match that is won by games can end early."), field="stop_when_decided")
    for place, name in enumerate(tournament.ranking):
        if name not in CRITERIA:
            message = _("“%(name)s” is not one of the criteria: %(known)s.")
            raise Refusal(message % {"name": name, "known": ", ".join(CRITERIA)}, field="ranking")
        if name in tournament.ranking[:place]:
            raise Refusal(_("“%(name)s” is in the ranking twice.") % {"name": CRITERIA[name].label}, field="ranking")


def _is_falling(numbers: list[int], length: int) -> bool:
    in_range = all(0 <= number <= limits.POINTS for number in numbers)
    return len(numbers) == length and in_range and numbers == sorted(numbers, reverse=True)
