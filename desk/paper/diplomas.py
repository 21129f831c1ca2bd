"""Who is given a diploma, and for which place."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Max, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gameplay.models import Game
from scoring.champions import final_places_of
from scoring.pairs import pairs_on, players_on
from scoring.progress import progress_on
from scoring.scoreboard import scoreboard_of
from scoring.standings import has_tag, standings_of
from tournaments.models import Team, Tournament
from tournaments.names import is_named_after
from tournaments.systems import system_of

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
    pairs: Sequence[Sequence[str]] = ()


def awards_of(tournament: Tournament) -> list[tuple[str, StrOrPromise]]:
    """In a pairs event the teams are the pairs, and a second order of them could only contradict the first."""
    if tournament.entrant.has_pairs:
        return list(Awarded.choices)
    awards = {Awarded.TEAMS.value: Awarded.PAIRS.label, Awarded.MEMBERS.value: _("Each player of the best pairs")}
    if not system_of(tournament).places_by_stage:
        awards[Awarded.PLAYERS.value] = Awarded.PLAYERS.label
    return list(awards.items())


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
    for pk, (place, is_won) in _places(tournament).items():
        team = teams[pk]
        if _competes(team) and (not tag or _is_tagged(tournament, team, tag)):
            if not is_won:
                yield place, []
            elif awarded == Awarded.MEMBERS:
                beneath = "" if is_named_after(team, team.lineup) else team.name
                yield place, [Diploma(place, player.name, beneath) for player in team.lineup]
            else:
                yield place, [_with_its_roster(Diploma(place, team.name), team)]


def _is_tagged(tournament: Tournament, team: Team, tag: str) -> bool:
    both_players = tournament.entrant.is_pair and sum(has_tag(player.tags, tag) for player in team.lineup[:2]) == 2
    return both_players or has_tag(team.tags, tag)


def _with_its_roster(diploma: Diploma, team: Team) -> Diploma:
    names = [player.name for player in team.lineup]
    if is_named_after(team, team.lineup):
        return replace(diploma, winner="\n".join(names))
    roster = ", ".join(names)
    if len(names) <= FEW_PLAYERS and len(roster) <= SHORT_ROSTER:
        return replace(diploma, pairs=[names[first : first + 2] for first in range(0, len(names), 2)])
    return replace(diploma, beneath=roster) if len(roster) <= LONGEST_ROSTER else diploma


def _places(tournament: Tournament) -> dict[int, tuple[int, bool]]:
    """By team, as it stands. A team that is still in a knockout holds a place, but has not won it."""
    if progress := progress_on(scoreboard_of(tournament)):
        return {each.team.pk: (each.best_place, each.place is not None) for each in progress}
    if final := final_places_of(tournament):
        return {each.team.pk: (each.place, True) for each in final}
    return {each.team.pk: (each.row.rank, True) for each in standings_of(tournament) if each.row.played}


def _of_people(tournament: Tournament, awarded: Awarded, tag: str) -> Iterator[tuple[int, list[Diploma]]]:
    board = scoreboard_of(tournament)
    for each in (pairs_on if awarded == Awarded.PAIRS else players_on)(board, tag=tag):
        if each.players and _competes(each.team):
            named_after_them = is_named_after(each.team, board.programme.lineups.get(each.team.pk, []))
            beneath = "" if named_after_them else each.team.name
            yield each.row.rank, [Diploma(each.row.rank, "\n".join(map(str, each.players)), beneath)]


def _competes(team: Team) -> bool:
    return team.status != Team.Status.DISQUALIFIED


def last_played(tournament: Tournament) -> datetime:
    games = Game.objects.filter(match__round__tournament=tournament)
    return games.aggregate(last=Max("changed_at"))["last"] or timezone.now()
