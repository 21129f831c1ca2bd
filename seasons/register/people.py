"""The register as frozen values."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True, slots=True)
class Appearance:
    """One player of one team in one event, as that event has them."""

    player_id: int
    tournament_id: int
    team_id: int
    team_name: str
    name: str
    licence: str = ""
    club: str = ""
    tags: tuple[str, ...] = ()
    has_left: bool = False
    erased: bool = False


@dataclass(frozen=True, slots=True)
class Person:
    # Names the person in an address: a member's number, or else "p" and the id of their first player.
    key: str
    name: str
    licence: str
    club: str
    tags: tuple[str, ...]
    # In the order of the events. Private events are among them, and the details above may come from one.
    appearances: tuple[Appearance, ...]
    # Every spelling that the person is known by.
    names: tuple[str, ...] = ()
    # The numbers of the stored members who are this person, the one who was kept first.
    members: tuple[int, ...] = ()
    erased: bool = False


@dataclass(frozen=True)
class Register:
    people: tuple[Person, ...]

    @cached_property
    def by_player(self) -> Mapping[int, Person]:
        return {each.player_id: person for person in self.people for each in person.appearances}

    @cached_property
    def by_member(self) -> Mapping[int, Person]:
        return {number: person for person in self.people for number in person.members}

    def find(self, key: str) -> Person | None:
        """A key that a person once had still finds them, after a join too."""
        number = key.removeprefix("p")
        if not (number.isascii() and number.isdigit() and len(number) < 20):
            return None
        return (self.by_member if number == key else self.by_player).get(int(number))
