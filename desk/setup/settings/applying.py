"""Puts settings on a tournament, through the checks that a page, the API and a file all pass."""

from collections.abc import Mapping
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from tzlocal import get_localzone_name

import domino
from common.refusals import Conflict, Refusal
from desk.setup.settings.declared import SETTINGS
from tournaments.engine_refusals import engine_refusals
from tournaments.models import Tournament
from tournaments.names import clean_name, clean_text
from tournaments.systems import system_of
from tournaments.variants import tiles_with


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
    system_of(tournament).check_settings(tournament)
    for setting in SETTINGS.values():
        if setting.check:
            setting.check(tournament)


def fixed_settings(tournament: Tournament) -> dict[str, str]:
    """Returns each setting that cannot change now, with the reason."""
    reasons = {name: setting.fixed(tournament) for name, setting in SETTINGS.items() if setting.fixed}
    return {name: reason for name, reason in reasons.items() if reason}


def check_change(stored: Tournament, wanted: Tournament) -> None:
    """Refuses what the rounds already published do not allow."""
    changed = [
        setting
        for name, setting in SETTINGS.items()
        if getattr(stored, setting.meaning or name) != getattr(wanted, setting.meaning or name)
    ]
    for setting in changed:
        if setting.fixed and (reason := setting.fixed(stored)):
            raise Conflict(reason, code="fixed", field=setting.name)
    for setting in changed:
        if setting.check_change:
            setting.check_change(stored, wanted)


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
