from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from django_stubs_ext import StrOrPromise

Cell = str | int | float | None


@dataclass(frozen=True)
class Listing:
    """A table on its way into a file. A CSV has the columns' public names, and the workbook their headings."""

    title: StrOrPromise
    columns: Mapping[str, StrOrPromise]
    rows: Iterable[Mapping[str, Cell]]
    # The workbook leaves these out where no row uses them.
    optional: tuple[str, ...] = ()
    # The workbook draws a line wherever one of these changes.
    sections: tuple[str, ...] = ()
    # What the workbook writes in a column's empty cells.
    if_empty: Mapping[str, StrOrPromise] = field(default_factory=dict)
