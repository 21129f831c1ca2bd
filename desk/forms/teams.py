from django import forms
from django.utils.translation import gettext_lazy as _

from desk.forms.fields import LinesField, TagsField
from tournaments import limits
from tournaments.teams import PlayerEntry, TeamEntry


class TeamForm(forms.Form):
    name = forms.CharField(label=_("Team name"), max_length=limits.NAME_LENGTH)
    players = LinesField(
        label=_("Players"),
        required=False,
        help_text=_("One on each line. The first two are pair 1, and so on; the rest are reserves."),
        widget=forms.Textarea({"rows": 7}),
    )
    club = forms.CharField(label=_("Club"), required=False, max_length=limits.NAME_LENGTH)
    tags = TagsField(label=_("Tags"), required=False, help_text=_("Such as: women, veterans"))

    def entry(self) -> TeamEntry:
        data = self.cleaned_data
        return TeamEntry(data["name"], [PlayerEntry(name) for name in data["players"]], data["club"], data["tags"])
