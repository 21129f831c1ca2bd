from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits


class FileForm(forms.Form):
    file = forms.FileField(label=_("File"))

    def read(self, most_bytes: int) -> bytes:
        limits.check_file_size(self.cleaned_data["file"].size, most_bytes)
        return bytes(self.cleaned_data["file"].read())
