"""Several tables, as a director types and reads them: `1-6, 9`."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django import forms
from django.utils.translation import gettext as _

RUN = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4}))?")


class TablesField(forms.CharField):
    def clean(self, value: Any) -> set[int]:
        text = re.sub(r"\s*[-–]\s*", "-", super().clean(value))
        numbers: set[int] = set()
        for part in dict.fromkeys(re.findall(r"[^\s,;]+", text)):
            run = RUN.fullmatch(part)
            if not run or int(run[1]) > int(run[2] or run[1]):
                raise forms.ValidationError(_("“%(part)s” is no table and no run of tables.") % {"part": part[:30]})
            numbers.update(range(int(run[1]), int(run[2] or run[1]) + 1))
        return numbers


def as_runs(numbers: Iterable[int]) -> str:
    """1, 2, 3 and 7 are `1–3, 7`."""
    runs = ([n for _place, n in run] for _gap, run in groupby(enumerate(sorted(numbers)), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
