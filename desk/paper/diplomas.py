"""Who is given a diploma, and for which place."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Max, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from gameplay.models import Game
from scoring.champions import Place, final_places_of
from scoring.pairs import pairs_on, players_on
from scoring.scoreboard import scoreboard_of
from scoring.standings import has_tag, standings_of
from tournaments.models import Team, Tournament

# In characters. A diploma has no room for more, and each player can be given one of their own.
LONGEST_ROSTER = 2_500
# A roster within both of these is set in ordinary type, a pair to a line.
SHORT_ROSTER, FEW_PLAYERS = 400, 12


class Awarded(TextChoices):
    TEAMS = "teams", _("The best teams")
    MEMBERS = "members", _("Each player of the best teams")
    PAIRS = "pairs", _("The best pairs")
    PLAYERS = "players", _("The best players")


@dataclass(frozen=True)
class Diploma:
    place: int
    winner: str
    beneath: str = ""
    pairs: Sequence[str] = ()


def diplomas_of(tournament: Tournament, awarded: Awarded, places: int, tag: str = "") -> list[Diploma]:
    """Those with the tag are numbered again among themselves. All who share a place are given it."""
    of_teams = awarded in (Awarded.TEAMS, Awarded.MEMBERS)
    ranked = list(_of_teams(tournament, awarded, tag) if of_teams else _of_people(tournament, awarded, tag))
    ranks = sorted(rank for rank, _diplomas in ranked)
    return [
        replace(diploma, place=place)
        for rank, diplomas in sorted(ranked, key=lambda entry: entry[0])
        if (place := bisect_left(ranks, rank) + 1) <= places
        for diploma in diplomas
    ]


def _of_teams(tournament: Tournament, awarded: Awarded, tag: str) -> Iterator[tuple[int, list[Diploma]]]:
    teams = tournament.teams.prefetch_related("players").in_bulk()
    for place in final_places_of(tournament) or _places_so_far(tournament):
        team = teams[place.team.pk]
        if _competes(team) and (not tag or has_tag(team.tags, tag)):
            if awarded == Awarded.MEMBERS:
                yield place.place, [Diploma(place.place, player.name, team.name) for player in team.lineup]
            else:
                yield place.place, [_with_its_roster(Diploma(place.place, team.name), team)]


def _with_its_roster(diploma: Diploma, team: Team) -> Diploma:
    names = [player.name for player in team.lineup]
    roster = ", ".join(names)
    if len(names) <= FEW_PLAYERS and len(roster) <= SHORT_ROSTER:
        return replace(diploma, pairs=[" · ".join(names[first : first + 2]) for first in range(0, len(names), 2)])
    return replace(diploma, beneath=roster) if len(roster) <= LONGEST_ROSTER else diploma


def _places_so_far(tournament: Tournament) -> list[Place]:
    return [Place(each.row.rank, each.team) for each in standings_of(tournament) if each.row.played]


def _of_people(tournament: Tournament, awarded: Awarded, tag: str) -> Iterator[tuple[int, list[Diploma]]]:
    for each in (pairs_on if awarded == Awarded.PAIRS else players_on)(scoreboard_of(tournament), tag=tag):
        if each.players and _competes(each.team):
            yield each.row.rank, [Diploma(each.row.rank, "\n".join(map(str, each.players)), each.team.name)]


def _competes(team: Team) -> bool:
    return team.status != Team.Status.DISQUALIFIED


def last_played(tournament: Tournament) -> datetime:
    games = Game.objects.filter(match__round__tournament=tournament)
    return games.aggregate(last=Max("changed_at"))["last"] or timezone.now()
