import re
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.edit_forms import RowEditForm
from common.fields import LinesField, TagsField
from common.forms import RowForm
from common.refusals import Refusal
from desk.rounds.forms import TIME_OF_DAY, reason_field
from desk.rounds.walkovers import games_of_team
from desk.teams.identity import Doubt, answered, are_open, doubts_about
from desk.teams.pair_names import name_after
from desk.teams.players import Step
from gameplay.models import UNFINISHED_STATES
from tournaments import limits
from tournaments.models import Player, Team, Tournament
from tournaments.names import LICENCE
from tournaments.team_entries import PlayerEntry, TeamEntry

WITH_LICENCE = re.compile(rf"(.*?[^\s,(])[\s,(]+{LICENCE.pattern}\s*\)?", re.IGNORECASE)
TAGS = TagsField(label=_("Tags"), required=False, help_text=_("Such as: women, veterans"))


class TeamForm(RowEditForm):
    players = LinesField(label=_("Players"), required=False, widget=forms.Textarea({"rows": 7}))
    tags = TAGS

    class Meta(RowForm.Meta):
        model = Team
        fields = ["name", "players", "club", "tags", "pinned_table", "venue", "usual_day", "usual_time"]
        widgets = {"usual_time": TIME_OF_DAY}
        help_texts = {"pinned_table": _("For a player who cannot move. It holds from the next round that is paired.")}

    def __init__(self, tournament: Tournament, **options: Any) -> None:
        super().__init__(**options)
        self.doubts: list[Doubt] = []
        self.fields["name"].label = tournament.entrant.words.name
        with_licence = _("A licence may follow the name, in brackets: (lic. 1234).")
        self.fields["players"].help_text = f"{tournament.entrant.words.players_help} {with_licence}"
        if tournament.entrant.named_after_players:
            self.fields["name"].required = False
            self.fields["name"].help_text = _("Left empty, the pair is named after its players.")
            self.fields["players"].widget.attrs["rows"] = 3

    def stored(self) -> dict[str, Any]:
        stored = super().stored()
        return stored and stored | {"players": [player.name for player in Team(pk=self.instance.pk).lineup]}

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("name") == "":
            data["name"] = name_after(_typed_player(line).name for line in data.get("players", []))
            if not data["name"]:
                self.add_error("players", _("Type the pair's players, or a name for it."))

    def entry(self) -> TeamEntry:
        """Refuses until the page's questions about new names are answered."""
        data = self.cleaned_data
        players = [_typed_player(line) for line in data["players"]]
        self.doubts = doubts_about(self.instance, players) if self.instance.pk else []
        players = answered(players, self.doubts, self.data)
        if are_open(self.doubts, players):
            raise Refusal(str(_("Nothing is saved yet. Say who each new name is.")), code="who_is_it")
        entry = TeamEntry(data["name"], players, data["club"], data["tags"], pinned_table=data["pinned_table"] or 0)
        return replace(
            entry, venue=data["venue"], usual_day=data["usual_day"] or 0, usual_time=data["usual_time"] or ""
        )

    def questions(self) -> list[tuple[Doubt, object]]:
        return [(doubt, self.data.get(doubt.key)) for doubt in self.doubts]


def _typed_player(line: str) -> PlayerEntry:
    found = WITH_LICENCE.fullmatch(line) if len(line) <= 3 * limits.NAME_LENGTH else None
    return PlayerEntry(found[1], found[2]) if found else PlayerEntry(line)


