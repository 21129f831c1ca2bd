"""Which tables a signed-in user may keep the score of."""

from django.db.models import Q

from tournaments.access import Visitor, manages
from tournaments.models import Role, Table, User


def may_referee(user: Visitor, table: Table) -> bool:
    if not isinstance(user, User) or not user.is_active:
        return False
    role = Role.objects.filter(user=user, tournament=table.tournament_id).first()
    return bool(role and table.number in role.tables) or manages(user, table.tournament)


def tables_of(user: User) -> list[Table]:
    """Lists a referee's tables in the tournaments that are not finished, the newest tournament first."""
    given = Q(pk__in=[])
    for role in user.roles.filter(tournament__finished_at=None):
        given |= Q(tournament=role.tournament_id, number__in=role.tables)
    return list(Table.objects.filter(given).select_related("tournament").order_by("-tournament_id", "number"))
