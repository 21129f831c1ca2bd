"""A command cannot ask how a file is meant, so it says which flags answer."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.reading import UnclearColumns, UnclearSheet


@contextmanager
def naming_the_flags() -> Iterator[None]:
    try:
        yield
    except (UnclearColumns, UnclearSheet) as question:
        if isinstance(question, UnclearSheet):
            flags = f'--sheet "{question.sheets[-1]}"'
        else:
            flags = f"--columns {','.join(question.guess)} --first-row {question.first_row}"
        raise Refusal(question.message + "\n" + _("For example: %(flags)s") % {"flags": flags}) from question
