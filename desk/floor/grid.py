"""The door for one row of the keyboard grid: a game's final score, as it is typed from a paper sheet.

All that can be typed is on a numeric keypad.
"""

import re
import unicodedata
from dataclasses import dataclass

from django.utils.translation import gettext as _

from common.refusals import Conflict, Refusal
from gameplay.changes import GameChange, changing_game
from gameplay.confirmation import confirm
from gameplay.hands import Rare
from gameplay.models import FinalScore, Game
from gameplay.results import ResultEntry, remove_result, set_result
from tournaments.actors import Actor
from tournaments.choices import Absent

ABSENT, TIME_UP, MEANT = "-", "*", "+"
CELL = re.compile(r"([0-9]{1,6}|-|)[*+]*")
ABSENCES = {(True, False): Absent.HOME, (False, True): Absent.AWAY, (True, True): Absent.BOTH}


@dataclass(frozen=True)
class GridScore:
    home: str = ""
    away: str = ""

    def __str__(self) -> str:
        return f"{self.home}:{self.away}"


def stored_row(game: Game, final: FinalScore | None) -> GridScore:
    """Returns what the grid shows for a game."""
    if game.absent:
        return GridScore(*(ABSENT if game.absent in (side, Absent.BOTH) else "" for side in (Absent.HOME, Absent.AWAY)))
    if not game.finished:
        return GridScore()
    return GridScore(str(game.home_points), str(game.away_points) + (TIME_UP if final and final.time_up else ""))


def enter_row(game_id: int, typed: GridScore, shown: str, by: Actor) -> None:
    """`shown` is the row as the typist last saw it. What was entered elsewhere is asked about before it is replaced."""
    entry = _read(typed)
    with changing_game(game_id, by) as change:
        game, final = change.game, change.facts.final
        if game.disputed:
            raise Conflict(_("This game is disputed. Settle it on its own page."), code="disputed")
        if entry and _stands(change, entry):
            if game.state == Game.State.PENDING:
                confirm(change)
            return
        if entry is None and final is None:
            return
        if MEANT not in str(typed):
            _ask_before_replacing(change, shown)
        if entry is None:
            remove_result(change)
        else:
            _set(change, entry)


def _read(typed: GridScore) -> ResultEntry | None:
    cells = [CELL.fullmatch("".join(unicodedata.normalize("NFKC", cell).split())) for cell in (typed.home, typed.away)]
    figures = [cell[1] for cell in cells if cell]
    if len(figures) < 2:
        raise Refusal(_("Type a score in figures, or - for a pair that did not come."))
    home, away = figures
    if absent := ABSENCES.get((home == ABSENT, away == ABSENT)):
        return ResultEntry(absent=absent)
    if not home and not away:
        return None
    if not home or not away:
        raise Refusal(_("Type both scores."))
    return ResultEntry([int(home), int(away)], TIME_UP in str(typed), ask_if_rare=MEANT not in str(typed))


def _stands(change: GameChange, entry: ResultEntry) -> bool:
    game, final = change.game, change.facts.final
    if entry.score is None or game.absent:
        return entry.absent == game.absent
    return game.finished and game.score == tuple(entry.score) and (final is None or final.time_up == entry.time_up)


def _ask_before_replacing(change: GameChange, shown: str) -> None:
    game, final = change.game, change.facts.final
    score = {"home": game.home_points, "away": game.away_points}
    if final and str(stored_row(game, final)) != shown:
        raise Rare(_("%(home)s–%(away)s has been entered meanwhile. To replace it, add + to a score.") % score)
    if game.reported_by or (change.facts.hands and not final):
        raise Rare(_("The table has entered %(home)s–%(away)s. To replace it, add + to a score.") % score)


def _set(change: GameChange, entry: ResultEntry) -> None:
    """Says the door's questions again in the grid's own keys."""
    try:
        set_result(change, entry)
    except Rare as rare:
        raise Rare(f"{rare.message} {_('If so, add + to a score.')}") from rare
    except Refusal as refusal:
        if refusal.code != "below_target":
            raise
        message = _("Neither score reaches the target of %(target)s. If the clock ended the game, add * to a score.")
        raise Refusal(message % {"target": change.game.match.round.game_rules.target}, code=refusal.code) from refusal
