"""Lists a season's matches round by round, as its page, its print and its sheet show them."""

from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _

from scoring.calendar.pending import Pending, pending_on
from scoring.match_cards import MatchCard, card_on
from scoring.scoreboard import Scoreboard
from tournaments.models import Match, Round


@dataclass(frozen=True)
class Fixture:
    card: MatchCard
    pending: Pending | None

    @property
    def match(self) -> Match:
        return self.card.match

    @property
    def score(self) -> tuple[int, int] | None:
        """Only a result that counts is shown in a calendar."""
        return self.card.score if self.card.outcome.finished and not self.match.is_bye else None

    @property
    def remark(self) -> str:
        if self.pending:
            return str(self.pending.label)
        if self.card.annulled:
            return _("Annulled")
        if self.card.outcome.awarded:
            return _("Awarded")
        return _("Walkover") if self.card.is_forfeited else ""


@dataclass(frozen=True)
class MatchDay:
    round: Round
    # Those with a date by their date, then those without, then the byes.
    fixtures: list[Fixture]


def season_on(board: Scoreboard) -> list[MatchDay]:
    pending = pending_on(board)
    return [
        MatchDay(round, [Fixture(card_on(board, match), pending.get(match.pk)) for match in sorted(matches, key=_turn)])
        for round, matches in groupby(board.programme.matches.values(), lambda match: match.round)
    ]


def pending_fixtures(board: Scoreboard) -> list[Fixture]:
    matches = board.programme.matches
    return [Fixture(card_on(board, matches[match]), reason) for match, reason in pending_on(board).items()]


def _turn(match: Match) -> tuple[bool, bool, float]:
    when = match.when
    return match.is_bye, when is None, when.timestamp() if when else 0
