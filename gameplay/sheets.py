"""Adds up a game's score sheet. The rules engine scores each hand; penalties and the clock are the tournament's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import domino
from domino import Side
from gameplay.models import FinalScore, Hand, Penalty
from tournaments.choices import Absent, LevelAtTime
from tournaments.engine_refusals import engine_refusals
from tournaments.models import Round


@dataclass(frozen=True)
class SheetLine:
    hand: Hand
    result: domino.Result
    before: domino.Game
    total: tuple[int, int]
    counted: bool
    # Those given during this hand. `total` includes them.
    penalties: tuple[Penalty, ...] = ()

    @property
    def subtotal(self) -> tuple[int, int]:
        """Returns `total` without this hand's penalties, for a sheet that gives them lines of their own."""
        home, away = (sum(p.points for p in self.penalties if p.against == side.other) for side in Side)
        return self.total[0] - home, self.total[1] - away

    @property
    def record(self) -> domino.Record | None:
        written = self.hand.entry.get("record")
        return self.before.read_record(written) if written else None


@dataclass(frozen=True)
class Sheet:
    lines: tuple[SheetLine, ...]
    # Where the next hand starts from.
    game: domino.Game
    score: tuple[int, int]
    finished: bool
    winner: Side | None
    # Those given since the last hand that counts.
    late_penalties: tuple[Penalty, ...] = ()

    @property
    def next_number(self) -> int:
        return len(self.lines) + 1

    @property
    def with_records(self) -> list[int]:
        """Returns the numbers of the hands that can be replayed."""
        return [line.hand.number for line in self.lines if "record" in line.hand.entry]


def count_sheet(
    round: Round, hands: Sequence[Hand], penalties: Sequence[Penalty], final: FinalScore | None, deciding: bool = False
) -> Sheet:
    """Adds up the current hands, penalties and final score. Refuses a hand that the round's rules cannot score."""
    may_be_drawn = round.tournament.level_at_time == LevelAtTime.DRAW and not deciding
    sheet = _count_hands(round, hands, penalties, may_be_drawn)
    if final is None:
        return sheet
    if final.score is None:
        return replace(sheet, finished=True, score=_walkover_score(round, final.absent), winner=_came(final.absent))
    home, away = final.score
    return replace(sheet, finished=True, score=(home, away), winner=_leader((home, away)))


def _count_hands(round: Round, hands: Sequence[Hand], penalties: Sequence[Penalty], may_be_drawn: bool) -> Sheet:
    game = domino.Game(round.game_rules)
    time_called = next((hand.number for hand in hands if hand.time_up), None)
    lines: list[SheetLine] = []
    finished = False
    for hand in hands:
        before = game if game.number == hand.number else replace(game, number=hand.number)
        result = result_of(hand, before)
        counted = not finished
        given = tuple(p for p in penalties if counted and p.hand_number == hand.number)
        if counted:
            game = _with_penalties(game.after(result), given)
            out_of_time = time_called is not None and hand.number >= time_called + round.tournament.hands_after_time
            finished = game.finished or (out_of_time and (may_be_drawn or _leader(game.score) is not None))
        lines.append(SheetLine(hand, result, before, game.score, counted, given))
    # A penalty in the hand under way shows at once, but a game ends only when a hand does.
    late = tuple(p for p in penalties if p.hand_number >= game.number)
    # One for a hand after the game's end, where a correction can leave it, counts as little as that hand.
    score = game.score if finished else _with_penalties(game, late).score
    return Sheet(tuple(lines), game, score, finished, _leader(score) if finished else None, late)


def result_of(hand: Hand, before: domino.Game) -> domino.Result:
    """Scores a hand and remembers the result, since a sheet is added up often and a record is slow to replay."""
    if hand.scored is None or hand.scored[0] != before:
        with engine_refusals():
            hand.scored = before, before.score_entry(hand.entry)
    return hand.scored[1]


def _with_penalties(game: domino.Game, penalties: Iterable[Penalty]) -> domino.Game:
    for penalty in penalties:
        game = game.with_points(Side(penalty.against).other, penalty.points)
    return game


def _leader(score: tuple[int, int]) -> Side | None:
    return domino.winner_at(0, score)


def _came(absent: str) -> Side | None:
    return None if absent == Absent.BOTH else Side(absent).other


def _walkover_score(round: Round, absent: str) -> tuple[int, int]:
    won, lost = round.tournament.walkover_score or (round.game_rules.target, 0)
    return {Side.HOME: (won, lost), Side.AWAY: (lost, won), None: (0, 0)}[_came(absent)]
