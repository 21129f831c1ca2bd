"""Works out who is who from plain values: by what a director said, then by licence, then by the same name."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from seasons.register.likeness import plain
from seasons.register.people import Appearance, Person, Register
from tournaments.names import licence_key


@dataclass(frozen=True)
class Known:
    """A stored member, with those who were joined to them. In each field the member who was kept comes first."""

    numbers: tuple[int, ...] = ()
    player_ids: tuple[int, ...] = ()
    # The players of those who were joined, whose spelling the person does not take.
    joined_player_ids: tuple[int, ...] = ()
    # As `Member` describes them.
    typed: Mapping[str, Any] = field(default_factory=dict)
    inherited: Mapping[str, Any] = field(default_factory=dict)


@dataclass(eq=False)
class _Group:
    known: Known = field(default_factory=Known)
    appearances: list[Appearance] = field(default_factory=list)

    def names(self) -> list[str]:
        """Erased players of different events bear the same stand-in, so that is nobody's name."""
        in_events = [each.name for each in self.appearances if not each.erased]
        return list(filter(None, [self.known.typed.get("name"), *in_events, *self.known.inherited.get("names", ())]))

    def licences(self) -> list[str]:
        in_events = [each.licence for each in self.appearances]
        stored = self.known.typed.get("licence", self.known.inherited.get("licence", ""))
        return list(filter(licence_key, [*in_events, stored]))

    def clubs(self) -> set[str]:
        in_events = [each.club for each in self.appearances]
        return set(map(plain, [self.known.typed.get("club", ""), *in_events, self.known.inherited.get("club", "")]))


def match(appearances: Sequence[Appearance], members: Iterable[Known] = (), hidden: Container[int] = ()) -> Register:
    """`appearances` are in the order of their events. A `hidden` tournament says who is who, and nothing more."""
    free = {each.player_id: each for each in appearances}
    groups = [_Group(known, _take_tied(known, free)) for known in members]
    groups += [_Group(appearances=[each]) for each in free.values() if each.erased]
    named = [each for each in free.values() if not each.erased]
    groups += _by_licence([each for each in named if licence_key(each.licence)], groups)
    groups = _with_first_licences(groups)
    groups += _by_name([each for each in named if not licence_key(each.licence)], groups)
    order = {each.player_id: place for place, each in enumerate(appearances)}
    for group in groups:
        shown = [each for each in group.appearances if each.tournament_id not in hidden]
        group.appearances = sorted(shown, key=lambda each: order[each.player_id])
    return Register(tuple(_person(group) for group in groups if group.appearances or group.names()))


def side_by_side(appearances: Iterable[Appearance]) -> list[Appearance]:
    """Returns those who are on a team of one event at the same time. One who has left may have been transferred."""
    present = [each for each in appearances if not each.has_left]
    times = Counter(each.tournament_id for each in present)
    return [each for each in present if times[each.tournament_id] > 1]


def _take_tied(known: Known, free: dict[int, Appearance]) -> list[Appearance]:
    """Takes the member's players out of `free`, but for one who has since been given a second licence."""
    tied = [free[pk] for pk in (*known.player_ids, *known.joined_player_ids) if pk in free]
    first = next(filter(None, (licence_key(each.licence) for each in tied)), "")
    return [free.pop(each.player_id) for each in tied if licence_key(each.licence) in ("", first)]


def _by_licence(licensed: list[Appearance], groups: list[_Group]) -> list[_Group]:
    """Adds each to the holder of their licence, and returns the new holders."""
    holders: defaultdict[str, list[_Group]] = defaultdict(list)
    for group in groups:
        for key in set(map(licence_key, group.licences())):
            holders[key].append(group)
    new: defaultdict[str, _Group] = defaultdict(_Group)
    for each in licensed:
        key = licence_key(each.licence)
        found = holders[key]
        if len(found) > 1:
            found = [group for group in found if plain(each.name) in map(plain, group.names())]
        (found[0] if len(found) == 1 else new[key]).appearances.append(each)
    return list(new.values())


