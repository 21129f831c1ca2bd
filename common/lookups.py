"""Django finds no row for an id that is too large to store. This has it do the same where the id is a foreign key."""

from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db.models import BigIntegerField, ForeignKey
from django.db.models.fields.related_lookups import RelatedExact

LARGEST_ID = BigIntegerField.MAX_BIGINT


@ForeignKey.register_lookup
class ExactKey(RelatedExact):
    def process_rhs(self, compiler: Any, connection: Any) -> Any:
        if isinstance(self.rhs, int) and abs(self.rhs) > LARGEST_ID:
            raise EmptyResultSet
        return super().process_rhs(compiler, connection)
