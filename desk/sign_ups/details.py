"""What an entry says of its team, as a value that can be checked, compared and stored."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from common.refusals import Refusal
from desk.models import SignUp
from desk.teams.pair_names import name_after
from tournaments.entrants import EntrantKind
from tournaments.models import Team
from tournaments.names import clean_name, clean_text, licence_key, without_accents
from tournaments.team_entries import PlayerEntry, TeamEntry, clean_player_names


class Person(NamedTuple):
    name: str
    licence: str = ""

    @property
    def licence_key(self) -> str:
        return licence_key(self.licence)


@dataclass(frozen=True)
class Details:
    name: str
    players: tuple[Person, ...]
    club: str = ""

    @classmethod
    def of_team(cls, team: Team) -> Self:
        return cls(team.name, tuple(Person(player.name, player.licence) for player in team.lineup), team.club)

    @classmethod
    def as_sent(cls, entry: SignUp) -> Self:
        return cls(entry.name, tuple(Person(*player) for player in entry.players), entry.club)

    @classmethod
    def of(cls, entry: SignUp) -> Self:
        """An accepted entry follows its team, which the desk may correct, unless a change of its own is waiting."""
        return cls.of_team(entry.team) if entry.team and not entry.changed else cls.as_sent(entry)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def licences(self) -> list[str]:
        return [player.licence for player in self.players]

    @property
    def people(self) -> frozenset[str]:
        return frozenset(map(without_accents, self.names))

    def has_namesakes_in(self, other: "Details") -> bool:
        """Tells whether one name stands in both with two different licences."""
        licences = {without_accents(player.name): player.licence_key for player in other.players}
        pairs = ((player.licence_key, licences.get(without_accents(player.name))) for player in self.players)
        return any(own and theirs and own != theirs for own, theirs in pairs)

    def name_after_players(self, kind: EntrantKind) -> str:
        return name_after(self.names[: kind.size]) if kind.named_after_players else ""

    def own_name(self, kind: EntrantKind) -> str:
        """Returns nothing where the name is only that of the players, and so should follow them."""
        return "" if self.name == self.name_after_players(kind) else self.name

    def cleaned(self, kind: EntrantKind) -> "Details":
        """Refuses now whatever would be refused in a team, while the sender is there to mend it."""
        players = self.players or ((Person(self.name),) if kind.is_individual and self.name else ())
        if not players:
            raise Refusal(_("Name at least one player."), field="players")
        if kind.is_individual and len(players) > 1:
            raise Refusal(_("In this tournament each player enters alone."), field="players")
        names = clean_player_names([PlayerEntry(player.name) for player in players])
        licences = [clean_text(player.licence, field="licences") for player in players]
        tidy = Details("", tuple(map(Person, names, licences)))
        name = self.name.strip() or tidy.name_after_players(kind)
        return Details(clean_name(name), tidy.players, clean_text(self.club, field="club"))

    def put_on(self, entry: SignUp) -> None:
        entry.name, entry.club, entry.players = self.name, self.club, [list(player) for player in self.players]

    def team_entry(self) -> TeamEntry:
        return TeamEntry(self.name, [PlayerEntry(*player) for player in self.players], self.club)


def name_likeness(name: str) -> tuple[str, ...]:
    """Is equal for names that differ only in case, accents, or the order of a pair's two players."""
    return tuple(sorted(part.strip() for part in without_accents(name).split("/")))
