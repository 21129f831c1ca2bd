"""Says what is wrong with a file, or with one of its rows."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from common.refusals import FaultyRows, Refusal
from tournaments.limits import MEGABYTE

# Past this many the file is the wrong one, and a longer list would only fill the memory.
MOST_FAULTS = 5_000


@dataclass(frozen=True, slots=True)
class Fault:
    """`row` is the number that a spreadsheet shows beside it; `cause` is a whole sentence."""

    row: int
    cause: str

    def __str__(self) -> str:
        return _("Row %(row)d: %(cause)s") % {"row": self.row, "cause": self.cause}


class RowsAtFault(FaultyRows):
    """Lists the faults in the order of the file. It keeps their rows, so that a page can show each beside its own."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.rows = sorted(faults, key=lambda fault: fault.row)
        super().__init__(map(str, self.rows))


def too_many_faults(row: int) -> Fault:
    return Fault(row, _("There are too many faults to list, so the file was not read past this row."))


def excerpt(cell: str) -> str:
    """Returns enough of a cell to find it by."""
    return cell if len(cell) <= 40 else cell[:39] + "…"


def too_large(most_bytes: int) -> Refusal:
    message = _("The file is larger than %(megabytes)d MB. For a workbook, its unpacked size counts.")
    return Refusal(message % {"megabytes": most_bytes // MEGABYTE}, code="too_large", field="file")


def nothing_to_read() -> Refusal:
    return Refusal(_("The file is empty, or has nothing below its header."), code="empty_file", field="file")


def too_many_cells(row: int) -> Fault:
    return Fault(row, _("It has more cells than the header. Put quotation marks around a cell that holds a separator."))
