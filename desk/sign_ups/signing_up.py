"""The doors for whoever signs up: make an entry, change it, cancel it."""

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.rate_limits import RateLimit, client_ip
from common.refusals import Conflict, Refusal
from desk.models import SignUp
from desk.sign_ups.details import Details, name_likeness
from desk.sign_ups.duplicates import check_name_is_free, same_entry
from desk.sign_ups.waiting_list import Application, State, application, has_begun, takes_entries
from desk.teams.entering import remove_team
from desk.teams.withdrawals import withdraw_team
from tournaments.access import manages
from tournaments.actors import Actor, ActorKind
from tournaments.changes import action, changing, log
from tournaments.models import Tournament
from tournaments.names import clean_text

MADE = action("sign_up.made", gettext_lazy("Entry received"))
CHANGED = action("sign_up.changed", gettext_lazy("Entry changed"))
CANCELLED = action("sign_up.cancelled", gettext_lazy("Entry cancelled"))

SENDER = Actor(ActorKind.TEAM)
# A whole hall may sign up at once from one address, so only a program reaches this.
FLOOD = RateLimit(
    "sign-ups", 200, 300, gettext_lazy("Too many entries have come from this network. Try again in five minutes.")
)
CHANGES = RateLimit(
    "sign-up-changes", 20, 3600, gettext_lazy("This entry has been changed too often. Try again in an hour.")
)
MOST_WITHOUT_A_TEAM = 1_000


def count_try(request: HttpRequest, tournament: Tournament) -> None:
    """Refuses a flood before it takes the tournament's lock. A director who types entries in is not counted."""
    if not manages(request.user, tournament):
        FLOOD.spend(client_ip(request))


def sign_up(tournament_id: int, details: Details, contact: str) -> tuple[Application, bool]:
    """Returns the entry and whether it is new. If it is not, its link and contact are not the sender's to see."""
    with changing(tournament_id, even_if_finished=True) as tournament:
        if not takes_entries(tournament):
            raise _closed()
        details, contact = details.cleaned(tournament.entrant), _clean_contact(contact)
        if earlier := same_entry(tournament, details):
            found = application(tournament, earlier.pk)
            transaction.set_rollback(True)
            return found, False
        check_name_is_free(tournament, details.name)
        if tournament.sign_ups.filter(team=None).count() >= MOST_WITHOUT_A_TEAM:
            raise Conflict(_("No more entries can be taken just now. Tell the director."), code="limit")
        entry = SignUp(tournament=tournament, number=_next_number(tournament), contact=contact)
        details.put_on(entry)
        entry.save()
        log_entry(entry, SENDER, MADE)
        return application(tournament, entry.pk), True


def change_entry(tournament_id: int, entry_id: int, details: Details, contact: str | None = None) -> Application:
    """Keeps the entry's place. A team is public, so it follows only once the desk has accepted the change."""
    with changing(tournament_id, even_if_finished=True) as tournament:
        current = application(tournament, entry_id)
        if has_begun(tournament):
            raise _closed()
        if not current.stands:
            raise no_longer_stands(current)
        entry, details = current.entry, details.cleaned(tournament.entrant)
        contact = entry.contact if contact is None else _clean_contact(contact)
        if (details, contact) == (current.details, entry.contact):
            return current
        CHANGES.spend(entry.pk)
        if name_likeness(details.name) != name_likeness(current.details.name):
            check_name_is_free(tournament, details.name, entry)
        details.put_on(entry)
        entry.contact = contact
        entry.changed = entry.team is not None and details != Details.of_team(entry.team)
        entry.save()
        log_entry(entry, SENDER, CHANGED)
        return application(tournament, entry_id)


def cancel_entry(tournament_id: int, entry_id: int) -> Application:
    """Gives up the entry's place, and its team's. Once round 1 is published, only the desk can withdraw a team."""
    with changing(tournament_id) as tournament:
        current = application(tournament, entry_id)
        if current.state == State.CANCELLED:
            return current
        if not current.stands:
            raise no_longer_stands(current)
        if not may_cancel(tournament, current):
            raise _closed()
        entry, team = current.entry, current.entry.team
        log_entry(entry, SENDER, CANCELLED)
        current.details.put_on(entry)
        entry.status, entry.team, entry.changed = SignUp.Status.CANCELLED, None, False
        entry.save()
        if team:
            # Removing a team would throw away a draft that the director may have made by hand.
            leave = withdraw_team if tournament.round_set.drafts().exists() else remove_team
            leave(tournament_id, team.pk, SENDER)
        return application(tournament, entry_id)


def may_cancel(tournament: Tournament, current: Application) -> bool:
    return not tournament.finished_at and (current.is_open or (current.stands and not has_begun(tournament)))


def log_entry(entry: SignUp, by: Actor, action: str, **facts: object) -> None:
    """Names the entry by its number alone, since an archive carries the log."""
    after = {"sign_up_number": entry.number, **facts}
    log(entry.tournament, by, action, team_number=entry.team.number if entry.team else None, after=after)


def no_longer_stands(current: Application) -> Conflict:
    messages = {
        State.CANCELLED: _("The entry of “%(name)s” has been cancelled."),
        State.REFUSED: _("The entry of “%(name)s” has been refused."),
        State.WITHDRAWN: _("The entry of “%(name)s” has been withdrawn."),
    }
    return Conflict(messages[current.state] % {"name": current.details.name}, code=current.state.value)


def _closed() -> Conflict:
    return Conflict(_("Sign-up is closed. For any change, speak to the director."), code="closed")


def _clean_contact(text: str) -> str:
    if contact := clean_text(text, field="contact"):
        return contact
    raise Refusal(_("Give a phone number or an e-mail address."), field="contact")


def _next_number(tournament: Tournament) -> int:
    """A deleted entry's number is never given again, since the log still names that entry by it."""
    highest = tournament.sign_ups.values_list("number", flat=True).last() or 0
    return max(highest, tournament.log.filter(action=MADE).count()) + 1
