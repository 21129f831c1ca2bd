"""The door for a roster: it stores all of its teams, or none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from common.refusals import Conflict, Refusal
from desk.setup.tournaments import change_settings
from desk.teams.entering import add_team, change_team
from desk.teams.many_entries import one_by_one, step_aside_to_enter
from files.later_changes import LaterChanges, changes_after, log_mark
from files.reading import Fault, RosterTeam, RowsAtFault
from files.rosters.arrivals import Arrival
from files.rosters.recognising import recognised
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.models import Tournament
from tournaments.team_entries import most_teams_in, too_many_teams


@dataclass
class StoredRoster:
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    # A sentence for each thing that the roster has overwritten.
    replaced: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        if self.added and not (self.changed or self.unchanged):
            return _("Entries added: %(added)s.") % vars(self)
        return _("Added: %(added)s. Changed: %(changed)s. Unchanged: %(unchanged)s.") % vars(self)


def store_roster(
    tournament_id: int,
    teams: Sequence[RosterTeam],
    by: Actor,
    *,
    mark: int | None = None,
    answers: Mapping[str, object] | None = None,
) -> StoredRoster:
    """A team that is there already is brought up to date, so a corrected file can be imported again.

    `mark` is the `log_mark` of when the roster came, which is now unless given. `answers` settle its doubts.
    """
    step_aside_to_enter(len(teams))
    stored, faults = StoredRoster(), []
    with changing(tournament_id) as tournament:
        later = changes_after(tournament_id, log_mark(tournament_id) if mark is None else mark)
        arrivals = recognised(tournament, teams, answers)[0]
        _check_room(tournament, arrivals)
        for arrival in one_by_one(arrivals):
            try:
                _store(tournament_id, arrival, later, by, stored)
            except Refusal as refusal:
                faults.append(Fault(arrival.read.row, refusal.message))
        if faults:
            raise RowsAtFault(faults)
        if not (stored.added or stored.changed):
            transaction.set_rollback(True)
    return stored


def _check_room(tournament: Tournament, arrivals: Sequence[Arrival]) -> None:
    new = [arrival for arrival in arrivals if arrival.stored is None]
    if too_many := new[most_teams_in(tournament) - tournament.teams.count() :]:
        raise RowsAtFault(Fault(arrival.read.row, too_many_teams(tournament).message) for arrival in too_many)


def _store(tournament_id: int, arrival: Arrival, later: LaterChanges, by: Actor, stored: StoredRoster) -> None:
    if arrival.undoes(later):
        message = _("“%(team)s” was changed after the list was sent, and the list would undo that.")
        raise Conflict(message % {"team": arrival.stored or arrival.read.name}, code="changed")
    replaced = [f"{arrival.stored}. {sentence}" for sentence in arrival.replacements()]
    if arrival.stored is None:
        add_team(tournament_id, arrival.entry, by)
        stored.added += 1
    elif not arrival.changes_nothing and change_team(tournament_id, arrival.stored.pk, arrival.entry, by):
        stored.changed += 1
        stored.replaced += replaced
    else:
        stored.unchanged += 1


def fewer_pairs(tournament: Tournament, teams: Sequence[RosterTeam]) -> int | None:
    """Returns the pairs that each team of a first roster has, if that is fewer than the tournament was made for."""
    sizes = {len(team.players) // 2 for team in teams}
    alike = len(teams) > 1 and len(sizes) == 1 and 0 < min(sizes) < tournament.entrant.pairs_per_side
    return min(sizes) if alike and not tournament.teams.exists() else None


def store_smaller_teams(tournament_id: int, teams: Sequence[RosterTeam], by: Actor, **options: Any) -> StoredRoster:
    """Stores the roster after fitting the tournament to teams that have `fewer_pairs`."""
    step_aside_to_enter(len(teams))
    with changing(tournament_id) as tournament:
        if pairs := fewer_pairs(tournament, teams):
            change_settings(tournament_id, {"pairs_per_team": pairs}, by)
        return store_roster(tournament_id, teams, by, **options)
