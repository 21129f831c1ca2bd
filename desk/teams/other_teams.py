"""Notices a player who is also in another team. Only the director can tell a transfer from a namesake or a cheat."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from desk.teams.identity import has_played
from tournaments.models import Player, Team
from tournaments.names import licence_key, without_accents
from tournaments.team_entries import PlayerEntry


class OtherTeams:
    """Holds the players of some teams by what tells a person: the licence, and the name in any order."""

    def __init__(self, players: Iterable[tuple[int, str, str]]) -> None:
        """Takes each player's id, name and licence."""
        self._holders: dict[object, list[int]] = defaultdict(list)
        for pk, name, licence in players:
            for mark in _marks(name, licence):
                self._holders[mark].append(pk)

    @classmethod
    def of(cls, teams: Iterable[Team]) -> "OtherTeams":
        return cls(Player.objects.filter(team__in=teams).values_list("pk", "name", "licence"))

    def warnings(self, players: Iterable[Player | PlayerEntry]) -> Iterator[str]:
        for player in players:
            licence = licence_key(player.licence or "")
            found = {pk for mark in _marks(player.name, licence) for pk in self._holders.get(mark, ())}
            for other in Player.objects.filter(pk__in=found).select_related("team").order_by("pk"):
                if warning := _warning(player.name, licence, other):
                    yield warning


def also_in_other_teams(team: Team, players: Iterable[Player] | None = None) -> list[str]:
    """Returns a sentence for each of these players, or of the team's, whom another team of the tournament has too."""
    if team.tournament.entrant.is_individual:
        return []
    others = OtherTeams.of(team.tournament.teams.exclude(pk=team.pk))
    return list(others.warnings(team.lineup if players is None else players))


def _warning(name: str, licence: str, other: Player) -> str:
    if licence and licence_key(other.licence) not in ("", licence):
        return ""
    suspensions = list(other.suspensions.current())
    is_listed = other.position and not other.team.is_out
    if not (is_listed or suspensions or has_played(other)):
        return ""
    if _words(name) != _words(other.name):
        message = _("%(player)s has the same licence as %(other)s, of %(team)s.")
    elif is_listed:
        message = _("%(player)s is also on the list of %(team)s.")
    else:
        message = _("%(player)s was on the list of %(team)s.")
    return " ".join([message % {"player": name, "other": other, "team": other.team}, *map(str, suspensions)])


def _marks(name: str, licence: str) -> Iterator[object]:
    # A first name alone is borne by too many.
    if len(words := _words(name)) > 1:
        yield words
    if key := licence_key(licence):
        yield key


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(without_accents(name).replace(",", " ").replace("-", " ").split()))
