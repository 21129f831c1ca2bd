"""The doors for the order of the teams, and their groups, before round 1."""

from collections.abc import Mapping, Sequence
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from desk.rounds.next_round import no_such_entrant
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Team, Tournament

SEEDED = action("teams.seeded", gettext_lazy("Seeds set"))


def check_seeds_are_open(tournament: Tournament) -> None:
    if tournament.round_set.published().exists():
        raise Conflict(_("Seeds and groups are fixed once round 1 is published."), code="fixed")


def seed_teams(tournament_id: int, order: Sequence[int], groups: Mapping[int, int], by: Actor) -> None:
    """Teams that `order` leaves out follow in their present order. Those not in `groups` are dealt by seed."""
    with changing(tournament_id) as tournament:
        check_seeds_are_open(tournament)
        teams = {team.pk: team for team in tournament.teams.by_seed()}
        if unknown := [team for team in (*order, *groups) if team not in teams]:
            raise no_such_entrant(tournament, unknown[0], "teams")
        if len(set(order)) < len(order):
            raise Refusal(_("A team is listed twice."), code="team_twice", field="teams")
        if wrong := [group for group in groups.values() if not 1 <= group <= tournament.groups]:
            raise Refusal(_("There is no group %(number)s.") % {"number": wrong[0]}, field="groups")
        seeded = [teams[team] for team in dict.fromkeys([*order, *teams])]
        for seed, team in enumerate(seeded, 1):
            team.seed, team.group = seed, groups.get(team.pk) if tournament.groups > 1 else None
        Team.objects.bulk_update(seeded, ["seed", "group"], batch_size=200)
        log(tournament, by, SEEDED, after={"teams": [team.number for team in seeded]})


def draw_seeds(tournament_id: int, by: Actor) -> None:
    """Seeds by lot. The same tournament and teams give the same draw, so it cannot be repeated until it pleases."""
    with changing(tournament_id) as tournament:
        teams = list(tournament.teams.values_list("pk", flat=True))
        seed_teams(tournament_id, Random(f"{tournament.seed}/seeds").sample(teams, len(teams)), {}, by)
