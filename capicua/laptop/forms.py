from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


class NetworkForm(forms.Form):
    """Carries the network that the page showed."""

    address = forms.CharField()
    network = forms.CharField(required=False, empty_value=None)


class FolderForm(forms.Form):
    folder = forms.CharField(label=_("Folder"), max_length=1000, help_text=_("For example: E:\\Capicua"))

    def clean_folder(self) -> Path:
        # Windows puts quotation marks around a path that it copies.
        return Path(self.cleaned_data["folder"].strip('"'))


class BackupForm(forms.Form):
    file = forms.FileField(label=_("A backup file"), required=False, help_text=_("Its name ends in .sqlite3."))

    def __init__(self, found: Sequence[Path], **options: Any) -> None:
        super().__init__(**options)
        gone = {"invalid_choice": _("That backup is no longer there. Choose again.")}
        choices = [(str(path), path.name) for path in found]
        self.fields["found"] = forms.ChoiceField(choices=choices, required=False, error_messages=gone)

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            self.add_error("file", _("Choose a file."))
