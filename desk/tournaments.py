"""The doors for a tournament itself: make it, and change its settings."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from desk.settings import SETTINGS, apply_settings
from gameplay.recount import recount_tournament
from tournaments.actors import Actor
from tournaments.changes import action, changing, differences, log
from tournaments.models import Role, Tournament
from tournaments.names import without_accents
from tournaments.refusals import Conflict, Refusal

CREATED = action("tournament.created", gettext_lazy("Tournament made"))
CHANGED = action("tournament.changed", gettext_lazy("Settings changed"))

FIXED_ONCE_PAIRED = ("system", "groups", "pairs_per_team", "rotations")
RESCORE = {
    *("options", "walkover_score", "hands_after_time", "level_at_time"),
    *("confirmation", "stop_when_decided", "match_by"),
}


@transaction.atomic
def create_tournament(settings: Mapping[str, Any], by: Actor, *, demo: bool = False) -> Tournament:
    """With no `slug`, one is made from the name. A director who makes a tournament manages it."""
    tournament = Tournament(demo=demo, slug=free_slug(settings.get("name", "")))
    apply_settings(tournament, {"rules": tournament.rules, **settings})
    _save(tournament)
    if by.is_user and by.number:
        Role.objects.create(tournament=tournament, user_id=by.number, kind=Role.Kind.DIRECTOR)
    log(tournament, by, CREATED, after=settings_of(tournament))
    return tournament


def change_settings(tournament_id: int, settings: Mapping[str, Any], by: Actor) -> Tournament:
    with changing(tournament_id) as tournament:
        before = settings_of(tournament)
        apply_settings(tournament, settings)
        if changed := differences(before, settings_of(tournament)):
            _check_not_fixed(tournament, changed["after"])
            _save(tournament)
            if RESCORE & set(changed["after"]):
                recount_tournament(tournament)
            if "options" in changed["after"]:
                options = differences(before["options"], tournament.options)
                changed = {when: values | {"options": options[when]} for when, values in changed.items()}
            log(tournament, by, CHANGED, **changed)
        return tournament


def settings_of(tournament: Tournament) -> dict[str, Any]:
    return {name: getattr(tournament, name) for name in SETTINGS}


def free_slug(name: str) -> str:
    stem = slugify(without_accents(name))[:50].strip("-") or "tournament"
    taken = set(Tournament.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for number in count(1) if (slug := stem if number == 1 else f"{stem}-{number}") not in taken)


def _check_not_fixed(tournament: Tournament, changed: Mapping[str, Any]) -> None:
    fixed = [name for name in FIXED_ONCE_PAIRED if name in changed]
    if fixed and tournament.round_set.exists():
        raise Conflict(_("This cannot be changed once a round has been paired."), code="fixed", field=fixed[0])


def _save(tournament: Tournament) -> None:
    try:
        with transaction.atomic():
            tournament.save()
    except IntegrityError as error:
        message = _("Another tournament has the address “%(slug)s”.")
        raise Refusal(message % {"slug": tournament.slug}, code="slug_taken", field="slug") from error
