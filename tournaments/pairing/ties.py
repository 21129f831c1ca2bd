"""A knockout's bracket: who stands where, from the seeds, the rounds paired so far and the winners."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from django.utils.translation import gettext as _

from common.refusals import Refusal
from tournaments.pairing.history import History, Pairing, check_field, meeting

# For each tie that is over, its two teams in either order and the winner: None if both are out.
Winners = Mapping[tuple[int, int], int | None]


@dataclass(frozen=True)
class Knockout:
    """The seeds, best first, are fixed when the knockout starts. A team that withdraws stays among them."""

    seeds: Sequence[int]
    legs: int = 1
    third_place: bool = False

    def __post_init__(self) -> None:
        check_field(self.seeds)
        if self.legs not in (1, 2):
            raise Refusal(_("A knockout match-up has one leg or two."), code="bad_legs", field="legs")

    @property
    def stages(self) -> int:
        return (len(self.seeds) - 1).bit_length()

    @property
    def rounds(self) -> int:
        return self.stages * self.legs


@dataclass(frozen=True)
class Tie:
    """Position p of a stage is fed by positions 2p - 1 (`upper`) and 2p (`lower`) of the stage before.

    A missing team is a bye once the tie is `decided`, and still to be known until then. The tie for third place is
    position 2 of the last stage.
    """

    stage: int
    position: int
    upper: int | None
    lower: int | None
    decided: bool = False
    winner: int | None = None
    third_place: bool = False

    @property
    def teams(self) -> tuple[int, ...]:
        return tuple(team for team in (self.upper, self.lower) if team is not None)


class _Open(Enum):
    LINE = "still to be known"


_Line = int | _Open | None


def seed_lines(stages: int) -> list[int]:
    """The seeds, from 0, down the bracket: first against last, and the best apart for as long as can be."""
    lines = [0]
    for _stage in range(stages):
        lines = [seed for better in lines for seed in (better, 2 * len(lines) - 1 - better)]
    return lines


def bracket(knockout: Knockout, history: History, winners: Winners) -> tuple[Tie, ...]:
    """Every tie, by stage and position. `history` holds the knockout's own rounds, each pairing with its reason."""
    results = {meeting(*teams): winner for teams, winner in winners.items()}
    seeds = knockout.seeds
    lines: list[_Line] = [seeds[seed] if seed < len(seeds) else None for seed in seed_lines(knockout.stages)]
    ties: list[Tie] = []
    for stage in range(1, knockout.stages + 1):
        first_leg = (stage - 1) * knockout.legs
        if first_leg < len(history):
            lines = _as_paired(lines, history[first_leg])
        this_stage = [
            _tie(stage, index + 1, lines[2 * index], lines[2 * index + 1], results, stage == knockout.stages)
            for index in range(len(lines) // 2)
        ]
        ties += this_stage
        lines = [tie.winner if tie.decided else _Open.LINE for tie in this_stage]
        if knockout.third_place and stage == knockout.stages - 1 and len(seeds) > 3:
            lines += map(_beaten, this_stage)
    return tuple(ties)


def _tie(stage: int, position: int, upper: _Line, lower: _Line, results: Winners, last_stage: bool) -> Tie:
    known = [None if isinstance(line, _Open) else line for line in (upper, lower)]
    teams = [team for team in known if team is not None]
    if len(teams) == 2:
        decided, winner = meeting(*teams) in results, results.get(meeting(*teams))
        if winner is not None and winner not in teams:
            raise Refusal(_("The winner of a match-up must be one of its two teams."), code="not_in_tie")
    else:
        decided = _Open.LINE not in (upper, lower)
        winner = teams[0] if decided and teams else None
    return Tie(stage, position, known[0], known[1], decided, winner, third_place=last_stage and position == 2)


def _beaten(tie: Tie) -> _Line:
    if not tie.decided:
        return _Open.LINE
    return next((team for team in tie.teams if team != tie.winner and tie.winner is not None), None)


def _as_paired(expected: Sequence[_Line], pairings: Sequence[Pairing]) -> list[_Line]:
    """A round that was paired stands, though the director swapped opponents or an earlier result has changed."""
    lines = list(expected)
    free = list(range(len(lines) // 2))
    for pairing in pairings:
        if pairing.away is None or not free:
            continue
        teams = (pairing.home, pairing.away)
        stored = (pairing.why or {}).get("position", 0) - 1
        wanted = [stored, *(lines.index(team) // 2 for team in teams if team in lines), free[0]]
        index = next(index for index in wanted if index in free)
        free.remove(index)
        for team in teams:
            if team not in lines[2 * index : 2 * index + 2]:
                line = 2 * index + (lines[2 * index] in teams)
                if team in lines:
                    lines[lines.index(team)] = lines[line]
                lines[line] = team
    # Two teams that were left side by side and did not play have a bye each.
    crowded = [2 * index + 1 for index in free if None not in lines[2 * index : 2 * index + 2]]
    empty = [2 * index for index in free if lines[2 * index : 2 * index + 2] == [None, None]]
    for source, target in zip(crowded, empty, strict=False):
        lines[target], lines[source] = lines[source], None
    return lines
