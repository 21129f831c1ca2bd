"""The doors by which a played match is given to one side, and given back. Its sheet is not touched."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from gameplay.match_facts import MatchFacts, last_round_played, log_match
from gameplay.models import Award, Sides
from gameplay.whole_matches import changing_match
from tournaments.actors import Actor
from tournaments.changes import action
from tournaments.models import Match
from tournaments.names import clean_reason

AWARDED = action("match.awarded", gettext_lazy("Match awarded"))
AWARD_UNDONE = action("match.award_undone", gettext_lazy("Award of a match undone"))


def was_played(match: Match) -> bool:
    return last_round_played(match.games.all()) > 0


def award_match(tournament_id: int, match_id: int, winner: Sides, by: Actor, reason: str) -> None:
    """The match then counts as if the other side had not come."""
    if not (reason := clean_reason(reason)):
        raise Refusal(_("An award needs a reason."), field="reason")
    with changing_match(tournament_id, match_id) as match:
        if match.round.tournament.entrant.is_individual:
            message = _("A match of individuals cannot be awarded, since that would punish a partner.")
            raise Refusal(message, code="individual_event")
        if not was_played(match):
            raise Conflict(_("This match has not been played. Give it as a walkover instead."), code="unplayed")
        if old := MatchFacts.of(match).award:
            if (old.winner, old.reason) == (winner, reason):
                return
            old.retire(by)
        new = match.awards.create(winner=winner, reason=reason, entered_by=str(by))
        log_match(match, by, AWARDED, before=old and _logged(old), after=_logged(new), reason=reason)


def undo_award(tournament_id: int, match_id: int, by: Actor, reason: str = "") -> None:
    """The match counts as it was played again."""
    with changing_match(tournament_id, match_id) as match:
        if award := MatchFacts.of(match).award:
            award.retire(by)
            log_match(match, by, AWARD_UNDONE, before=_logged(award), reason=reason)


def _logged(award: Award) -> dict[str, int]:
    return {"awarded_to": award.side.teams[0].number}
