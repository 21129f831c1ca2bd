"""The rows of a score-sheet file that give a whole match's result in games alone."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.later_changes import LaterChanges
from files.reading import Fault, MatchRow
from files.sheets.game_rows import StoredSheets, blamed_on
from gameplay.match_results import enter_match_result
from tournaments.actors import Actor
from tournaments.models import Match


def store_match_rows(
    match: Match, rows: Sequence[MatchRow], by: Actor, later: LaterChanges, stored: StoredSheets
) -> list[Fault]:
    """The caller holds the lock, and stores nothing if there is a fault."""
    first, *others = rows
    twice = _("This result has already been given in row %(row)s.") % {"row": first.row}
    faults = [Fault(row.row, twice) for row in others]
    with blamed_on(first.row, faults):
        last = match.results.last()
        was = last.games if last and not last.replaced_at else None
        reason = _("Imported from a file") if last else ""
        if not enter_match_result(match.round.tournament_id, match.pk, first.games, by, reason):
            stored.unchanged += 1
            return faults
        facts = {"match": match, "round": match.round, "old": last, "new": "–".join(map(str, first.games))}
        if (match.round.number, match.home.number) in later.changed_results:
            raise Refusal(
                _("%(game)s was changed after the file was sent, and the file would undo that.") % {"game": match}
            )
        if was in (None, first.games):
            stored.entered += 1
        else:
            stored.corrected += 1
            stored.replaced.append(_("%(match)s (%(round)s): %(old)s becomes %(new)s.") % facts)
        if last and not was:
            stored.replaced.append(_("%(match)s (%(round)s): its result was removed, and becomes %(new)s.") % facts)
    return faults
