"""Puts a roster's entries together from the players that a file lists: teams, pairs or individuals."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from django.utils.translation import gettext as _

from files.reading.cells import unquoted
from files.reading.faults import MOST_FAULTS, Fault, RowsAtFault, excerpt, too_many_faults
from files.reading.names import key_as_read
from files.reading.notes import is_odd_name
from files.reading.roster_home import NO_HOME, Home
from files.reading.vocabulary import is_error
from tournaments import limits
from tournaments.names import pair_name


@dataclass(frozen=True, slots=True)
class RosterPlayer:
    name: str
    row: int
    licence: str = ""
    tags: tuple[str, ...] = ()
    reserve: bool = False


@dataclass(frozen=True, slots=True)
class RosterTeam:
    """Players 1 and 2 are pair 1, and so on; those whom the file calls reserves come last."""

    name: str
    row: int
    players: tuple[RosterPlayer, ...] = ()
    club: str = ""
    tags: tuple[str, ...] = ()
    home: Home = NO_HOME


@dataclass(frozen=True, slots=True)
class Listed:
    """Holds a player, with the pair and the place in the order where the file gives them."""

    player: RosterPlayer
    pair: int | None = None
    order: int | None = None


@dataclass(slots=True)
class Draft:
    name: str
    row: int
    listed: list[Listed] = field(default_factory=list)
    club: str = ""
    tags: dict[str, None] = field(default_factory=dict)
    named_after_players: bool = False
    home: Home = NO_HOME


class Drafts:
    """Holds the entries read so far, and the faults and doubts found on the way.

    `size` is the number of players that the event expects of an entry. The rows `settled` by a director raise no doubt.
    """

    def __init__(self, size: int | None, settled: Collection[int]) -> None:
        self.size, self._settled = size, settled
        self.teams: dict[str, Draft] = {}
        self.faults: list[Fault] = []
        self.doubts: list[Fault] = []

    def doubt(self, row: int, cause: str) -> None:
        if row not in self._settled:
            self.doubts.append(Fault(row, cause))

    def blame(self, row: int, cause: str) -> None:
        self.faults.append(Fault(row, cause))
        if len(self.faults) >= MOST_FAULTS:
            raise RowsAtFault([*self.faults, too_many_faults(row)])

    def team(self, name: str, row: int, *, once: bool = False) -> Draft:
        """Returns the team of this name, begun if it is new. With `once` it has to be new."""
        key = key_as_read(name)
        if key not in self.teams:
            if len(self.teams) == limits.TEAMS:
                cause = _("A roster may have %(most)d teams at most.") % {"most": limits.TEAMS}
                raise RowsAtFault([Fault(row, cause)])
            self._check_name(name, row)
            self.teams[key] = Draft(name, row)
        elif once:
            cause = _("“%(name)s” is already in row %(row)d.")
            self.blame(row, cause % {"name": excerpt(name), "row": self.teams[key].row})
        return self.teams[key]

    def add(self, team: Draft, listed: Listed) -> None:
        if len(team.listed) == limits.PLAYERS_PER_TEAM:
            cause = _("“%(team)s” has more than %(most)d players.")
            self.blame(listed.player.row, cause % {"team": excerpt(team.name), "most": limits.PLAYERS_PER_TEAM})
        if len(team.listed) <= limits.PLAYERS_PER_TEAM:
            team.listed.append(listed)
            for name in (listed.player.name, listed.player.licence, *listed.player.tags):
                self._check_name(name, listed.player.row)

    def person(self, player: RosterPlayer, club: str, tags: Sequence[str] = ()) -> None:
        """Enters an individual. A namesake with another club or licence gets that in brackets after the name."""
        name = player.name
        if twin := self.teams.get(key_as_read(name)):
            differences = [(club, twin.club), (player.licence, twin.listed[0].player.licence)]
            if difference := next((own for own, other in differences if own and other and own != other), None):
                name = f"{name} ({difference})"
                cause = _("Row %(row)d has the same name, so this player is entered as “%(name)s”.")
                self.doubt(player.row, cause % {"row": twin.row, "name": name})
        entry = self.team(name, player.row, once=True)
        if not entry.listed:
            entry.club, entry.tags = club, dict.fromkeys(tags)
            self.add(entry, Listed(replace(player, name=name, reserve=False)))

    def finished(self) -> list[RosterTeam]:
        teams = [self._finished(draft) for draft in self.teams.values()]
        if self.size == 2 and self._are_teams_of_several_pairs():
            teams = [pair for team in teams for pair in self._pairs_of(team)]
        self._doubt_odd_names([player for team in teams for player in team.players])
        return teams

    def _are_teams_of_several_pairs(self) -> bool:
        """A pair may have two reserves. But most pairs have not, and reserves are not listed as a second pair."""
        playing = [[one for one in draft.listed if not one.player.reserve] for draft in self.teams.values()]
        large = [listed for listed in playing if len(listed) >= 4]
        in_pairs = any(
            all(one.pair for one in listed) and listed[0].player.row != listed[-1].player.row for listed in large
        )
        return in_pairs or 2 * len(large) > len(playing)

    def _pairs_of(self, team: RosterTeam) -> list[RosterTeam]:
        """Whoever is left over is a reserve of the last pair."""
        count = max(sum(not player.reserve for player in team.players) // 2, 1)
        if count > 1:
            self.doubt(
                team.row,
                _("The event is for pairs, so “%(team)s” is entered pair by pair.") % {"team": excerpt(team.name)},
            )
        club = team.club or team.name
        pairs = [team.players[2 * at : 2 * at + 2 if at + 1 < count else None] for at in range(count)]
        return [
            replace(team, name=pair_name(one.name for one in pair[:2]), row=pair[0].row, players=pair, club=club)
            for pair in pairs
            if pair
        ] or [team]

    def _doubt_odd_names(self, players: list[RosterPlayer]) -> None:
        """Where most names are odd, as “Player 12” is, that is how this list names people."""
        doubted = {doubt.row for doubt in self.doubts}
        for is_odd, few in (is_odd_name, 7), (str.islower, 0):
            odd = [player for player in players if is_odd(player.name)]
            for player in odd if len(odd) <= max(few, len(players) // 3) else ():
                if player.row not in doubted:
                    doubted.add(player.row)
                    self.doubt(player.row, _("“%(name)s” does not look like a name.") % {"name": excerpt(player.name)})

    def _finished(self, draft: Draft) -> RosterTeam:
        for name in (draft.club, draft.home.venue, *draft.tags):
            self._check_name(name, draft.row)
        listed = sorted(
            draft.listed,
            key=lambda one: (one.player.reserve, one.pair is None, one.pair or 0, one.order is None, one.order or 0),
        )
        self._check_pairs(draft, [one for one in listed if one.pair is not None and not one.player.reserve])
        players = tuple(_unquoted(one.player) for one in listed)
        name = pair_name(one.name for one in players[:2]) if draft.named_after_players else unquoted(draft.name)
        home = replace(draft.home, venue=unquoted(draft.home.venue))
        return RosterTeam(name, draft.row, players, unquoted(draft.club), tuple(draft.tags), home)

    def _check_pairs(self, draft: Draft, paired: list[Listed]) -> None:
        """Pairs are told by position, so one of another size would change the partners of all after it."""
        sizes = Counter(one.pair for one in paired)
        for one, following in pairwise(paired):
            about = {"team": excerpt(draft.name), "pair": one.pair}
            if sizes[one.pair] == 1:
                cause = _("Pair %(pair)d of “%(team)s” has one player. Complete it, or make it the last pair.")
                self.blame(one.player.row, cause % about)
            elif paired[0].pair == 1 and (one.pair or 0) + 1 < (following.pair or 0) <= limits.PAIRS_PER_TEAM:
                cause = _("“%(team)s” has no pair after pair %(pair)d, but has a later one.")
                self.blame(following.player.row, cause % about)
            elif sizes[one.pair] > 2 and one.pair == following.pair:
                self.blame(following.player.row, _("Pair %(pair)d of “%(team)s” has more than two players.") % about)
                return

    def _check_name(self, name: str, row: int) -> None:
        if len(unquoted(name)) > limits.NAME_LENGTH:
            cause = _("“%(name)s” is longer than %(most)d characters.")
            self.blame(row, cause % {"name": excerpt(name), "most": limits.NAME_LENGTH})
        elif is_error(name):
            self.blame(row, _("A cell holds the spreadsheet error %(value)s.") % {"value": name})


def _unquoted(player: RosterPlayer) -> RosterPlayer:
    if "‹" not in player.name + player.licence:
        return player
    return replace(player, name=unquoted(player.name), licence=unquoted(player.licence))
