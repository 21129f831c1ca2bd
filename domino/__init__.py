"""Latin partnership dominoes: the rules of every variant, a solver and bots. See docs/library.md."""

from domino.bonuses import Bonus
from domino.bots import BOTS, Bot, play_hand
from domino.bots.master import Estimate, estimate
from domino.description import describe
from domino.entry import Needs, needs
from domino.errors import DominoError, FalsePass, IllegalPlay, ImpossibleCount, MalformedRecord, TooLarge
from domino.game import Game, replay, winner_at
from domino.hand import Hand
from domino.messages import Message
from domino.record import Record
from domino.result import End, Result
from domino.rules import (
    DEFAULT_PRESET,
    PRESETS,
    AfterTie,
    AfterWin,
    Block,
    BonusKind,
    Count,
    FirstOpener,
    Rounding,
    Rules,
    TiedBlock,
    rules_for,
)
from domino.seats import Side
from domino.solver import DEFAULT_BUDGET, Solution, solve
from domino.tiles import PASS, halves
from domino.view import View

__all__ = [
    "BOTS",
    "DEFAULT_BUDGET",
    "DEFAULT_PRESET",
    "PASS",
    "PRESETS",
    "AfterTie",
    "AfterWin",
    "Block",
    "Bonus",
    "BonusKind",
    "Bot",
    "Count",
    "DominoError",
    "End",
    "Estimate",
    "FalsePass",
    "FirstOpener",
    "Game",
    "Hand",
    "IllegalPlay",
    "ImpossibleCount",
    "MalformedRecord",
    "Message",
    "Needs",
    "Record",
    "Result",
    "Rounding",
    "Rules",
    "Side",
    "Solution",
    "TiedBlock",
    "TooLarge",
    "View",
    "describe",
    "estimate",
    "halves",
    "needs",
    "play_hand",
    "replay",
    "rules_for",
    "solve",
    "winner_at",
]
