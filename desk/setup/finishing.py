"""The doors at a tournament's end: finish it, reopen it, delete it."""

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from common.long_work import step_aside
from common.refusals import Conflict, Refusal
from desk.sign_ups.forgetting import forget_contacts
from gameplay.event_size import is_large
from gameplay.match_facts import confirmation_notice, results_to_confirm
from gameplay.models import OPEN_STATES, Game
from scoring.bracket import bracket_of
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Tournament
from tournaments.names import name_key
from tournaments.schedule import knockout_has_begun, planned_rounds

FINISHED = action("tournament.finished", gettext_lazy("Tournament finished"))
REOPENED = action("tournament.reopened", gettext_lazy("Tournament reopened"))


def still_open(tournament: Tournament) -> list[str]:
    """Gives a sentence for each thing that finishing now would leave undone."""
    games = Game.objects.filter(match__round__tournament=tournament, state__in=OPEN_STATES)
    counts = games.values_list("match__round__number", "state").annotate(Count("pk"))
    matters = [_open_games(*row) for row in counts.order_by("match__round__number", "state")]
    matters += map(confirmation_notice, results_to_confirm(tournament.pk))
    published = tournament.round_set.published()
    if not published.exists():
        matters.append(_("No round has been published."))
    elif (left := planned_rounds(tournament) - published.count()) > 0:
        message = ngettext("%(count)s round has not been published.", "%(count)s rounds have not been published.", left)
        matters.append(message % {"count": left})
    if tournament.playoff and not knockout_has_begun(tournament):
        matters.append(_("The playoff has not begun."))
    if bracket := bracket_of(tournament):
        matters += bracket.deciding_games_due
    return matters


def finish_tournament(tournament_id: int, by: Actor, *, anyway: bool = False) -> None:
    """Locks it against every change. While anything is open, only if asked to `anyway`."""
    with changing(tournament_id, even_if_finished=True) as tournament:
        if tournament.finished_at:
            return
        matters = still_open(tournament)
        if matters and not anyway:
            raise Conflict(" ".join(matters), code="still_open")
        tournament.finished_at = timezone.now()
        tournament.save(update_fields=["finished_at"])
        forget_contacts(tournament)
        log(tournament, by, FINISHED, after={"early": True} if matters else None)


def reopen_tournament(tournament_id: int, by: Actor, reason: str = "") -> None:
    with changing(tournament_id, even_if_finished=True) as tournament:
        if tournament.finished_at:
            tournament.finished_at = None
            tournament.save(update_fields=["finished_at"])
            log(tournament, by, REOPENED, reason=reason)


def is_under_way(tournament: Tournament) -> bool:
    """Real people may be playing it, so it cannot be deleted. Nobody plays on a mirror."""
    if tournament.is_mirror:
        return False
    return not tournament.demo and not tournament.finished_at and tournament.round_set.published().exists()


def delete_tournament(tournament_id: int, confirm: str) -> None:
    """Deletes it for good, with its log. `confirm` must be its name or its slug."""
    if is_large(tournament_id):
        step_aside(_("Deleting the tournament…"))
    with changing(tournament_id, even_if_finished=True, even_if_mirror=True) as tournament:
        if is_under_way(tournament):
            raise Conflict(_("A tournament under way cannot be deleted. Finish it first."), code="under_way")
        if name_key(confirm) not in (name_key(tournament.name), name_key(tournament.slug)):
            message = _("To delete the tournament, type its name: %(name)s")
            raise Refusal(message % {"name": tournament.name}, code="not_confirmed", field="confirm")
        delete_with_rounds(tournament)


def delete_with_rounds(tournament: Tournament) -> None:
    # A round at a time, since Django holds all that it deletes in memory.
    for round in tournament.round_set.all():
        round.delete()
    tournament.delete()


def _open_games(round: int, state: str, count: int) -> str:
    if state == Game.State.PENDING:
        message = ngettext(
            "Round %(round)s: %(count)s game awaits confirmation.",
            "Round %(round)s: %(count)s games await confirmation.",
            count,
        )
    elif state == Game.State.PLAYING:
        message = ngettext(
            "Round %(round)s: %(count)s game is under way.", "Round %(round)s: %(count)s games are under way.", count
        )
    else:
        message = ngettext(
            "Round %(round)s: %(count)s game has not begun.", "Round %(round)s: %(count)s games have not begun.", count
        )
    return message % {"round": round, "count": count}
