"""The desk's doors for an entry: accept it, refuse it, put it back, mark it as paid, delete it.

`version` is that of the entry as the director saw it. With one, an entry that has changed since is left alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from desk.models import SignUp
from desk.sign_ups.details import Details
from desk.sign_ups.duplicates import check_name_is_free
from desk.sign_ups.forgetting import leave_no_trace
from desk.sign_ups.signing_up import log_entry, no_longer_stands
from desk.sign_ups.waiting_list import Application, State, application, applications
from desk.teams.entering import add_team, change_team
from tournaments.actors import Actor
from tournaments.changes import action, changing

ACCEPTED = action("sign_up.accepted", gettext_lazy("Entry accepted"))
REFUSED = action("sign_up.refused", gettext_lazy("Entry refused"))
CHANGE_REFUSED = action("sign_up.change_refused", gettext_lazy("Change to an entry refused"))
PUT_BACK = action("sign_up.put_back", gettext_lazy("Entry put back"))
PAID = action("sign_up.paid", gettext_lazy("Payment marked"))
DELETED = action("sign_up.deleted", gettext_lazy("Entry deleted"))


@dataclass
class Acceptances:
    accepted: list[int] = field(default_factory=list)
    # Why each of the others was not, by its id.
    left: dict[int, Refusal] = field(default_factory=dict)


def accept_entry(
    tournament_id: int, entry_id: int, by: Actor, *, version: str | None = None, anyway: bool = False
) -> Application:
    """Makes its team, or gives the team its change. One that is on the waiting list is accepted only `anyway`."""
    with changing(tournament_id) as tournament:
        current = application(tournament, entry_id)
        entry = current.entry
        if entry.team and not current.is_changed:
            return current
        if not current.stands:
            raise no_longer_stands(current)
        _check_seen(current, version)
        if current.state == State.WAITING and not anyway:
            message = _("“%(name)s” is on the waiting list, as every place is taken.")
            raise Conflict(message % {"name": entry.name}, code="full")
        # The tournament may have become one of another kind since the entry came.
        team_entry = current.details.cleaned(tournament.entrant).team_entry()
        if entry.team_id:
            change_team(tournament_id, entry.team_id, team_entry, by)
        else:
            entry.team = add_team(tournament_id, team_entry, by)
        entry.status, entry.changed = SignUp.Status.ACCEPTED, False
        entry.save()
        log_entry(entry, by, ACCEPTED)
        return application(tournament, entry_id)


def accept_all(tournament_id: int, by: Actor, versions: Mapping[int, str | None] | None = None) -> Acceptances:
    """Accepts those given by id, or else all that are due. One that cannot be accepted does not stop the others."""
    done = Acceptances()
    with changing(tournament_id) as tournament:
        if versions is None:
            versions = {each.entry.pk: None for each in applications(tournament) if each.is_due}
        for entry_id, version in sorted(versions.items()):
            try:
                accept_entry(tournament_id, entry_id, by, version=version)
                done.accepted.append(entry_id)
            except Refusal as refusal:
                done.left[entry_id] = refusal
    return done


def refuse_entry(tournament_id: int, entry_id: int, by: Actor, *, version: str | None = None) -> Application:
    """Of an entry that is accepted already, only a change can be refused."""
    with changing(tournament_id) as tournament:
        current = application(tournament, entry_id)
        entry = current.entry
        if current.state in (State.REFUSED, State.CANCELLED):
            return current
        if entry.team and not current.is_changed:
            message = _("“%(name)s” is in the tournament. To take it out, remove or withdraw it on its own page.")
            raise Conflict(message % {"name": entry.team}, code="accepted")
        _check_seen(current, version)
        if entry.team:
            Details.of_team(entry.team).put_on(entry)
            entry.changed = False
        else:
            entry.status = SignUp.Status.REFUSED
        entry.save()
        log_entry(entry, by, CHANGE_REFUSED if entry.team else REFUSED)
        return application(tournament, entry_id)


def put_back(tournament_id: int, entry_id: int, by: Actor) -> Application:
    """Gives a refused or cancelled entry the turn that it had."""
    with changing(tournament_id) as tournament:
        current = application(tournament, entry_id)
        entry = current.entry
        if current.state in (State.REFUSED, State.CANCELLED):
            check_name_is_free(tournament, entry.name, entry)
            entry.status, entry.changed = SignUp.Status.OPEN, False
            entry.save()
            log_entry(entry, by, PUT_BACK)
        return application(tournament, entry_id)


def mark_paid(tournament_id: int, entry_id: int, paid: bool, by: Actor) -> Application:
    with changing(tournament_id) as tournament:
        current = application(tournament, entry_id)
        if current.entry.paid != paid:
            current.entry.paid = paid
            current.entry.save()
            log_entry(current.entry, by, PAID, paid=paid)
        return current


def delete_entry(tournament_id: int, entry_id: int, by: Actor, *, version: str | None = None) -> None:
    """Erases its names, its contact and its link, even in a finished tournament. A team that it became stays."""
    with changing(tournament_id, even_if_finished=True) as tournament:
        current = application(tournament, entry_id)
        _check_seen(current, version)
        log_entry(current.entry, by, DELETED)
        current.entry.delete()
        leave_no_trace()


def delete_unaccepted(tournament_id: int, up_to: int, by: Actor) -> int:
    """Clears away a flood, and returns how many went. An entry whose number is past `up_to` was not seen, and stays."""
    with changing(tournament_id, even_if_finished=True) as tournament:
        unaccepted = tournament.sign_ups.filter(team=None, number__lte=up_to)
        for entry in unaccepted:
            log_entry(entry, by, DELETED)
        leave_no_trace()
        return unaccepted.delete()[0]


def _check_seen(current: Application, version: str | None) -> None:
    if version is not None and version != current.version:
        message = _("The entry of “%(name)s” has changed since you saw it. Look at it again.")
        raise Conflict(message % {"name": current.details.name}, code="changed")
