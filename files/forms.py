import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from files.reading import Column, Meaning, Mend, Reading, tidy
from tournaments import limits
from tournaments.models import Tournament

TABLES = ".csv,.tsv,.txt,.xlsx,.xls,.ods"
# With made-up names.
SAMPLE_TEAMS = "Doble Seis:\nAna Acosta\nLuis Núñez\n…\n\nLa Salida:\nCarmen Gil\n…"
SAMPLE_PAIRS = "Ana Acosta / Luis Núñez\nCarmen Gil / José Paz\nLa Salida: Eva Mota / Juan Lora\n…"
SAMPLE_PLAYERS = "Ana Acosta - Club Norte\nLuis Núñez - Club Sur\nCarmen Gil\n…"
CELL_FIELD = re.compile(r"cell-(\d{1,9})-(\d{1,3})")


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
        sample = {1: SAMPLE_PLAYERS, 2: SAMPLE_PAIRS}.get(tournament.entrant.size, SAMPLE_TEAMS)
        self.fields["text"].widget.attrs["placeholder"] = sample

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
    """Holds the director's answers on how a roster is to be read. They travel in the page's address."""

    sheet = forms.CharField(required=False, strip=False)
    encoding = forms.CharField(required=False)
    columns = forms.MultipleChoiceField(required=False, choices=[(column.value, column.value) for column in Column])
    first_row = forms.IntegerField(required=False, min_value=1)
    by_lines = forms.BooleanField(required=False)

    def answers(self) -> dict[str, Any]:
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}


def mends_sent(sent: Mapping[str, Any], reading: Reading) -> dict[int, Mend]:
    """Returns what was changed on a preview: the cells that were typed over, and the meaning that was pressed."""
    meanings = {line.row: line.meaning for line in reading.lines}
    typed: dict[int, dict[int, str]] = {}
    for name, text in sent.items():
        if (cell := CELL_FIELD.fullmatch(name)) and text != sent.get(name.replace("cell", "was")):
            typed.setdefault(int(cell[1]), {})[int(cell[2])] = tidy(text)
    mends = {row: Mend(meanings[row], cells) for row, cells in typed.items() if row in meanings}
    number, _colon, meaning = sent.get("mend", "").partition(":")
    if meaning in set(Meaning) and (row := next((row for row in meanings if str(row) == number), None)):
        mends[row] = Mend(Meaning(meaning), typed.get(row, {}))
    return mends


def columns_sent(sent: Mapping[str, Any], reading: Reading) -> list[str]:
    """Returns what each column holds, if one of them was changed on a preview."""
    names = [f"column-{column.place}" for column in reading.columns]
    is_changed = any(sent.get(name) != sent.get(f"was-{name}") for name in names)
    return [sent.get(name, Column.IGNORED) for name in names] if is_changed else []


class ArchiveForm(forms.Form):
    file = forms.FileField(label=_("Archive"), widget=forms.FileInput({"accept": ".json,.zip"}))
