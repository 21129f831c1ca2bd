"""A change of settings that has been checked, and is not yet stored."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from django.utils.translation import gettext as _

from common.refusals import Refusal
from desk.setup.setting_effects import last_begun_round
from desk.setup.settings.applying import apply_settings, check_change, settings_of
from desk.setup.settings.declared import SETTINGS
from gameplay.rescoring import starts_confirming, terms_by_round, terms_of
from tournaments.changes import check_not_finished, differences
from tournaments.models import Round, Tournament

# These cannot touch a game or a rank.
LABELS_ONLY = {"name", "venue", "time_zone", "public", "league", "single_match", "sign_up", "most_teams"}


class SettingsChange:
    """Puts the settings on `tournament`, unsaved, or refuses them. Nothing here takes long."""

    def __init__(self, tournament: Tournament, settings: Mapping[str, Any], keep_played_targets: bool) -> None:
        check_not_finished(tournament)
        self.stored = stored = copy(tournament)
        self.wanted = tournament
        self.terms_before = terms_by_round(stored)
        apply_settings(tournament, settings)
        # The `before` and `after` of the log's entry, or nothing if nothing changes.
        self.logged = differences(settings_of(stored), settings_of(tournament))
        names = set(self.logged.get("after", ()))
        if names:
            check_change(stored, tournament)
        if "slug" in names and Tournament.objects.filter(slug=tournament.slug).exists():
            raise slug_taken(tournament)
        self.touches_play = bool(names - LABELS_ONLY)
        self.rescores = any(SETTINGS[name].rescores for name in names)
        self.confirming = starts_confirming(stored, tournament)
        # By number, the rounds that take the old target as their own.
        self.kept_targets: dict[int, int] = {}
        if keep_played_targets and stored.game_rules.target != tournament.game_rules.target:
            played = tournament.round_set.filter(target=None, number__lte=last_begun_round(tournament))
            self.kept_targets = dict.fromkeys(played.values_list("number", flat=True), stored.game_rules.target)
        if self.kept_targets:
            self.logged["after"]["rounds_keeping_target"] = list(self.kept_targets)
        if "options" in names:
            options = differences(stored.options, tournament.options)
            self.logged = {when: values | {"options": options[when]} for when, values in self.logged.items()}

    @property
    def rescored_rounds(self) -> list[Round]:
        """Returns the rounds whose games have to be counted again, as they are to be."""
        rounds = list(self.wanted.round_set.published()) if self.rescores else []
        for round in rounds:
            round.target = self.kept_targets.get(round.number, round.target)
        return [round for round in rounds if terms_of(round) != self.terms_before[round.pk]]


def slug_taken(tournament: Tournament) -> Refusal:
    message = _("Another tournament has the address “%(slug)s”.")
    return Refusal(message % {"slug": tournament.slug}, code="slug_taken", field="slug")
