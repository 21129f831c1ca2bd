from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from files.reading import Column
from tournaments import limits
from tournaments.models import Tournament

TABLES = ".csv,.tsv,.txt,.xlsx,.xls,.ods"
# With made-up names.
SAMPLE_TEAMS = "Doble Seis:\nAna Acosta\nLuis Núñez\n…\n\nLa Salida:\nCarmen Gil\n…"
SAMPLE_PAIRS = "Ana Acosta / Luis Núñez\nCarmen Gil / José Paz\nLa Salida: Eva Mota / Juan Lora\n…"


def content_of(file: UploadedFile, most_bytes: int) -> bytes:
    limits.check_file_size(file.size or 0, most_bytes)
    return bytes(file.read())


class SheetsForm(forms.Form):
    file = forms.FileField(label=_("File"), widget=forms.FileInput({"accept": TABLES}))


class RosterForm(forms.Form):
    text = forms.CharField(
        label=_("Paste a list from a chat or a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "autofocus": True, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("Excel, OpenDocument, CSV or plain text."),
        required=False,
        widget=forms.FileInput({"accept": TABLES}),
    )

    def __init__(self, tournament: Tournament, **options: Any) -> None:
        super().__init__(**options)
        self.fields["text"].widget.attrs["placeholder"] = SAMPLE_PAIRS if tournament.entrant.is_pair else SAMPLE_TEAMS

    def clean(self) -> None:
        given = bool(self.cleaned_data.get("text", "").strip()) + bool(self.cleaned_data.get("file"))
        if given == 2:
            raise forms.ValidationError(_("Give either a list or a file, not both."))
        if not given and not self.errors:
            raise forms.ValidationError(_("Paste a list, or choose a file."))

    def content(self) -> bytes:
        if file := self.cleaned_data["file"]:
            return content_of(file, limits.ROSTER_BYTES)
        # The mark in front spares the reader from guessing the encoding.
        return str(self.cleaned_data["text"]).encode("utf-8-sig", "replace")


class ReadingForm(forms.Form):
    """The director's answers on how a roster is to be read. They travel in the page's address."""

    sheet = forms.CharField(required=False, strip=False)
    encoding = forms.CharField(required=False)
    columns = forms.MultipleChoiceField(required=False, choices=[(column.value, column.value) for column in Column])
    first_row = forms.IntegerField(required=False, min_value=1)

    def answers(self) -> dict[str, Any]:
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}


class ArchiveForm(forms.Form):
    file = forms.FileField(label=_("Archive"), widget=forms.FileInput({"accept": ".json,.zip"}))
