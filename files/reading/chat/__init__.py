"""Reads a list that was typed in a chat, for teams, pairs or individuals.

| PricedLine | Module |
|---|---|
| Take each line apart | `splitting`, with `marks`, `labels` and `talk` |
| Mark earlier copies, waiting lists and reserves | `sections` |
| List what each line could mean | `options`, priced by `line_costs`; a director's word is in `mends` |
| Take the reading that fits the event best | `cheapest`, which adds the `team_costs` |
| Say what is in doubt | `doubts` |
| Make the entries | `drafting`; for individuals, after `own_clubs` |

A line alone seldom says what it is: “Doble Seis” may be a team, a player or talk. So each meaning gets a cost, which is
0 where nothing speaks against it, and the reading of the whole list that costs least is taken. A line's own look is one
part of the cost. The other is the teams that result: one that is short, too long or has no heading costs more.

The costs are tuned on the lists in tests/cases, and mean something only beside each other. To mend a list that is
misread, add it there, and look first for a sign that `splitting` misses or a word that `list_words` lacks.
"""

from collections.abc import Sequence
from itertools import dropwhile

from files.reading.cells import Row
from files.reading.chat.cheapest import choose
from files.reading.chat.doubts import reviewed
from files.reading.chat.drafting import enter_people, enter_teams
from files.reading.chat.line_costs import LineCosts
from files.reading.chat.lines import ChatLine, Option, Talk
from files.reading.chat.mends import mended
from files.reading.chat.options import options_of
from files.reading.chat.own_clubs import with_own_clubs
from files.reading.chat.sections import mark_sections
from files.reading.chat.splitting import lines_of
from files.reading.roster_lines import Line, Meaning, Mends
from files.reading.roster_teams import Drafts
from tournaments.names import pair_name

MOST_PAIRS_UNDER_A_NAME = 4


def read_chat(lines: list[ChatLine], drafts: Drafts, mends: Mends) -> list[Line]:
    """Enters the list into `drafts`, and returns what was made of each line."""
    size = 2 if drafts.size != 1 and _is_list_of_pairs(lines, drafts.size) else drafts.size
    mark_sections(lines, size)
    costs = LineCosts(lines, size)
    options = [mended(line, options_of(costs, at), mends.get(line.row), size) for at, line in enumerate(lines)]
    choices = choose(lines, options, size)
    read = reviewed(lines, choices, drafts, mends, size)
    if size == 1:
        enter_people(read := with_own_clubs(read, drafts), drafts)
    else:
        enter_teams(read, drafts, size)
    return [_account_of(line, option) for line, option in read]


def is_bare(lines: list[ChatLine]) -> bool:
    """Tells whether all lines are single names that look alike, so that they may all be teams."""
    lines = list(dropwhile(lambda line: line.talk is Talk.SURELY, lines))
    alike = len({line.marks for line in lines}) == 1 and not any(line.after_gap for line in lines[1:])
    return alike and not any(line.stands_out or line.label or line.title or line.possible_names[1:] for line in lines)


def without_numbers(rows: Sequence[Row]) -> list[Row]:
    """Returns a list of teams without the numbers or bullets, if every line has one."""
    lines = lines_of(rows)
    return [Row(line.row, [line.text]) for line in lines] if all(line.is_marked for line in lines) else list(rows)


def _is_list_of_pairs(lines: list[ChatLine], size: int | None) -> bool:
    """One heading over a few pairs is their team. Pairs with no heading, or too many for one, are a pairs event."""
    named = [line for line in lines if line.talk is not Talk.SURELY or line.stands_out or line.label == "team"]
    are_pairs = [len(line.possible_names) == 2 and not line.stands_out for line in named]
    if True not in are_pairs:
        return False
    first, end = are_pairs.index(True), len(are_pairs) - are_pairs[::-1].index(True)
    has_heading = first > 0 and named[first - 1].talk is not Talk.SURELY
    fits_a_team = end - first <= max(MOST_PAIRS_UNDER_A_NAME, (size or 0) // 2 + 1)
    return all(are_pairs[first:end]) and 2 * (end - first) > len(named) - first and not (has_heading and fits_a_team)


def _account_of(line: ChatLine, option: Option) -> Line:
    """Says what was made of the line, in a text that would read the same if it were typed in again."""
    is_reserve = option.meaning is Meaning.RESERVE
    names = pair_name(
        f"{name.text} ({name.note})" if name.licence or (name.is_reserve and not is_reserve) else name.text
        for name in option.names
    )
    text = ": ".join(
        filter(None, (option.title.text, names) if option.title.text or names else (line.title, line.text))
    )
    notes = (
        [line.why_left_out]
        if line.why_left_out
        else [line.note, option.title.note, *(name.note for name in option.names)]
    )
    cell = f"{text} - {option.club}" if option.club else text
    return Line(line.row, line.source, option.meaning, {0: cell}, " ".join(filter(None, notes)))
