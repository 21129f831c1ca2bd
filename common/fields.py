"""Form fields for values that are lists."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


class NumbersField(forms.CharField):
    """Reads a few whole numbers with any separator: `2, 1, 0` or `2-1-0`."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> Any:
        text = super().to_python(value)
        if not text:
            return None
        if not re.fullmatch(r"\d{1,9}([\s,;:/–-]+\d{1,9})*", text):
            raise forms.ValidationError(_("Type whole numbers, with commas between them."))
        return [int(number) for number in re.findall(r"\d+", text)]


class LinesField(forms.CharField):
    widget = forms.Textarea

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(str, value)) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        return [line.strip() for line in (super().to_python(value) or "").splitlines() if line.strip()]


class TagsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        return re.split(r"[,;]", super().to_python(value) or "")
