"""The doors for a tournament itself: make it, and change its settings."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.long_work import step_aside
from desk.setup.dry_run import rescored
from desk.setup.setting_effects import Effects, StateOfPlay, check_knockout_stands, effects_of
from desk.setup.settings.applying import apply_settings, settings_of
from desk.setup.settings.declared import SETTINGS
from desk.setup.settings_change import SettingsChange, slug_taken
from gameplay.changes import rescore
from gameplay.event_size import is_large
from gameplay.models import Game
from gameplay.rescoring import Ahead, count_ahead
from tournaments.access import adopt_if_unowned
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Role, Tournament
from tournaments.names import without_accents
from tournaments.schedule import knockout_has_begun
from tournaments.snapshot import snapshot_of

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
    told = {
        name: value for name, value in settings_of(tournament).items() if SETTINGS[name].applies(tournament.entrant)
    }
    log(tournament, by, CREATED, after=told)
    return tournament


def change_settings(
    tournament_id: int,
    settings: Mapping[str, Any],
    by: Actor,
    *,
    keep_played_targets: bool = False,
    ahead: Ahead | None = None,
) -> Tournament:
    """With `keep_played_targets`, the rounds that have begun take the old target as their own.

    A caller who takes the lock first brings `ahead`.
    """
    if ahead is None:
        ahead = count_for_settings(tournament_id, settings, keep_played_targets=keep_played_targets)
    with changing(tournament_id) as tournament:
        change = SettingsChange(tournament, settings, keep_played_targets)
        if not change.logged:
            return tournament
        in_knockout = knockout_has_begun(tournament)
        before = StateOfPlay.of(change.stored) if in_knockout and change.touches_play else None
        _store(change, by, ahead)
        if before:
            check_knockout_stands(tournament, before, StateOfPlay.of(tournament))
        return tournament


def count_for_settings(tournament_id: int, settings: Mapping[str, Any], *, keep_played_targets: bool = False) -> Ahead:
    """Counts a large event under its new settings, with no lock."""
    if not is_large(tournament_id):
        return {}
    with snapshot_of(tournament_id) as tournament:
        change = SettingsChange(tournament, settings, keep_played_targets)
        _step_aside_for(change)
        return count_ahead(change.rescored_rounds, change.terms_before, confirming=change.confirming)


def try_settings(tournament_id: int, settings: Mapping[str, Any], *, keep_played_targets: bool = False) -> Effects:
    """Tells what `change_settings` would do, or refuses as it would. It only reads, and takes no lock."""
    with snapshot_of(tournament_id) as tournament:
        change = SettingsChange(tournament, settings, keep_played_targets)
        if not change.touches_play:
            return Effects(change.logged.get("before", {}), change.logged.get("after", {}), [], [], [], None)
        _step_aside_for(change)
        games = rescored(change.rescored_rounds, confirming=change.confirming)
        before, after = StateOfPlay.of(change.stored), StateOfPlay.of(tournament, games, change.kept_targets)
        check_knockout_stands(tournament, before, after)
        return effects_of(tournament, change.logged, before, after)


def _step_aside_for(change: SettingsChange) -> None:
    if change.touches_play and is_large(change.stored.pk):
        step_aside(_("Counting the games…"))


def free_slug(name: str, model: type[Model] = Tournament) -> str:
    words = slugify(without_accents(name))
    if len(words) > LONGEST_STEM:
        words = words[: LONGEST_STEM + 1].rpartition("-")[0] or words[:LONGEST_STEM]
    stem = words or str(model._meta.model_name)
    taken = set(model._default_manager.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for number in count(1) if (slug := stem if number == 1 else f"{stem}-{number}") not in taken)


def _store(change: SettingsChange, by: Actor, ahead: Ahead) -> None:
    tournament = change.wanted
    _save(tournament)
    if not tournament.public:
        adopt_if_unowned(tournament, by)
    if change.kept_targets:
        tournament.round_set.filter(number__in=change.kept_targets).update(target=change.stored.game_rules.target)
    if change.confirming:
        games = Game.objects.filter(match__round__tournament=tournament, state=Game.State.OFFICIAL)
        games.filter(confirmed_at=None).update(confirmed_at=timezone.now())
    if change.rescores:
        rescore(tournament, change.terms_before, ahead)
    log(tournament, by, CHANGED, **change.logged)


def _save(tournament: Tournament) -> None:
    try:
        with transaction.atomic():
            tournament.save()
    except IntegrityError as error:
        raise slug_taken(tournament) from error
