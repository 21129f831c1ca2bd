from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext_lazy as _

from common.edit_forms import EditForm, RowEditForm
from common.fields import NumbersField, TagsField
from seasons.desk.lifecycle import SEASON_SETTINGS
from seasons.models import Event, Season
from seasons.register.gathering import register_of
from seasons.register.members import details_of, person_in
from tournaments import limits
from tournaments.models import Tournament


class NewSeasonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    earlier = forms.ModelChoiceField(
        Season.objects.none(),
        label=_("Start from"),
        required=False,
        empty_label=_("An empty register"),
        help_text=_("An earlier season gives its people and its scoring, but no events and no points."),
    )

    def __init__(self, own: QuerySet[Season], **options: Any) -> None:
        super().__init__(**options)
        self.fields["earlier"].queryset = own  # type: ignore[attr-defined]
        if not own:
            del self.fields["earlier"]


class SeasonArchiveForm(forms.Form):
    file = forms.FileField(label=_("Season archive"), widget=forms.FileInput({"accept": ".zip"}))


class SeasonForm(RowEditForm):
    place_points = NumbersField(
        label=_("Points for each place"),
        required=False,
        help_text=_("From first place down, such as 10, 6, 3. Those who share a place each get its points."),
    )

    class Meta(RowEditForm.Meta):
        model = Season
        fields = SEASON_SETTINGS
        labels = {"slug": _("Address of its page")}
        help_texts = {
            "slug": _("Letters, digits and hyphens. Links to the old address stop working."),
            "public": _("If not, only its directors see the ranking. The register is never public."),
            "best": _("Leave it empty to count every event."),
        }

    def clean_place_points(self) -> list[int]:
        return self.cleaned_data["place_points"] or []


class AddEventsForm(forms.Form):
    tournaments = forms.ModelMultipleChoiceField(
        Tournament.objects.none(),
        label=_("Your tournaments"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": _("Tick at least one tournament."),
            "invalid_choice": _("One of these was added or deleted while this page was open. Tick the others again."),
        },
    )

    def __init__(self, offered: QuerySet[Tournament], **options: Any) -> None:
        super().__init__(**options)
        field: Any = self.fields["tournaments"]
        field.queryset = offered
        # Last year's cup has the same name as this year's.
        field.label_from_instance = lambda each: f"{each.name} · {date_format(localtime(each.created_at), 'j M Y')}"


class WeightForm(RowEditForm):
    class Meta(RowEditForm.Meta):
        model = Event
        fields = ["weight"]
        help_texts = {"weight": _("Its points are multiplied by this: 2 counts double, and 0 gives none.")}


class DirectorForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the new director's account"),
        help_text=_("Someone with no account gets one by an invitation to any of your tournaments."),
    )


class DeleteSeasonForm(forms.Form):
    confirm = forms.CharField(label=_("Type the season's name"))


class MemberForm(EditForm, forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    licence = forms.CharField(label=_("Licence"), max_length=limits.NAME_LENGTH, required=False)
    club = forms.CharField(label=_("Club"), max_length=limits.NAME_LENGTH, required=False)
    tags = TagsField(label=_("Tags"), required=False, help_text=_("With commas between them."))

    def __init__(self, season: Season, key: str, **options: Any) -> None:
        self.season, self.key = season, key
        super().__init__(**options)

    def stored(self) -> dict[str, Any]:
        return details_of(person_in(register_of(self.season), self.key))
