from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import models

from tournaments.refusals import Refusal


def check_fields(row: models.Model, names: Collection[str]) -> None:
    """Refuses what the validators of these fields do not accept."""
    try:
        row.clean_fields(exclude=[field.name for field in row._meta.fields if field.name not in names])
    except ValidationError as error:
        field, reasons = next(iter(error.message_dict.items()))
        raise Refusal(" ".join(reasons), field=field) from error