class IndividualForm(RowEditForm):
    """Holds all that is known of someone who enters alone, both as an entrant and as its one player."""

    licence = forms.CharField(label=_("Licence"), required=False, max_length=limits.NAME_LENGTH)
    tags = TAGS

    class Meta(TeamForm.Meta):
        fields = ["name", "club", "licence", "tags", "pinned_table"]

    def stored(self) -> dict[str, Any]:
        stored = super().stored()
        for player in Team(pk=self.instance.pk).lineup if stored else ():
            stored |= {"licence": player.licence, "tags": list(dict.fromkeys([*stored["tags"], *player.tags]))}
        return stored

    def entry(self) -> TeamEntry:
        data = self.cleaned_data
        # A player who was entered under another name than their own keeps theirs, until this one is edited.
        name = self.instance.lineup[0].name if self.instance.pk and "name" not in self.changed_data else data["name"]
        player = PlayerEntry(name, data["licence"], data["tags"])
        return TeamEntry(data["name"], [player], data["club"], data["tags"], pinned_table=data["pinned_table"] or 0)


def entrant_form(tournament: Tournament, **options: Any) -> TeamForm | IndividualForm:
    return IndividualForm(**options) if tournament.entrant.is_individual else TeamForm(tournament, **options)


class PlayerForm(RowEditForm):
    tags = TAGS

    class Meta(RowForm.Meta):
        model = Player
        fields = ["name", "licence", "tags"]
        labels = {"name": _("Name")}


class ReserveForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    licence = forms.CharField(label=_("Licence"), required=False, max_length=limits.NAME_LENGTH)


class SubstitutionForm(forms.Form):
    name = forms.CharField(label=_("A new player"), required=False, max_length=limits.NAME_LENGTH)
    licence = forms.CharField(label=_("Licence of who comes in"), required=False, max_length=limits.NAME_LENGTH)

    def __init__(self, team: Team, **options: Any) -> None:
        super().__init__(**options)
        seats = team.tournament.entrant.size
        players = [(player.pk, player.name) for player in team.lineup]
        # Nobody is chosen at first, or one stray press would bench the first player.
        playing = [("", "—"), *players[:seats]]
        chosen = {"leaving": forms.TypedChoiceField(label=_("Goes out"), coerce=int, choices=playing)}
        if reserves := players[seats:]:
            chosen["reserve"] = forms.TypedChoiceField(label=_("Comes in"), coerce=int, choices=reserves)
            self.fields["name"].label = _("Or a new player")
        else:
            self.fields["name"].label, self.fields["name"].required = _("Comes in"), True
        self.fields = {**chosen, **self.fields}
        if steps := _steps_of(team):
            self.fields["start"] = forms.TypedChoiceField(
                label=_("Plays from"),
                help_text=_("Earlier games keep who played them, even if their sheets are not in yet."),
                coerce=lambda value: Step(*map(int, value.split("."))),
                empty_value=None,
                choices=steps,
                # A page that was opened before the team had games did not ask.
                required=not self.is_bound or self.add_prefix("start") in self.data,
            )

    def coming(self) -> int | str:
        coming: int | str = self.cleaned_data["name"] or self.cleaned_data["reserve"]
        return coming


def _steps_of(team: Team) -> list[tuple[str, str]]:
    """Lists the team's games to choose from. While some have no result, nobody but the director can tell which."""
    games = games_of_team(team).order_by("match__round__number", "rotation")
    rows = list(games.values_list("match__round__number", "rotation", "state"))
    if not rows:
        return []
    several = any(rotation > 1 for _round, rotation, _state in rows)
    words = _("Round %(number)s, rotation %(rotation)s") if several else _("Round %(number)s")
    steps = {f"{round}.{rotation}": words % {"number": round, "rotation": rotation} for round, rotation, _state in rows}
    later = f"{team.tournament.round_set.published().count() + 1}.1", str(_("The next round that is paired"))
    if any(state in UNFINISHED_STATES for *_step, state in rows):
        return [("", "—"), *steps.items(), later]
    return [later, *reversed(steps.items())]


class StatusForm(forms.Form):
    reason = reason_field()
    annul = forms.BooleanField(
        label=_("Annul all its matches"),
        required=False,
        help_text=_("Played or not, they then count for nobody, and it has no place. A return undoes this."),
    )
    from_round = forms.IntegerField(
        label=_("Plays again from round"),
        required=False,
        min_value=1,
        max_value=limits.ROUNDS,
    )
