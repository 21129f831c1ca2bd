"""Makes a foreign key that is too large to store find no row, as Django already does for a primary key."""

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
