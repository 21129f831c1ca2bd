"""Says which matches somebody has to chase: those that are put off, overdue, unconfirmed or disputed."""

from bisect import bisect_right
from collections.abc import Hashable
from datetime import datetime

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from scoring.match_cards import MatchCard, card_on
from scoring.ranking.in_play import ONE_DAY_OF_PLAY
from scoring.scoreboard import Scoreboard


class Pending(TextChoices):
    """A match is pending for the first of these that holds."""

    DISPUTED = "disputed", pgettext_lazy("a result", "Disputed")
    UNCONFIRMED = "unconfirmed", _("Awaits confirmation")
    OVERDUE = "overdue", _("Result overdue")
    PUT_OFF = "put_off", _("Put off")


def pending_on(board: Scoreboard) -> dict[int, Pending]:
    """Returns the reasons by the id of the match, in the order of the rounds."""

    def work_out() -> dict[int, Pending]:
        now, in_play = timezone.now(), board.current_round
        if in_play is None or board.tournament.finished_at:
            return {}
        cards = (card_on(board, match) for match in board.programme.matches.values() if not match.is_bye)
        return {card.match.pk: reason for card in cards if (reason := _reason(card, in_play.number, now))}

    return board.once("pending", work_out, days_passed(board))


def days_passed(board: Scoreboard) -> Hashable:
    """Differs whenever time alone may have made a match pending."""
    matches = board.programme.matches.values()
    dates = board.programme.memo("dates of matches", lambda: sorted(filter(None, (match.when for match in matches))))
    return board.current_round, bisect_right(dates, timezone.now() - ONE_DAY_OF_PLAY)


def _reason(card: MatchCard, round_in_play: int, now: datetime) -> Pending | None:
    match, when = card.match, card.match.when
    if card.facts.is_disputed or any(game.disputed for games in card.rotations for game in games):
        return Pending.DISPUTED
    if card.outcome.awarded or card.annulled:
        return None
    if card.only_awaits_confirmation:
        return Pending.UNCONFIRMED
    if card.outcome.finished:
        return None
    is_left_behind = match.round.number < round_in_play
    is_late = when + ONE_DAY_OF_PLAY <= now if when else is_left_behind and not match.postponed
    if is_late:
        return Pending.OVERDUE
    # One that was only given a later date is put off too, once the others have gone on without it.
    return Pending.PUT_OFF if match.postponed or (match.starts_at and is_left_behind) else None
