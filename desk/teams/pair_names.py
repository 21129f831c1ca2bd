"""Keeps the name of a pair that is named after its players in step with them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy

from tournaments import limits
from tournaments.actors import Actor
from tournaments.changes import action, log
from tournaments.models import Team, Tournament
from tournaments.names import name_key, pair_name, without_accents
from tournaments.team_entries import check_name_is_free

RENAMED = action("team.renamed", gettext_lazy("Pair renamed after its players"))


def name_after(players: Iterable[object]) -> str:
    return pair_name(list(players)[:2])[: limits.NAME_LENGTH].strip()


def bears_its_players_names(team: Team) -> bool:
    """Tells a pair that has no name of its own."""
    named_so = team.tournament.entrant.named_after_players
    return named_so and without_accents(team.name) == without_accents(name_after(team.lineup))


@contextmanager
def name_following_players(team: Team, by: Actor) -> Iterator[None]:
    """Goes around any change to a team's players. A name that the change itself gives to the team stands."""
    follows, old, players_before = bears_its_players_names(team), team.name, name_after(team.lineup)
    yield
    if not follows or team.name != old or (new := name_after(team.lineup)) in ("", old, players_before):
        return
    if team.tournament.entrant.is_individual:
        check_name_is_free(team, new)
    if not team.tournament.teams.filter(name_key=name_key(new)).exclude(pk=team.pk).exists():
        team.name, team.name_key = new, name_key(new)
        team.save(update_fields=["name", "name_key"])
        log(team.tournament, by, RENAMED, team_number=team.number, before={"name": old}, after={"name": new})


def former_names(tournament: Tournament) -> dict[str, int]:
    """Returns the ids of renamed pairs by the names that they had, which an earlier file still uses."""
    ids = dict(tournament.teams.values_list("number", "pk"))
    # Whatever renames an individual corrects a player's name.
    kind = {"action__startswith": "team."} if tournament.entrant.is_individual else {"action": RENAMED}
    renamings = tournament.log.filter(**kind, team_number__in=ids).order_by("pk")
    return {
        str(name): ids[number]
        for number, name in renamings.values_list("team_number", "before__name")
        if number and name
    }
