from collections.abc import Collection
from datetime import date

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from common.refusals import Refusal

# Outside them a year is a slip of the hand, and some systems cannot put it into a time zone.
FIRST_YEAR, LAST_YEAR = 1971, 2999


def check_year(moment: date) -> None:
    if not FIRST_YEAR <= moment.year <= LAST_YEAR:
        message = _("The year must lie between %(first)s and %(last)s.")
        raise ValidationError(message % {"first": FIRST_YEAR, "last": LAST_YEAR})


def check_fields(row: models.Model, names: Collection[str]) -> None:
    """Refuses what the validators of these fields do not accept."""
    try:
        row.clean_fields(exclude=[field.name for field in row._meta.fields if field.name not in names])
    except ValidationError as error:
        field, reasons = next(iter(error.message_dict.items()))
        raise Refusal(" ".join(reasons), field=field) from error
