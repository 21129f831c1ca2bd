"""Where each entry stands. No place is stored, so the list moves up by itself whenever one comes free."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet, TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from common.refusals import Conflict
from desk.models import SignUp
from desk.sign_ups.details import Details
from tournaments import limits
from tournaments.models import Tournament
from tournaments.team_entries import most_teams_in


class State(TextChoices):
    PENDING = "pending", pgettext_lazy("an entry", "To be accepted")
    WAITING = "waiting", pgettext_lazy("an entry", "On the waiting list")
    ACCEPTED = "accepted", pgettext_lazy("an entry", "Accepted")
    WITHDRAWN = "withdrawn", pgettext_lazy("an entry", "Withdrawn")
    REFUSED = "refused", pgettext_lazy("an entry", "Refused")
    CANCELLED = "cancelled", pgettext_lazy("an entry", "Cancelled")


@dataclass(frozen=True)
class Application:
    """Holds an entry with its state at one moment."""

    entry: SignUp
    # From 1, for an entry that is past the limit.
    waiting_place: int | None = None

    @property
    def state(self) -> State:
        entry = self.entry
        if entry.status == SignUp.Status.OPEN:
            return State.WAITING if self.waiting_place else State.PENDING
        if entry.team:
            return State.WITHDRAWN if entry.team.is_out else State.ACCEPTED
        # The desk turns an accepted entry away by removing its team.
        return State.CANCELLED if entry.status == SignUp.Status.CANCELLED else State.REFUSED

    @property
    def is_open(self) -> bool:
        return self.entry.status == SignUp.Status.OPEN

    @property
    def stands(self) -> bool:
        return self.is_open or self.state == State.ACCEPTED

    @property
    def is_changed(self) -> bool:
        return self.entry.changed and self.state == State.ACCEPTED

    @property
    def is_due(self) -> bool:
        """Tells whether it needs only the desk's yes."""
        return self.state == State.PENDING or self.is_changed

    @cached_property
    def details(self) -> Details:
        return Details.of(self.entry)

    @cached_property
    def replaces(self) -> Details | None:
        return Details.of_team(self.entry.team) if self.entry.team and self.is_changed else None

    @property
    def version(self) -> str:
        """Sums up what a director decides on. A counter would not do, since a restore gives its values out again."""
        facts = self.entry.key, str(self.entry.status), self.details, self.replaces
        return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]


def applications(tournament: Tournament) -> list[Application]:
    """Lists every entry in the order of arrival."""
    entries = tournament.sign_ups.select_related("team").prefetch_related("team__players")
    in_line = [entry.pk for entry in entries if entry.status == SignUp.Status.OPEN]
    places = {pk: place for place, pk in enumerate(in_line[_room(tournament) :], 1)}
    return [Application(entry, places.get(entry.pk)) for entry in entries]


def application(tournament: Tournament, entry_id: int) -> Application:
    entry = tournament.sign_ups.select_related("team").filter(pk=entry_id).first()
    if entry is None:
        raise Conflict(_("This entry has been deleted."), code="deleted")
    return application_of(entry)


def application_of(entry: SignUp) -> Application:
    tournament = entry.tournament
    if entry.status != SignUp.Status.OPEN:
        return Application(entry)
    place = _open_entries(tournament).filter(number__lte=entry.number).count() - _room(tournament)
    return Application(entry, place if place > 0 else None)


def is_full(tournament: Tournament) -> bool:
    return _open_entries(tournament).count() >= _room(tournament)


def has_begun(tournament: Tournament) -> bool:
    """Taking round 1 back makes this false again."""
    return bool(tournament.finished_at) or tournament.round_set.published().exists()


def takes_entries(tournament: Tournament) -> bool:
    return tournament.sign_up and not tournament.is_mirror and not has_begun(tournament)


def _open_entries(tournament: Tournament) -> QuerySet[SignUp]:
    return tournament.sign_ups.filter(status=SignUp.Status.OPEN)


def _room(tournament: Tournament) -> int:
    places = min(tournament.most_teams or limits.TEAMS, most_teams_in(tournament))
    return max(places - int(tournament.teams.playing().count()), 0)
