"""The teams of a roster."""

from dataclasses import dataclass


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
