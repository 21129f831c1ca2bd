"""Reads a season's register. It follows from the events and the directors' decisions, so reading writes nothing."""

from collections import defaultdict
from collections.abc import Container, Iterable
from functools import partial
from typing import Any

from desk.erasure.erasing import ERASED
from desk.erasure.stand_ins import is_stand_in
from gameplay.models import SEATS, UNBEGUN_STATES, Game
from seasons.committed_memo import CommittedMemo
from seasons.models import Decision, Member, Season, Tie
from seasons.register.likeness import look_alike
from seasons.register.matching import Known, match
from seasons.register.people import Appearance, Register
from tournaments.models import Player, Tournament, any_of
from tournaments.names import licence_key

_registers = CommittedMemo(most=20)
_rosters = CommittedMemo(most=500)


def register_of(season: Season) -> Register:
    return _registers(season.pk, partial(_read, season), season.edition())


def kept_members(season: Season) -> dict[int, int]:
    """Gives, for the number of each member who was joined to another, the number of the one who stands for both."""
    joins = season.decisions.filter(kind=Decision.Kind.JOINED).order_by("-id")
    kept: dict[int, int] = {}
    for member, other in joins.values_list("member__number", "other__number"):
        kept[other] = kept.get(member, member)
    return kept


def standing_ties(season: Season, appearances: Iterable[Appearance]) -> dict[int, Tie]:
    """Gives the tie that holds for each of these players who has one."""
    latest = {tie.player_id: tie for tie in Tie.objects.filter(member__season=season)}
    return {
        each.player_id: tie
        for each in appearances
        if (tie := latest.get(each.player_id)) and (each.erased or still_fits(tie, each))
    }


def still_fits(tie: Tie, player: Appearance | Player) -> bool:
    if licence_key(tie.licence) and licence_key(player.licence):
        return licence_key(tie.licence) == licence_key(player.licence)
    return look_alike(tie.name, player.name)


def register_among(season: Season, tournaments: Iterable[Tournament]) -> Register:
    """Has the same people as the whole register, with no spelling, club or tag from any other event."""
    hidden = set(season.events.values_list("tournament", flat=True)) - {each.pk for each in tournaments}
    return _read(season, hidden) if hidden else register_of(season)


def _read(season: Season, hidden: Container[int] = ()) -> Register:
    appearances = [each for event in season.events.select_related("tournament") for each in _roster(event.tournament)]
    return match(appearances, _known(season, appearances), hidden)


def _roster(tournament: Tournament) -> list[Appearance]:
    return _rosters(tournament.pk, partial(_read_roster, tournament), (tournament.uuid, tournament.revision))


def _read_roster(tournament: Tournament) -> list[Appearance]:
    """Leaves out a name that was taken off its team before it played: that is a slip, or someone who never came."""
    players = Player.objects.filter(team__tournament=tournament).order_by("team__number", "number")
    rows = players.values_list(
        "pk", "number", "name", "licence", "tags", "position", "team", "team__number", "team__name", "team__club",
        "team__tags", named=True,
    )  # fmt: skip
    erased = set(tournament.log.filter(action=ERASED).values_list("team_number", "after__player"))
    sat: set[int] = set()
    if gone := [row.pk for row in rows if row.position is None]:
        games = Game.objects.filter(any_of(SEATS, gone)).exclude(state__in=UNBEGUN_STATES)
        sat = {pk for seats in games.values_list(*SEATS) for pk in seats}
    alone = tournament.entrant.is_individual
    return [
        Appearance(
            player_id=row.pk,
            tournament_id=tournament.pk,
            team_id=row.team,
            team_name=row.team__name,
            name=row.name,
            licence=row.licence,
            club=row.team__club,
            tags=tuple(dict.fromkeys([*row.tags, *row.team__tags] if alone else row.tags)),
            has_left=row.position is None,
            erased=(row.team__number, row.number) in erased or is_stand_in(row.name, row.team__number, row.number),
        )
        for row in rows
        if row.position or row.pk in sat
    ]


def _known(season: Season, appearances: list[Appearance]) -> list[Known]:
    players = defaultdict(list)
    for player_id, tie in standing_ties(season, appearances).items():
        players[tie.member_id].append(player_id)
    kept = kept_members(season)
    families: defaultdict[int, list[Member]] = defaultdict(list)
    for member in sorted(season.members.all(), key=lambda member: member.number in kept):
        families[kept.get(member.number, member.number)].append(member)
    return [
        Known(
            numbers=tuple(member.number for member in family),
            player_ids=tuple(players[family[0].pk]),
            joined_player_ids=tuple(pk for member in family[1:] for pk in players[member.pk]),
            typed=_typed(family),
            inherited=_inherited(family),
        )
        for family in families.values()
    ]


def _typed(family: list[Member]) -> dict[str, Any]:
    kept, *joined = family
    # The director chose the name when joining them.
    others = {key: value for member in joined[::-1] for key, value in member.typed.items() if key != "name"}
    return others | dict(kept.typed)


def _inherited(family: list[Member]) -> dict[str, Any]:
    details = {key: value for member in family[::-1] for key, value in member.inherited.items() if value}
    return details | {"names": [name for member in family for name in member.inherited.get("names", ())]}
