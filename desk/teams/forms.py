from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.fields import LinesField, TagsField
from common.forms import RowEditForm, RowForm
from desk.rounds.forms import reason_field
from tournaments import limits
from tournaments.models import Player, Team, Tournament
from tournaments.names import pair_name
from tournaments.team_entries import PlayerEntry, TeamEntry

TAGS = TagsField(label=_("Tags"), required=False, help_text=_("Such as: women, veterans"))


class TeamForm(RowEditForm):
    players = LinesField(label=_("Players"), required=False, widget=forms.Textarea({"rows": 7}))
    tags = TAGS

    class Meta(RowForm.Meta):
        model = Team
        fields = ["name", "players", "club", "tags", "pinned_table"]
        help_texts = {"pinned_table": _("For a player who cannot move. It holds from the next round that is paired.")}

    def __init__(self, tournament: Tournament, **options: Any) -> None:
        super().__init__(**options)
        self.fields["name"].label = tournament.entrant.words.name
        self.fields["players"].help_text = tournament.entrant.words.players_help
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
            data["name"] = pair_name(data.get("players", [])[:2])
            if not data["name"]:
                self.add_error("players", _("Type the pair's players, or a name for it."))

    def entry(self) -> TeamEntry:
        data = self.cleaned_data
        players = [PlayerEntry(name) for name in data["players"]]
        return TeamEntry(data["name"], players, data["club"], data["tags"], pinned_table=data["pinned_table"] or 0)


class PlayerForm(RowEditForm):
    tags = TAGS

    class Meta(RowForm.Meta):
        model = Player
        fields = ["name", "licence", "tags"]
        labels = {"name": _("Name")}


class SubstitutionForm(forms.Form):
    name = forms.CharField(label=_("A new player"), required=False, max_length=limits.NAME_LENGTH)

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

    def coming(self) -> int | str:
        coming: int | str = self.cleaned_data["name"] or self.cleaned_data["reserve"]
        return coming


class AdjustmentForm(forms.Form):
    points = forms.IntegerField(label=_("Points"), required=False, help_text=_("A minus sign takes them away."))
    match_points = forms.IntegerField(label=_("Match points"), required=False)
    round_number = forms.IntegerField(label=_("From round"), required=False, min_value=0)
    reason = reason_field(required=True)

    def figures(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value is not None}


class StatusForm(forms.Form):
    reason = reason_field()
    from_round = forms.IntegerField(
        label=_("Plays again from round"),
        required=False,
        min_value=1,
        max_value=limits.ROUNDS,
        help_text=_("Its walkovers in earlier rounds stay."),
    )
