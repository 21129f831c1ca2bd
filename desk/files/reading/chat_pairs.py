"""The list of a pairs event: a pair on each line, with some talk above and below."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from desk.files.reading.cells import Row
from desk.files.reading.chat import add_pair, pair_on
from desk.files.reading.chat_lines import MARKED, Kind, Line, is_prose, lines_of
from desk.files.reading.faults import excerpt
from desk.files.reading.teams import Drafts


def read_pair_list(rows: Sequence[Row], drafts: Drafts) -> bool:
    """False, with nothing read, where the list has another shape, such as a name above each pair."""
    lines = [line for line in lines_of(rows) if line.text]
    marked = 2 * sum(line.kind in MARKED for line in lines) >= len(lines)
    pairs = [at for at, line in enumerate(lines) if _is_pair(line, marked)]
    if 2 * len(pairs) <= len(lines) or any(line.label in ("club", "reserve", "captain") for line in lines):
        return False
    if any(line.kind is Kind.TEAM and not line.players for line in lines[pairs[0] :]):
        return False
    for at, line in enumerate(lines):
        if _is_pair(line, marked):
            add_pair(line, drafts)
        elif line.kind not in MARKED and (at < pairs[0] or is_prose(line.text) or (marked and at > pairs[-1])):
            drafts.passed_over.append(line.text)
        else:
            cause = _("“%(line)s” is not two players. Add the partner, or delete the line.")
            drafts.blame(line.row, cause % {"line": excerpt(line.text)})
    return True


def _is_pair(line: Line, among_marked: bool) -> bool:
    """“Traigan hielo y vasos” has two halves too, but no number, and only one capital."""
    names = pair_on(line)
    small = sum(name[0].islower() for name in names)
    is_talk = line.kind is Kind.PLAIN and (small == 1 or (small == 2 and among_marked))
    return len(names) == 2 and not is_talk
