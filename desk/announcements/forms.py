from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=_("Announcement"),
        max_length=limits.REASON_LENGTH,
        help_text=_("It shows at once on the projector and on the public pages, until you take it down."),
        widget=forms.Textarea({"rows": 2}),
    )
