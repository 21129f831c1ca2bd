"""Everything that the engine refuses."""

from typing import Any

from domino.messages import Message


class DominoError(ValueError):
    """A refusal: a `code` for programs and a `message` for people.

    `play` counts the written plays from 1, and `field` is the JSON key or option, where one is at fault.
    """

    code: str
    message: Message
    play: int | None
    field: str | None

    def __init__(self, code: str, message: Message, play: int | None = None, field: str | None = None) -> None:
        # Every argument goes to the base class, so that the error survives the way back from another process.
        super().__init__(code, message, play, field)
        self.code = code
        self.message = message
        self.play = play
        self.field = field

    def __str__(self) -> str:
        return str(self.message)

    def to_json(self) -> dict[str, Any]:
        at_fault = {"play": self.play, "field": self.field}
        known = {key: value for key, value in at_fault.items() if value is not None}
        return {"code": self.code, **known, "message": str(self)}


class MalformedRecord(DominoError):
    """A record, an entry or a set of options that cannot be read: `bad_record`, `bad_deal`, `unfinished`."""


class IllegalPlay(DominoError):
    """`hand_over`, `not_held`, `must_open_double_six`, `no_match`, `wrong_opener` or `game_over`."""


class FalsePass(DominoError):
    """`false_pass`: a pass by somebody who could play."""


class ImpossibleCount(DominoError):
    """`impossible`: pips, points or bonuses that no hand can produce."""


class TooLarge(DominoError):
    """`too_large`: the solver spent its budget."""


def malformed(field: str | None, message: Message, play: int | None = None) -> MalformedRecord:
    return MalformedRecord("bad_record", message, play, field)


def impossible(field: str, message: Message) -> ImpossibleCount:
    return ImpossibleCount("impossible", message, field=field)
