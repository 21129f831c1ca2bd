"""Puts into words what an import has overwritten on a game's sheet."""

from collections.abc import Hashable, Iterator

from django.utils.translation import gettext as _

from desk.log.versions import in_words
from gameplay.facts import Facts
from gameplay.models import FinalScore, Hand, Penalty

Row = Hand | FinalScore | Penalty


def copy_of(facts: Facts) -> Facts:
    return Facts(facts.game, list(facts.hands), list(facts.penalties), facts.final)


def replacements(before: Facts, after: Facts) -> Iterator[str]:
    """Yields a sentence for each row that took another's place, or that had been removed and is now back."""
    game, kept = after.game, _rows(before)
    removed = {
        _content(row)
        for rows in (game.hands, game.penalties, game.final_scores)
        for row in rows.exclude(replaced_at=None)
    }
    for row in _rows(after):
        if row in kept:
            continue
        facts = {"game": game, "match": game.match, "old": _in_its_place(before, row), "new": in_words(row)}
        if facts["old"]:
            yield _("%(game)s (%(match)s): “%(old)s” becomes “%(new)s”.") % facts
        elif _content(row) in removed:
            yield _("%(game)s (%(match)s): “%(new)s” had been removed, and comes back.") % facts


def _rows(facts: Facts) -> list[Row]:
    return [*facts.hands, *facts.penalties, *filter(None, [facts.final])]


def _in_its_place(before: Facts, row: Row) -> str:
    if isinstance(row, Hand) and row.number <= len(before.hands):
        return in_words(before.hands[row.number - 1])
    if isinstance(row, FinalScore) and before.final:
        return in_words(before.final)
    if isinstance(row, FinalScore) and before.hands:
        home, away = before.sheet().score
        return _("Sum of the hands: %(home)s–%(away)s") % {"home": home, "away": away}
    return ""


def _content(row: Row) -> Hashable:
    if isinstance(row, Hand):
        return "hand", row.number, row.home_points, row.away_points
    if isinstance(row, Penalty):
        return "penalty", row.against, row.points, row.card
    return "final", tuple(row.score or ()), row.absent
