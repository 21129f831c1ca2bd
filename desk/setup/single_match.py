"""A single match begins in one step: the event, its two teams and its games."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from common.fields import LinesField
from common.refusals import Refusal
from desk.rounds.publishing import publish_round
from desk.setup.forms import TournamentForm
from desk.setup.tournaments import create_tournament
from desk.teams.entering import add_team
from tournaments import limits
from tournaments.actors import Actor
from tournaments.models import Tournament
from tournaments.team_entries import PlayerEntry, TeamEntry

SIDES = ("home", "away")


def _players_field() -> LinesField:
    help_text = _("One on each line, pair by pair. They can also be added later.")
    return LinesField(label=_("Players"), required=False, help_text=help_text, widget=forms.Textarea({"rows": 6}))


class SingleMatchForm(TournamentForm):
    first = ("pairs_per_team", "rotations", "rules", "target", "name")

    home_name = forms.CharField(label=_("Home team"), max_length=limits.NAME_LENGTH)
    home_players = _players_field()
    away_name = forms.CharField(label=_("Away team"), max_length=limits.NAME_LENGTH)
    away_players = _players_field()

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fields["home_name"].widget.attrs["autofocus"] = True
        self.fields["name"].required = False
        self.fields["name"].widget.attrs |= {"autofocus": False, "placeholder": _("The two teams' names")}
        self.fields["rotations"].label = _("Games for each pair")
        self.fields["rotations"].help_text = self.fields["pairs_per_team"].help_text = ""

    def side_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"{side}_name"], self[f"{side}_players"]) for side in SIDES]

    def teams(self) -> list[TeamEntry]:
        data = self.cleaned_data
        return [TeamEntry(data[f"{side}_name"], list(map(PlayerEntry, data[f"{side}_players"]))) for side in SIDES]

    def settings(self) -> dict[str, Any]:
        of_the_teams = " – ".join(str(team.name) for team in self.teams())[: limits.NAME_LENGTH]
        return super().settings() | {"name": self.cleaned_data["name"] or of_the_teams}


@transaction.atomic
def start_single_match(settings: Mapping[str, Any], teams: list[TeamEntry], by: Actor) -> Tournament:
    """`teams` are the home team, then the away team."""
    tournament = create_tournament(settings, by)
    for side, entry in zip(SIDES, teams, strict=True):
        try:
            add_team(tournament.pk, entry, by)
        except Refusal as refusal:
            refusal.field = f"{side}_{refusal.field or 'name'}"
            raise
    publish_round(tournament.pk, 1, by)
    return tournament
