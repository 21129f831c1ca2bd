"""How the program says no. Pages, the API and commands each turn these into their own kind of answer."""

from collections.abc import Iterable


class Refusal(Exception):
    """Input that cannot be accepted: a sentence for people, a code for programs, and the field at fault."""

    def __init__(self, message: str, *, code: str = "invalid", field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.field = field


class Conflict(Refusal):
    """Input that is well formed, but clashes with what is already stored."""

    def __init__(self, message: str, *, code: str = "conflict", field: str | None = None) -> None:
        super().__init__(message, code=code, field=field)


class TooMany(Refusal):
    """Input that may be fine, but has to wait for so many seconds."""

    def __init__(self, message: str, *, seconds: int = 60) -> None:
        super().__init__(message, code="too_many")
        self.seconds = seconds


class FaultyRows(Refusal):
    """Everything that is wrong with a file, so that it can be mended in one go. Each fault names its row."""

    def __init__(self, faults: Iterable[str]) -> None:
        self.faults = list(faults)
        super().__init__("\n".join(self.faults), code="faulty_rows", field="file")
