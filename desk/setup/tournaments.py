"""The doors for a tournament itself: make it, and change its settings."""

from collections.abc import Mapping
from copy import copy
from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Refusal
from desk.setup.setting_effects import Effects, StateOfPlay, check_knockout_stands, effects_of, last_begun_round
from desk.setup.settings.applying import apply_settings, check_change, settings_of
from desk.setup.settings.declared import SETTINGS
from gameplay.changes import rescore
from gameplay.models import Game
from tournaments.access import adopt_if_unowned
from tournaments.actors import Actor
from tournaments.changes import action, changing, differences, log
from tournaments.choices import Confirmation
from tournaments.models import Role, Tournament
from tournaments.names import without_accents

CREATED = action("tournament.created", gettext_lazy("Tournament made"))
CHANGED = action("tournament.changed", gettext_lazy("Settings changed"))

# Of a slug that is made from the name. It leaves room for a number.
LONGEST_STEM = 50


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


def change_settings(
    tournament_id: int, settings: Mapping[str, Any], by: Actor, *, keep_played_targets: bool = False
) -> Tournament:
    """With `keep_played_targets`, the rounds that have begun take the old target as their own."""
    with changing(tournament_id) as tournament:
        in_knockout = tournament.round_set.published().filter(knockout=True).exists()
        before = StateOfPlay.of(tournament) if in_knockout else None
        if _change(tournament, settings, by, keep_played_targets) and before:
            check_knockout_stands(tournament, before, StateOfPlay.of(tournament))
        return tournament


@transaction.atomic
def try_settings(
    tournament_id: int, settings: Mapping[str, Any], by: Actor, *, keep_played_targets: bool = False
) -> Effects:
    """What `change_settings` would do, or its refusal. The change is really made, and then rolled back."""
    with changing(tournament_id) as tournament:
        before = StateOfPlay.of(tournament)
        changed = _change(tournament, settings, by, keep_played_targets)
        after = StateOfPlay.of(tournament)
        check_knockout_stands(tournament, before, after)
        effects = effects_of(tournament, changed, before, after)
    transaction.set_rollback(True)
    return effects


def free_slug(name: str) -> str:
    words = slugify(without_accents(name))
    if len(words) > LONGEST_STEM:
        words = words[: LONGEST_STEM + 1].rpartition("-")[0] or words[:LONGEST_STEM]
    stem = words or "tournament"
    taken = set(Tournament.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for number in count(1) if (slug := stem if number == 1 else f"{stem}-{number}") not in taken)


def _change(
    tournament: Tournament, settings: Mapping[str, Any], by: Actor, keep_played_targets: bool
) -> dict[str, Any]:
    stored = copy(tournament)
    apply_settings(tournament, settings)
    changed = differences(settings_of(stored), settings_of(tournament))
    if not changed:
        return {}
    check_change(stored, tournament)
    rescores = any(SETTINGS[name].rescores for name in changed["after"])
    _save(tournament)
    if not tournament.public:
        adopt_if_unowned(tournament, by)
    old_target = stored.game_rules.target
    if keep_played_targets and old_target != tournament.game_rules.target:
        played = tournament.round_set.filter(target=None, number__lte=last_begun_round(tournament))
        if numbers := list(played.values_list("number", flat=True)):
            played.update(target=old_target)
            changed["after"]["rounds_keeping_target"] = numbers
    if stored.confirmation == Confirmation.OFF != tournament.confirmation:
        # The pairs of a game that was over before anybody had to confirm it have left their table.
        games = Game.objects.filter(match__round__tournament=tournament, state=Game.State.OFFICIAL)
        games.filter(confirmed_at=None).update(confirmed_at=timezone.now())
    if rescores:
        rescore(tournament)
    if "options" in changed["after"]:
        options = differences(stored.options, tournament.options)
        changed = {when: values | {"options": options[when]} for when, values in changed.items()}
    log(tournament, by, CHANGED, **changed)
    return changed


def _save(tournament: Tournament) -> None:
    try:
        with transaction.atomic():
            tournament.save()
    except IntegrityError as error:
        message = _("Another tournament has the address “%(slug)s”.")
        raise Refusal(message % {"slug": tournament.slug}, code="slug_taken", field="slug") from error
