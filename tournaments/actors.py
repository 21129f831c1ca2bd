"""Who makes a change. It is stored as text such as `director:3` or `table:12`."""

from dataclasses import dataclass
from typing import Self

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class ActorKind(TextChoices):
    DIRECTOR = "director", _("Director")
    REFEREE = "referee", _("Referee")
    TABLE = "table", _("Table")
    TEAM = "team", _("Team")
    COMMAND = "command", _("Command line")
    PROGRAM = "program", "Capicúa"


@dataclass(frozen=True)
class Actor:
    kind: ActorKind
    # A user's id, or the number of a table or a team.
    number: int | None = None

    def __str__(self) -> str:
        return self.kind.value if self.number is None else f"{self.kind.value}:{self.number}"

    @classmethod
    def parse(cls, stored: str) -> Self:
        kind, _colon, number = stored.partition(":")
        return cls(ActorKind(kind), int(number) if number else None)

    @property
    def is_user(self) -> bool:
        return self.kind in (ActorKind.DIRECTOR, ActorKind.REFEREE)

    @property
    def is_desk(self) -> bool:
        """What the desk enters needs nobody's confirmation."""
        return self.kind in (ActorKind.DIRECTOR, ActorKind.COMMAND, ActorKind.PROGRAM)


COMMAND_LINE = Actor(ActorKind.COMMAND)
PROGRAM = Actor(ActorKind.PROGRAM)
