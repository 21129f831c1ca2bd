from django import forms
from django.utils.translation import gettext_lazy as _

from common.forms import RowForm
from tournaments.models import Announcement


class AnnouncementForm(RowForm):
    class Meta(RowForm.Meta):
        model = Announcement
        fields = ["text"]
        widgets = {"text": forms.Textarea({"rows": 2})}
        help_texts = {"text": _("It shows at once on the projector and on the public pages, until you take it down.")}
