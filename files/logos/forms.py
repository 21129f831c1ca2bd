from django import forms
from django.utils.translation import gettext_lazy as _

from files.forms import content_of
from tournaments import limits

# An iPhone that is asked for these converts its own kind of photo.
PICTURES = "image/jpeg,image/png,image/webp,image/gif,image/bmp"


class PictureForm(forms.Form):
    file = forms.FileField(label=_("Picture"), widget=forms.FileInput({"accept": PICTURES}))

    def picture(self) -> bytes:
        return content_of(self.cleaned_data["file"], limits.PICTURE_BYTES)


class SponsorForm(PictureForm):
    name = forms.CharField(label=_("Sponsor's name"), max_length=limits.NAME_LENGTH)
    field_order = ["name"]
