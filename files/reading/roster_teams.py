"""The teams of a roster, and how they are put together from the players that a file lists."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise

from django.utils.translation import gettext as _

from files.reading.cells import unquoted
from files.reading.faults import MOST_FAULTS, Fault, excerpt, faulty_rows, nothing_to_read, too_many_faults
from files.reading.names import key_as_read
from files.reading.vocabulary import is_error
from tournaments import limits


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


@dataclass(frozen=True, slots=True)
class Listed:
    """A player, with the pair and the place in the order where the file gives them."""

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


class Drafts:
    """The teams read so far, and the faults and the talk found on the way."""

    def __init__(self) -> None:
        self.teams: dict[str, Draft] = {}
        self.faults: list[Fault] = []
        self.passed_over: list[str] = []

    def blame(self, row: int, cause: str) -> None:
        self.faults.append(Fault(row, cause))
        if len(self.faults) >= MOST_FAULTS:
            raise faulty_rows([*self.faults, too_many_faults(row)])

    def team(self, name: str, row: int, *, once: bool = False) -> Draft:
        """The team of this name, begun if it is new. With `once` it has to be new."""
        key = key_as_read(name)
        if key not in self.teams:
            if len(self.teams) == limits.TEAMS:
                cause = _("A roster may have %(most)d teams at most.") % {"most": limits.TEAMS}
                raise faulty_rows([Fault(row, cause)])
            self._check_name(name, row)
            self.teams[key] = Draft(name, row)
        elif once:
            cause = _("The team “%(team)s” is already in row %(row)d.")
            self.blame(row, cause % {"team": excerpt(name), "row": self.teams[key].row})
        return self.teams[key]

    def add(self, team: Draft, listed: Listed) -> None:
        if len(team.listed) == limits.PLAYERS_PER_TEAM:
            cause = _("“%(team)s” has more than %(most)d players.")
            self.blame(listed.player.row, cause % {"team": excerpt(team.name), "most": limits.PLAYERS_PER_TEAM})
        if len(team.listed) <= limits.PLAYERS_PER_TEAM:
            team.listed.append(listed)
            for name in (listed.player.name, listed.player.licence, *listed.player.tags):
                self._check_name(name, listed.player.row)

    def finished(self) -> list[RosterTeam]:
        teams = [self._finished(draft) for draft in self.teams.values()]
        if self.faults:
            raise faulty_rows(dict.fromkeys(self.faults))
        if not teams:
            raise nothing_to_read()
        return teams

    def _finished(self, draft: Draft) -> RosterTeam:
        for name in (draft.club, *draft.tags):
            self._check_name(name, draft.row)
        listed = sorted(
            draft.listed,
            key=lambda one: (one.player.reserve, one.pair is None, one.pair or 0, one.order is None, one.order or 0),
        )
        self._check_pairs(draft, [one for one in listed if one.pair is not None and not one.player.reserve])
        players = tuple(_unquoted(one.player) for one in listed)
        return RosterTeam(unquoted(draft.name), draft.row, players, unquoted(draft.club), tuple(draft.tags))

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
