"""A pad watches its own table, so that a hand redraws one pad and not the hall's."""

from collections.abc import Hashable
from functools import lru_cache
from uuid import UUID

from django.db.models import Count, Max, Q

from gameplay.models import Alert, Game
from tournaments.models import LogEntry, Table
from tournaments.topics import revisions_of


def topic_of(table: Table) -> str:
    return f"table:{table.pk}"


@revisions_of("table")
def _tables(ids: list[int]) -> dict[int, Hashable]:
    tables = Table.objects.filter(pk__in=ids)
    revisions: dict[int, Hashable] = {}
    for pk, code, number, *tournament in tables.values_list(
        "pk", "code", "number", "tournament", "tournament__uuid", "tournament__revision"
    ):
        hall, games, alerts = _marks(*tournament)
        revisions[pk] = code, hall, games.get(number), alerts.get(number)
    return revisions


@lru_cache(maxsize=256)
def _marks(tournament_id: int, uuid: UUID, revision: int) -> tuple[Hashable, dict, dict]:
    """Returns the parts of a table's revision. A log entry about no game, such as a clock's, concerns every table."""
    hall = LogEntry.objects.filter(tournament=tournament_id, game_uuid=None).values_list("pk").first()
    games = (
        Game.objects.filter(match__round__tournament=tournament_id)
        .values_list("table")
        .annotate(Max("revision"), needed=Count("pk", filter=~Q(state=Game.State.UNNEEDED)))
    )
    alerts = Alert.objects.filter(tournament=tournament_id).values_list("table")
    counts = alerts.annotate(Count("pk"), Count("settled_at"))
    return hall, {row[0]: row for row in games.order_by()}, {row[0]: row for row in counts.order_by()}
