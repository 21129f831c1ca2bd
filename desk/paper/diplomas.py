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
from scoring.champions import Place, places_on, places_so_far
from scoring.club_table import clubs_on
from scoring.pairs import pairs_on, players_on
from scoring.scoreboard import Scoreboard, scoreboard_of
from scoring.standings import standings_on, teams_tagged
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
    CLUBS = "clubs", _("The best clubs")
    CLUB_MEMBERS = "club_members", _("Each player of the best clubs")


OF_CLUBS = Awarded.CLUBS, Awarded.CLUB_MEMBERS


@dataclass(frozen=True)
class Diploma:
    place: int
    winner: str
    beneath: str = ""
    pairs: Sequence[Sequence[str]] = ()
    # Set where each group has places of its own.
    group: int | None = None


def awards_of(tournament: Tournament) -> list[tuple[str, StrOrPromise]]:
    """In a pairs event the teams are the pairs, and a second order of them could only contradict the first."""
    if tournament.entrant.is_individual:
        of_clubs = [(each.value, each.label) for each in OF_CLUBS if tournament.has_club_table]
        return [(Awarded.TEAMS.value, Awarded.PLAYERS.label), *of_clubs]
    if tournament.entrant.has_pairs:
        return [(each.value, each.label) for each in Awarded if each not in OF_CLUBS]
    awards = {Awarded.TEAMS.value: Awarded.PAIRS.label, Awarded.MEMBERS.value: _("Each player of the best pairs")}
    if not system_of(tournament).places_by_stage:
        awards[Awarded.PLAYERS.value] = Awarded.PLAYERS.label
    return list(awards.items())


def diplomas_of(tournament: Tournament, awarded: Awarded, places: int, tag: str = "") -> list[Diploma]:
    """Those with the tag are numbered again among themselves. All who share a place are given it."""
    if awarded in OF_CLUBS:
        diplomas = _of_clubs(tournament, awarded, tag)
    elif awarded in (Awarded.TEAMS, Awarded.MEMBERS) or tournament.entrant.is_individual:
        diplomas = _of_teams(tournament, awarded, tag)
    else:
        diplomas = _of_people(tournament, awarded, tag)
    return sorted((each for each in diplomas if each.place <= places), key=lambda each: (each.group or 0, each.place))


def _of_teams(tournament: Tournament, awarded: Awarded, tag: str) -> Iterator[Diploma]:
    teams = tournament.teams.prefetch_related("players").in_bulk()
    board = scoreboard_of(tournament)
    tagged = teams_tagged(board, tag)
    rivals = [each for each in _places(board) if each.team.pk in tagged]
    # A team that is still in a knockout holds its place against those behind it, but has not won it.
    held = sorted((each.group or 0, each.best_place) for each in rivals)
    for each in rivals:
        if each.place is None:
            continue
        team, group = teams[each.team.pk], each.group or 0
        place = bisect_left(held, (group, each.place)) - bisect_left(held, (group, 0)) + 1 if tag else each.place
        if tournament.entrant.is_individual:
            yield Diploma(place, team.name, team.club)
        elif awarded == Awarded.MEMBERS:
            beneath = "" if is_named_after(team, team.lineup) else team.name
            yield from (Diploma(place, player.name, beneath, group=each.group) for player in team.lineup)
        else:
            yield _with_its_roster(Diploma(place, team.name, group=each.group), team)


def _with_its_roster(diploma: Diploma, team: Team) -> Diploma:
    names = [player.name for player in team.lineup]
    if is_named_after(team, team.lineup):
        return replace(diploma, winner="\n".join(names))
    roster = ", ".join(names)
    if len(names) <= FEW_PLAYERS and len(roster) <= SHORT_ROSTER:
        return replace(diploma, pairs=[names[first : first + 2] for first in range(0, len(names), 2)])
    return replace(diploma, beneath=roster) if len(roster) <= LONGEST_ROSTER else diploma


def _places(board: Scoreboard) -> list[Place]:
    """Before the end, those that have played are placed as they stand."""
    if not (places := places_on(board)):
        played = {each.team.pk for each in standings_on(board) if each.row.played}
        places = {team: place for team, place in places_so_far(board).items() if team in played}
    return [place for place in places.values() if place.best_place]


def _of_people(tournament: Tournament, awarded: Awarded, tag: str) -> Iterator[Diploma]:
    board = scoreboard_of(tournament)
    for each in (pairs_on if awarded == Awarded.PAIRS else players_on)(board, tag=tag):
        if each.players and each.row.placed:
            named_after_them = is_named_after(each.team, board.programme.lineups.get(each.team.pk, []))
            beneath = "" if named_after_them else each.team.name
            yield Diploma(each.row.rank, "\n".join(map(str, each.players)), beneath)


def _of_clubs(tournament: Tournament, awarded: Awarded, tag: str) -> Iterator[Diploma]:
    for each in clubs_on(scoreboard_of(tournament), tag=tag):
        if not each.row.played:
            continue
        if awarded == Awarded.CLUB_MEMBERS:
            yield from (Diploma(each.row.rank, member.name, each.row.club) for member in each.members)
        else:
            yield Diploma(each.row.rank, each.row.club, each.names if len(each.names) <= LONGEST_ROSTER else "")


def last_played(tournament: Tournament) -> datetime:
    games = Game.objects.filter(match__round__tournament=tournament)
    return games.aggregate(last=Max("changed_at"))["last"] or timezone.now()
