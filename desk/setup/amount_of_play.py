"""How much play a tournament's settings and teams come to, worked out before round 1."""

from dataclasses import dataclass
from math import ceil

from tournaments.models import Tournament
from tournaments.schedule import first_phase_rounds, knockout_size, planned_rounds
from tournaments.systems import system_of


@dataclass(frozen=True)
class AmountOfPlay:
    """Deciding games are not counted."""

    rounds: int
    games: int
    # Of the pairs that play most. Unless `same_for_all`, others play fewer.
    games_each: int
    same_for_all: bool
    tables: int
    # Of the fullest round.
    sittings: int


@dataclass(frozen=True)
class _Matches:
    in_all: int = 0
    fewest_each: int = 0
    most_each: int = 0
    at_once: int = 0


def amount_of_play(tournament: Tournament) -> AmountOfPlay:
    groups, knockout = _first_phase(tournament) or [_Matches()], _knockout(tournament)
    pairs, rotations = tournament.entrant.pairs_per_side, tournament.rotation_count
    most = max(group.most_each for group in groups) + knockout.most_each
    fewest = min(group.fewest_each for group in groups) + knockout.fewest_each
    at_once = max(sum(group.at_once for group in groups), knockout.at_once)
    seated = min(at_once, (tournament.tables or 0) // pairs or at_once)
    return AmountOfPlay(
        rounds=planned_rounds(tournament),
        games=(sum(group.in_all for group in groups) + knockout.in_all) * pairs * rotations,
        games_each=most * rotations,
        same_for_all=most == fewest and not tournament.stop_when_decided,
        tables=seated * pairs,
        sittings=ceil(at_once / seated) if seated else 1,
    )


def _first_phase(tournament: Tournament) -> list[_Matches]:
    system, rounds = system_of(tournament), first_phase_rounds(tournament)
    sizes = system.group_sizes(tournament) if rounds else []
    return [
        _in_turn(size, system.rounds_of_group(size, rounds), tournament.entrant.per_match) for size in sizes if size
    ]


def _in_turn(teams: int, rounds: int, per_match: int) -> _Matches:
    """Those who do not fill a match rest in turn."""
    matches, resting = divmod(teams, per_match)
    rests = rounds * resting / teams
    return _Matches(matches * rounds, rounds - ceil(rests), rounds - int(rests), matches)


def _knockout(tournament: Tournament) -> _Matches:
    teams, legs = knockout_size(tournament), tournament.legs
    if teams < 2:
        return _Matches()
    stages = (teams - 1).bit_length()
    second_stage = 2 ** (stages - 1)
    for_third = tournament.third_place and teams > 3
    fewest = legs if system_of(tournament).places_by_stage or teams == tournament.teams.count() else 0
    return _Matches((teams - 1 + for_third) * legs, fewest, stages * legs, max(teams - second_stage, second_stage // 2))
