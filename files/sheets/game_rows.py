"""The rows of one game in a score-sheet file.

A game with nothing on its sheet is scored in memory, before the tournament is locked, and stored with many others at
once. A game that has begun goes through the doors, row by row.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Refusal
from files.reading import Fault, GameRow, HandRow, PenaltyRow, ResultRow
from gameplay.changes import GameChange
from gameplay.facts import Facts
from gameplay.hands import HandEntry, add_hand, check_hand, next_hand, replace_hand
from gameplay.models import FinalScore, Game, Hand, Penalty
from gameplay.online.following import follow_sheets
from gameplay.penalties import MOST_IN_A_GAME, PenaltyEntry, add_penalty
from gameplay.recount import recount
from gameplay.results import ResultEntry, check_result, set_result
from tournaments.actors import Actor
from tournaments.changes import action
from tournaments.models import LogEntry, Match, Round, Tournament
from tournaments.names import clean_reason

IMPORTED = action("game.imported", gettext_lazy("Score sheet imported"))

HAND_FIELDS = ("number", "entry", "time_up", "end", "winner", "home_points", "away_points")
PENALTY_FIELDS = ("hand_number", "against", "points", "card", "reason")


@dataclass
class StoredSheets:
    """Counts the rows of a file by what became of them."""

    entered: int = 0
    corrected: int = 0
    unchanged: int = 0
    # A sentence for each thing that the file has overwritten, or has brought back after it was removed.
    replaced: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return _("Rows entered: %(entered)s. Corrected: %(corrected)s. Unchanged: %(unchanged)s.") % vars(self)


@dataclass(slots=True)
class ScoredSheet:
    """Holds a checked sheet as plain values, since a model for each hand of a large file would fill the memory."""

    scored_under: tuple[object, ...]
    faults: list[Fault]
    hands: list[tuple[Any, ...]] = field(default_factory=list)
    penalties: list[tuple[Any, ...]] = field(default_factory=list)
    final: ResultEntry | None = None


def terms_of(round: Round) -> tuple[object, ...]:
    """Returns all that the scoring of a sheet depends on."""
    tournament = round.tournament
    return round.game_rules, tournament.hands_after_time, tournament.level_at_time, tournament.walkover_score


@contextmanager
def blamed_on(row_number: int, faults: list[Fault]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        faults.append(Fault(row_number, refusal.message))


def score_sheet(round: Round, deciding: bool, rows: Sequence[ResultRow], by: Actor, unread: set[int]) -> ScoredSheet:
    """Checks and scores a game's rows with no query. `unread` are the numbers of rows that have a fault already."""
    game = Game(match=Match(round=round), deciding=deciding)
    change = GameChange(facts := Facts(game, [], [], None), by)
    scored = ScoredSheet(terms_of(round), [])
    for row in _in_order_of_play(change, rows, scored.faults, unread):
        with blamed_on(row.row, scored.faults):
            if isinstance(row, HandRow):
                facts.hands.append(next_hand(change, _hand_entry(row)))
            elif isinstance(row, PenaltyRow):
                _check_penalty(facts, row)
                facts.penalties.append(Penalty(hand_number=row.number, **_penalty_facts(row)))
            else:
                check_result(game, final := ResultEntry(**row.entry))
                scored.final, facts.final = final, FinalScore(score=final.score, absent=final.absent)
    scored.hands = [tuple(getattr(hand, name) for name in HAND_FIELDS) for hand in facts.hands]
    scored.penalties = [tuple(getattr(penalty, name) for name in PENALTY_FIELDS) for penalty in facts.penalties]
    return scored


def store_scored(round: Round, sheets: Sequence[tuple[Game, ScoredSheet]], by: Actor) -> None:
    """Stores the sheets of empty games in bulk, and has each game recounted. The caller holds the lock."""
    now = timezone.now()
    changed = {"changed_at": now, "revision": Tournament.objects.get(pk=round.tournament_id).revision}
    filled = [_facts_of(game, sheet, entered_by=str(by), entered_at=now) for game, sheet in sheets]
    Hand.objects.bulk_create(hand for facts in filled for hand in facts.hands)
    Penalty.objects.bulk_create(penalty for facts in filled for penalty in facts.penalties)
    FinalScore.objects.bulk_create(facts.final for facts in filled if facts.final)
    logged = {"tournament_id": round.tournament_id, "actor": str(by), "action": IMPORTED, "round_number": round.number}
    entries = []
    for facts in filled:
        game = facts.game
        game.match.round = round
        sheet = facts.sheet()
        game.confirmed_at, game.reported_by = (now if sheet.finished else None), ""
        recount(facts, sheet, changed | {"confirmed_at": game.confirmed_at, "reported_by": ""})
        after = {"score": list(game.score)} | ({"absent": game.absent} if game.absent else {})
        entries.append(LogEntry(**logged, game_uuid=game.uuid, after=after))
    LogEntry.objects.bulk_create(entries)
    follow_sheets([facts.game for facts in filled])


def _facts_of(game: Game, sheet: ScoredSheet, **entered: Any) -> Facts:
    own, final = {"game_id": game.pk, **entered}, sheet.final
    hands = [Hand(**own, **dict(zip(HAND_FIELDS, values, strict=True))) for values in sheet.hands]
    penalties = [Penalty(**own, **dict(zip(PENALTY_FIELDS, values, strict=True))) for values in sheet.penalties]
    score = FinalScore(**own, score=final.score, time_up=final.time_up, absent=final.absent) if final else None
    return Facts(game, hands, penalties, score)