def _with_first_licences(groups: list[_Group]) -> list[_Group]:
    """Gives a member who had no licence the players who now bring one, if nobody else bears their name."""
    taken = set()
    for bearers in _bearers(groups).values():
        if len(bearers) != 2 or bearers[1] in taken:
            continue
        member, holder = bearers
        fits = member.known.numbers and not member.licences() and not holder.known.numbers
        if fits and not share_an_event(member.appearances, holder.appearances):
            member.appearances += holder.appearances
            taken.add(holder)
    return [group for group in groups if group not in taken]


def _by_name(unlicensed: list[Appearance], groups: list[_Group]) -> list[_Group]:
    """Adds each to the bearer of their name, and returns the new bearers. Among namesakes the club must agree too."""
    bearers, new = _bearers(groups), []
    by_name = defaultdict(list)
    for each in unlicensed:
        by_name[plain(each.name)].append(each)
    for name, sought in by_name.items():
        if _are_one(sought, bearers[name]):
            new += _gathered(sought, bearers[name])
            continue
        for club in dict.fromkeys(plain(each.club) for each in sought):
            clubmates = [each for each in sought if plain(each.club) == club]
            found = [group for group in bearers[name] if club and club in group.clubs()]
            if _are_one(clubmates, found):
                new += _gathered(clubmates, found)
            else:
                alone = side_by_side(clubmates)
                new += [_Group(appearances=[each]) for each in alone]
                new.append(_Group(appearances=[each for each in clubmates if each not in alone]))
    return new


def _bearers(groups: list[_Group]) -> defaultdict[str, list[_Group]]:
    bearers = defaultdict(list)
    for group in groups:
        for name in dict.fromkeys(map(plain, group.names())):
            bearers[name].append(group)
    return bearers


def _are_one(sought: list[Appearance], found: list[_Group]) -> bool:
    return (
        len(found) <= 1
        and not side_by_side(sought)
        and not any(share_an_event(sought, each.appearances) for each in found)
    )


def share_an_event(some: Iterable[Appearance], others: Iterable[Appearance]) -> bool:
    """Tells whether one of each is on a team of the same event at the same time."""
    events = {each.tournament_id for each in some if not each.has_left}
    return any(each.tournament_id in events for each in others if not each.has_left)


def _gathered(sought: list[Appearance], found: list[_Group]) -> list[_Group]:
    """Adds the players to the person who was found, or else returns a new one."""
    if not found:
        return [_Group(appearances=sought)]
    found[0].appearances += sought
    return []


def _person(group: _Group) -> Person:
    known, appearances = group.known, group.appearances
    tags = [tag for each in appearances for tag in each.tags]
    return Person(
        key=str(known.numbers[0]) if known.numbers else f"p{appearances[0].player_id}",
        name=known.typed.get("name") or _name(group),
        licence=next(iter(group.licences()), ""),
        club=known.typed.get("club", _latest_club(appearances) or known.inherited.get("club", "")),
        tags=tuple(known.typed.get("tags", dict.fromkeys([*known.inherited.get("tags", ()), *tags]))),
        appearances=tuple(appearances),
        names=tuple(dict.fromkeys(group.names())),
        members=known.numbers,
        erased=not group.names(),
    )


def _latest_club(appearances: list[Appearance]) -> str:
    """Within the latest event, it is that of the team which a transferred player is on now."""
    with_club = [each for each in reversed(appearances) if each.club]
    latest = [each for each in with_club if each.tournament_id == with_club[0].tournament_id]
    return min(latest, key=lambda each: each.has_left).club if latest else ""


def _name(group: _Group) -> str:
    """The name that a director kept, or else the first, in the spelling that was written with most care."""
    if not (names := group.names()):
        return group.appearances[0].name
    own = [each.name for each in group.appearances if each.player_id in group.known.player_ids and not each.erased]
    first = next(iter([*own, *group.known.inherited.get("names", ()), *names]))
    spellings = [name for name in names if plain(name) == plain(first)]
    return max(spellings, key=lambda name: (not name.isupper() and not name.islower(), not name.isascii()))
