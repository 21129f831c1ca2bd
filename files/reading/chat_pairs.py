"""The list of a pairs event: a pair on each line, with some talk above and below."""

from collections.abc import Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from files.reading.cells import Row, words
from files.reading.chat import add_pair, pair_on
from files.reading.chat_lines import MARKED, ChatLine, Kind, is_prose, lines_of
from files.reading.faults import excerpt
from files.reading.roster_teams import Drafts
from files.reading.vocabulary import TITLE_WORDS


def read_pair_list(rows: Sequence[Row], drafts: Drafts) -> bool:
    """False, with nothing read, where the list has another shape, such as a name above each pair."""
    lines = [line for line in lines_of(rows) if line.text]
    marked = 2 * sum(line.kind in MARKED for line in lines) >= len(lines)
    sure = [at for at, line in enumerate(lines) if _has_a_pair(line) and not _may_be_talk(line, marked)]
    if not sure or _has_another_shape(lines, sure[0]):
        return False
    pairs = {at for at in range(sure[0], sure[-1] + 1) if _has_a_pair(lines[at])}
    if 2 * len(pairs) <= len(lines):
        return False
    for at, line in enumerate(lines):
        is_aside = at < sure[0] or is_prose(line.text) or (at > sure[-1] and (marked or _has_a_pair(line)))
        if at in pairs:
            add_pair(line, drafts)
        elif line.kind not in MARKED and is_aside:
            drafts.passed_over.append(line.text)
        else:
            cause = _("“%(line)s” is not two players. Add the partner, or delete the line.")
            drafts.blame(line.row, cause % {"line": excerpt(line.text)})
    return True


def _has_another_shape(lines: list[ChatLine], first_pair: int) -> bool:
    headings = sum(line.kind is Kind.PLAIN and below.kind in MARKED for line, below in pairwise(lines))
    return (
        headings > 1
        or any(line.label in ("club", "reserve", "captain") for line in lines)
        or any(line.kind is Kind.TEAM and not line.players for line in lines[first_pair:])
    )


def _has_a_pair(line: ChatLine) -> bool:
    """A pair with a name may have reserves."""
    return len(pair_on(line)) == 2 or bool(line.players)


def _may_be_talk(line: ChatLine, among_marked: bool) -> bool:
    """“Torneo del 25/12” and “Traigan hielo y vasos” have two halves too."""
    if line.kind is not Kind.PLAIN:
        return False
    halves, said = pair_on(line), words(line.text[:200])
    is_title = not TITLE_WORDS.isdisjoint(said if among_marked else said[:1])
    has_no_name = not all(any(map(str.isalpha, half)) for half in halves)
    small = 0 if "/" in line.text else sum(half[0].islower() for half in halves)
    is_sentence = small > 0 if among_marked else small == 1 and any(map(is_prose, halves))
    return is_title or has_no_name or is_sentence or line.text.endswith(("!", "?", "…"))