def stands_so(facts: Facts, rows: Sequence[ResultRow]) -> bool:
    """Says whether the game's sheet already holds all that these rows do."""
    given = [row.number if isinstance(row, HandRow) else 0 for row in rows if not isinstance(row, PenaltyRow)]
    if len(set(given)) < len(given) or _new_penalties(facts, rows):
        return False
    game = facts.game
    return all(
        _hand_stands(facts, row) if isinstance(row, HandRow) else _result_stands(facts, row, game.finished, game.score)
        for row in rows
        if not isinstance(row, PenaltyRow)
    )


def correct_sheet(change: GameChange, rows: Sequence[ResultRow], stored: StoredSheets, unread: set[int]) -> list[Fault]:
    faults: list[Fault] = []
    facts, reason = change.facts, _("Imported from a file")
    new_penalties = _new_penalties(facts, rows)
    for row in _in_order_of_play(change, rows, faults, unread):
        with blamed_on(row.row, faults):
            entered = corrected = False
            if isinstance(row, HandRow):
                if entered := row.number > len(facts.hands):
                    add_hand(change, _hand_entry(row))
                elif not _hand_stands(facts, row):
                    corrected = replace_hand(change, _hand_entry(row, facts.hands[row.number - 1].time_up), reason)
            elif isinstance(row, PenaltyRow):
                if entered := row.row in new_penalties:
                    _add_penalty(change, row)
            elif not _result_stands(facts, row, (sheet := facts.sheet()).finished, sheet.score):
                changed = set_result(change, ResultEntry(**row.entry), reason if sheet.finished else "")
                entered, corrected = changed and not sheet.finished, changed and sheet.finished
            stored.entered += entered
            stored.corrected += corrected
            stored.unchanged += not (entered or corrected)
    return faults


def _in_order_of_play(
    change: GameChange, rows: Sequence[ResultRow], faults: list[Fault], unread: set[int]
) -> Iterator[ResultRow]:
    """Leaves out what is given twice. A hand after a faulty one is only checked: the gap is no fault of its own."""
    first_rows: dict[int, int] = {}
    gap_is_known = False
    for row in sorted(rows, key=lambda row: (isinstance(row, GameRow), _number(row), isinstance(row, HandRow))):
        if not isinstance(row, PenaltyRow) and (first := first_rows.setdefault(_number(row), row.row)) != row.row:
            faults.append(Fault(row.row, _("This result has already been given in row %(row)s.") % {"row": first}))
        elif _number(row) <= len(change.facts.hands) + 1:
            yield row
        elif gap_is_known or len(change.facts.hands) + 1 in first_rows or unread & {row.row - 1, row.row + 1}:
            gap_is_known = True
            if isinstance(row, HandRow):
                with blamed_on(row.row, faults):
                    check_hand(change, _hand_entry(row))
        else:
            gap_is_known = True
            yield row


def _number(row: ResultRow) -> int:
    return row.number if isinstance(row, HandRow | PenaltyRow) else 0


def _hand_entry(row: HandRow, time_was_up: bool = False) -> HandEntry:
    told = row.entry
    return HandEntry(row.number, told, time_up=told.pop("time_up", False) or time_was_up)


def _hand_stands(facts: Facts, row: HandRow) -> bool:
    if row.number > len(facts.hands):
        return False
    hand, told = facts.hands[row.number - 1], row.entry
    if told.pop("time_up", False) > hand.time_up or told.get("winner", hand.winner) != hand.winner:
        return False
    return _essence(told) == _essence(hand.entry)


def _essence(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Drops the values that follow from the rest, since one sender gives them and another leaves them out."""
    follows = ("winner", "points") if "pips" in entry else ("winner",)
    return {name: value for name, value in entry.items() if name not in follows}


def _result_stands(facts: Facts, row: ResultRow, finished: bool, score: tuple[int, int]) -> bool:
    """Says whether the row changes nothing. A final score that repeats what the hands add up to does not."""
    given, final = ResultEntry(**row.entry), facts.final
    if final is None:
        return finished and given.score == list(score)
    return (given.score, given.absent) == (final.score, final.absent) and given.time_up <= final.time_up


def _penalty_facts(row: PenaltyRow) -> dict[str, Any]:
    told = row.entry
    return told | {"reason": clean_reason(told["reason"]) or _("Imported from a file")}


def _new_penalties(facts: Facts, rows: Sequence[ResultRow]) -> set[int]:
    """Returns the numbers of the rows whose penalties are not on the sheet yet."""
    given = Counter((p.hand_number, p.against, p.points, p.card) for p in facts.penalties)
    new = set()
    for row in rows:
        if isinstance(row, PenaltyRow):
            key = row.number, row.entry["against"], row.entry["points"], row.entry["card"]
            given[key] -= 1
            if given[key] < 0:
                new.add(row.row)
    return new


def _check_penalty(facts: Facts, row: PenaltyRow) -> None:
    if len(facts.penalties) >= MOST_IN_A_GAME:
        raise Refusal(_("A game cannot have more than %(limit)s penalties.") % {"limit": MOST_IN_A_GAME})
    if row.number > len(facts.hands) + (not facts.sheet().finished):
        raise Refusal(_("The sheet has no hand %(number)s.") % {"number": row.number})


def _add_penalty(change: GameChange, row: PenaltyRow) -> None:
    add_penalty(change, PenaltyEntry(**_penalty_facts(row)))
    if change.facts.penalties[-1].hand_number != row.number:
        message = _("The game is not at hand %(number)s, so a penalty cannot be added to that hand.")
        raise Refusal(message % {"number": row.number})
