"""One team of a roster, and what it would change in the stored team that it is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.utils.translation import gettext as _

from desk.teams.identity import Doubt, answered, are_open, doubts_about, settled
from files.later_changes import HOME_PARTS, LaterChanges
from files.reading import RosterTeam, tidy
from files.reading.roster_home import Home
from tournaments.models import Team
from tournaments.names import name_key
from tournaments.team_entries import PlayerEntry, TeamEntry, recognise


@dataclass
class Arrival:
    """Holds a team of the roster, and the stored team that it is."""

    read: RosterTeam
    stored: Team | None = None
    remarks: list[str] = field(default_factory=list)
    # The roster calls the pair by the names of players that it had, which is no name of its own.
    by_former_name: bool = False
    # What the director has answered to the `doubts`, as the form sent it.
    answers: Mapping[str, object] = field(default_factory=dict)

    @cached_property
    def _as_listed(self) -> TeamEntry:
        """What a file is silent on stays as it was typed. So does an apostrophe that reading has straightened."""
        team = self.read
        names = [self.stored.name, *(player.name for player in self.stored.players.all())] if self.stored else []
        names += [self.stored.venue] if self.stored else []
        typed = {tidy(name): name for name in names}
        players = [PlayerEntry(typed.get(p.name, p.name), p.licence or None, p.tags or None) for p in team.players]
        name = None if self.by_former_name else typed.get(team.name, team.name)
        entry, home = TeamEntry(name, players or None, team.club or None, team.tags or None), team.home
        return replace(entry, venue=typed.get(home.venue, home.venue) or None, usual_day=home.day, usual_time=home.at)

    @cached_property
    def doubts(self) -> list[Doubt]:
        return doubts_about(self.stored, self._as_listed.players or ()) if self.stored else []

    @property
    def entry(self) -> TeamEntry:
        entry = self._as_listed
        if not (self.answers and entry.players):
            return entry
        return replace(entry, players=answered(entry.players, self.doubts, self.answers))

    @property
    def has_open_doubts(self) -> bool:
        return are_open(self.doubts, self.entry.players or ())

    @property
    def differing_parts(self) -> set[str]:
        """Returns the parts of the stored team that the roster would change."""
        team, entry = self.stored, self.entry
        if team is None:
            return set()
        facts: list[tuple[object, ...]] = [
            ("name", entry.name, team.name),
            ("club", entry.club, team.club),
            ("tags", _tags(entry.tags), team.tags),
            *((part, getattr(entry, part), getattr(team, part)) for part in HOME_PARTS),
        ]
        facts.append(("players", len(entry.players) if entry.players else None, len(team.lineup)))
        for new, old in zip(entry.players or (), team.lineup, strict=False):
            details = (new.name, old.name), (new.licence, old.licence), (_tags(new.tags), old.tags)
            facts += [("players", *detail) for detail in details]
        return {str(part) for part, given, stored in facts if given is not None and given != stored}

    @property
    def changes_nothing(self) -> bool:
        return self.stored is not None and not self.differing_parts

    def replacements(self, *, asking: bool = False) -> list[str]:
        """Says what the roster overwrites. A page that is `asking` about its doubts settles none of them itself."""
        team, entry = self.stored, self.entry
        if team is None or self.changes_nothing:
            return []
        facts = [(_("Name"), team.name, entry.name), (_("Club"), team.club, entry.club)]
        facts.append((_("Tags"), _listed(team.tags), _listed(_tags(entry.tags))))
        facts.append((_("Venue"), team.venue, entry.venue))
        facts.append((_("Usual day"), str(Home(day=team.usual_day)), str(Home(day=entry.usual_day)) or None))
        facts.append((_("Usual time"), str(Home(at=team.usual_time)), str(Home(at=entry.usual_time or None)) or None))
        if not entry.players:
            return list(_overwritten(facts))
        players = (self._as_listed.players or ()) if asking and self.doubts else settled(team, entry.players)
        known = recognise(players, list(team.players.all()))
        for new, old in zip(players, known, strict=True):
            if old:
                facts.append((_("Player"), old.name, new.name))
                facts.append((_("Licence of %(player)s") % {"player": new.name}, old.licence, new.licence))
                facts.append(
                    (_("Tags of %(player)s") % {"player": new.name}, _listed(old.tags), _listed(_tags(new.tags)))
                )
        if known[: len(team.lineup)] != team.lineup:
            facts.append((_("Line-up"), _listed(team.lineup), _listed([player.name for player in players])))
        return list(_overwritten(facts))

    def undoes(self, later: LaterChanges) -> bool:
        if self.stored is None:
            return name_key(self.read.name) in later.names_given_up
        return bool(self.differing_parts & later.team_parts[self.stored.number])


def _tags(tags: Sequence[str] | None) -> list[str] | None:
    return None if tags is None else [tag.lower() for tag in tags]


def _listed(things: Sequence[object] | None) -> str:
    return ", ".join(map(str, things or ()))


def _overwritten(facts: Sequence[tuple[str, str, str | None]]) -> Iterator[str]:
    for what, old, new in facts:
        if old and new and old != new:
            yield _("%(what)s: “%(old)s” becomes “%(new)s”.") % {"what": what, "old": old, "new": new}
