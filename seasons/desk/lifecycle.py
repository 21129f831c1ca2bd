"""The doors for a season itself: make it, change its settings, delete it."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Refusal
from desk.setup.tournaments import free_slug
from seasons.locking import changing_season, log_season, season_action
from seasons.models import Season
from seasons.register.inheriting import inherit_register
from tournaments import limits
from tournaments.actors import Actor
from tournaments.changes import differences
from tournaments.names import clean_name, name_key

CREATED = season_action("season.created", gettext_lazy("Season made"))
CHANGED = season_action("season.changed", gettext_lazy("Settings changed"))

SCORING = ("place_points", "win_points", "attendance_points", "best")
SEASON_SETTINGS = ("name", "slug", "public", *SCORING)


@transaction.atomic
def create_season(settings: Mapping[str, Any], by: Actor, *, earlier: Season | None = None) -> Season:
    """With no `slug`, one is made from the name. An `earlier` season gives its register and its scoring."""
    season = Season(slug=free_slug(settings.get("name", ""), Season))
    inherited = {name: getattr(earlier, name) for name in SCORING} if earlier else {}
    store_season(season, {**inherited, **settings})
    if by.is_user and by.number:
        season.directors.add(by.number)
    people = {"people": inherit_register(season, earlier)} if earlier else {}
    log_season(season, by, CREATED, after=season_settings(season) | people)
    return season


def change_season(season_id: int, settings: Mapping[str, Any], by: Actor) -> Season:
    with changing_season(season_id) as season:
        before = season_settings(season)
        store_season(season, settings)
        if changed := differences(before, season_settings(season)):
            log_season(season, by, CHANGED, **changed)
        return season


def delete_season(season_id: int, confirm: str) -> None:
    """Deletes its register and its log for good. Its tournaments stay. `confirm` must be its name or its slug."""
    with changing_season(season_id) as season:
        if name_key(confirm) not in (name_key(season.name), name_key(season.slug)):
            message = _("To delete the season, type its name: %(name)s")
            raise Refusal(message % {"name": season.name}, code="not_confirmed", field="confirm")
        season.delete()


def season_settings(season: Season) -> dict[str, Any]:
    return {name: getattr(season, name) for name in SEASON_SETTINGS}


def store_season(season: Season, settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        setattr(season, name, value)
    season.name = clean_name(season.name)
    _check_place_points(season.place_points)
    try:
        season.clean_fields()
    except ValidationError as error:
        field, reasons = next(iter(error.message_dict.items()))
        raise Refusal(" ".join(reasons), field=field) from error
    try:
        with transaction.atomic():
            season.save()
    except IntegrityError as error:
        message = _("Another season has the address “%(slug)s”.")
        raise Refusal(message % {"slug": season.slug}, code="slug_taken", field="slug") from error


def _check_place_points(points: list[int]) -> None:
    if len(points) > limits.TEAMS or not all(0 <= each <= limits.POINTS for each in points):
        message = _("Give at most %(places)s places, with at most %(points)s points each.")
        raise Refusal(message % {"places": limits.TEAMS, "points": limits.POINTS}, code="limit", field="place_points")
