"""The door by which the desk or the table chooses between two sheets of one game."""

from django.utils.translation import gettext as _

from common.refusals import Conflict
from gameplay.alerts import settle
from gameplay.changes import GameChange, changing_game, still_there
from gameplay.comparison import Choice, Comparison, compare
from gameplay.facts import Facts
from gameplay.hands import HandEntry, add_hand, remove_hand, replace_hand
from gameplay.models import Alert
from gameplay.penalties import PenaltyEntry, add_penalty, remove_penalty
from gameplay.refused import with_those_after
from gameplay.results import ResultEntry, remove_result, set_result
from tournaments.actors import Actor
from tournaments.changes import changing


def choose_sheet(alert: Alert, choice: Choice, by: Actor, version: str = "", reason: str = "") -> None:
    """Settles the alert and those that waited with it. With `version`, only if the two sheets are still those."""
    with changing(alert.tournament_id):
        alert.refresh_from_db()
        if alert.settled_at:
            raise Conflict(_("This has been settled already."), code="settled")
        run = with_those_after(alert)
        with changing_game(still_there(alert.game_id), by) as change:
            comparison = compare(run, change.facts)
            if comparison and version not in ("", comparison.version):
                raise Conflict(_("One of the two sheets has changed. Compare them again."), code="changed")
            if comparison is None or choice not in comparison.outcomes:
                raise Conflict(_("The two sheets cannot be joined in this way."), code="cannot_join", field="choice")
            if choice != Choice.STORED:
                _rewrite(change, comparison.outcomes[choice], reason or _("Two sheets were compared"))
        for each in run:
            settle(each, by, Alert.Outcome.KEPT if choice == Choice.STORED else Alert.Outcome.USED, reason)


def table_may_choose(comparison: Comparison, choice: Choice) -> bool:
    """The table changes no hand but the last, and takes back nothing that the desk or a captain entered."""
    stored, outcome = comparison.stored, comparison.outcomes[choice]
    withdrawn = [penalty for penalty in stored.penalties if penalty not in outcome.penalties]
    return (
        all(hand in outcome.hands for hand in stored.hands[:-1])
        and not any(Actor.parse(penalty.entered_by).is_desk for penalty in withdrawn)
        and (not stored.final or bool(stored.final.absent) or outcome.final is stored.final)
    )


def _rewrite(change: GameChange, wanted: Facts, reason: str) -> None:
    """Brings the sheet to `wanted` through the usual doors, so every version is kept and logged."""
    facts = change.facts
    if wanted.final is not facts.final:
        remove_result(change, reason)
    for penalty in [penalty for penalty in facts.penalties if penalty not in wanted.penalties]:
        remove_penalty(change, penalty, reason)
    while len(facts.hands) > len(wanted.hands):
        remove_hand(change, len(facts.hands), reason)
    for hand in (hand for hand in wanted.hands if not hand.pk):
        entry = HandEntry(hand.number, hand.entry, hand.key, hand.time_up)
        if hand.number <= len(facts.hands):
            replace_hand(change, entry, reason)
        else:
            add_hand(change, entry)
    for new in (penalty for penalty in wanted.penalties if not penalty.pk):
        seat = change.game.seats.index(new.player) if new.player else None
        add_penalty(change, PenaltyEntry(new.against, new.points, new.reason, new.card, seat, new.key), new.hand_number)
    if wanted.final and not wanted.final.pk:
        set_result(change, ResultEntry(absent=wanted.final.absent), reason)
