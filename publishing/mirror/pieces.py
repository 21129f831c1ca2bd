"""What both ends must see alike: a piece's digest, and the list of the pieces that a mirror holds."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from publishing.models import Piece

Values = dict[str, Any]
# A digest by the name of its piece. An empty one says that the piece has been dropped.
Digests = dict[str, str]

CONTENT_TYPE = "application/gzip"
KEY_SCHEME = "Mirror"
ROWS_AT_ONCE = 500


def digest_of_piece(values: Values) -> str:
    # PostgreSQL does not keep the order of a JSON object's keys.
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


def held_by_mirror(tournament_id: int) -> Digests:
    return dict(Piece.objects.filter(tournament=tournament_id).exclude(digest="").values_list("name", "digest"))


def note_pieces(tournament_id: int, digests: Digests, row_ids: Mapping[str, int] | None = None) -> None:
    pieces = (
        Piece(tournament_id=tournament_id, name=name, digest=digest, row_id=(row_ids or {}).get(name))
        for name, digest in digests.items()
    )
    Piece.objects.bulk_create(
        pieces,
        ROWS_AT_ONCE,
        update_conflicts=True,
        unique_fields=["tournament", "name"],
        update_fields=["digest", "row_id"],
    )
