"""The doors for who may write from the hall: a table's code, a team's link, and a referee's tables."""

from collections.abc import Collection

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from gameplay.online.arrangements import end_links_given_by_code
from tournaments import limits
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Role, Table, Team, Tournament
from tournaments.models.rounds import new_table_code
from tournaments.models.teams import new_link_key

LAID = action("tables.laid", gettext_lazy("Tables given their codes"))
CODE_REPLACED = action("table.code_replaced", gettext_lazy("Table's code replaced"))
LINK_REPLACED = action("team.link_replaced", gettext_lazy("Team's link replaced"))
TABLES_GIVEN = action("referee.tables_given", gettext_lazy("Referee's tables changed"))


def tables_without_a_code(tournament: Tournament) -> list[int]:
    """Lists the tables that a round of all the teams takes, and that have no code yet."""
    entrant = tournament.entrant
    needed = tournament.teams.playing().count() // entrant.per_match * entrant.pairs_per_side
    known = set(tournament.table_set.values_list("number", flat=True))
    return [number for number in range(1, min(needed, tournament.tables or needed) + 1) if number not in known]


def lay_tables(tournament_id: int, by: Actor) -> list[int]:
    """A round gives its tables their codes. This does so earlier, for cards that are printed the night before."""
    with changing(tournament_id) as tournament:
        if numbers := tables_without_a_code(tournament):
            Table.objects.bulk_create((Table(tournament=tournament, number=n) for n in numbers), batch_size=500)
            log(tournament, by, LAID, after={"tables": len(numbers)})
        return numbers


def replace_code(table: Table, by: Actor) -> None:
    """The old code stops working at once, and so do the seats' links that were made with it."""
    with changing(table.tournament_id, even_if_finished=True) as tournament:
        table.code = new_table_code()
        while Table.objects.filter(code=table.code).exists():
            table.code = new_table_code()
        tournament.table_set.filter(pk=table.pk).update(code=table.code)
        end_links_given_by_code(table)
        log(tournament, by, CODE_REPLACED, after={"table": table.number})


def replace_link(team: Team, by: Actor) -> None:
    with changing(team.tournament_id, even_if_finished=True) as tournament:
        team.link_key = new_link_key()
        tournament.teams.filter(pk=team.pk).update(link_key=team.link_key)
        log(tournament, by, LINK_REPLACED, team_number=team.number)


def give_tables(role: Role, numbers: Collection[int], by: Actor) -> None:
    """They may be given before a round has seated anybody there."""
    if not all(1 <= number <= limits.TABLES for number in numbers):
        raise Refusal(_("A table's number lies between 1 and %(limit)s.") % {"limit": limits.TABLES}, field="tables")
    with changing(role.tournament_id) as tournament:
        stored = tournament.roles.filter(pk=role.pk, kind=Role.Kind.REFEREE).first()
        if stored is None:
            raise Conflict(_("This person is not one of the tournament's referees."), code="no_referee")
        role.tables = sorted(set(numbers))
        if role.tables != stored.tables:
            role.save(update_fields=["tables"])
            after = {"user": role.user_id, "table_numbers": role.tables}
            log(tournament, by, TABLES_GIVEN, before={"table_numbers": stored.tables}, after=after)
