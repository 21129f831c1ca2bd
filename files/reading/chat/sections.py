"""Finds what holds for several lines of a chat: earlier copies, waiting lists, reserves, a signature."""

from collections import Counter
from itertools import pairwise

from django.utils.translation import gettext as _

from files.reading import doubt_words, list_words
from files.reading.cells import folded
from files.reading.chat.lines import ChatLine, Talk
from files.reading.notes import says_gone


def mark_sections(lines: list[ChatLine], size: int | None) -> None:
    for at, line in enumerate(lines):
        if line.is_struck:
            line.why_left_out = _("Struck out.")
        elif _heads_those_left_out(line, lines[at + 1 : at + 2], size):
            _leave_out_below(lines, at)
        elif line.label == "reserve" and not line.text:
            _mark_reserves_below(lines, at)
    _mark_the_signature(lines)
    _leave_out_earlier_copies(lines)


def _heads_those_left_out(line: ChatLine, below: list[ChatLine], size: int | None) -> bool:
    if line.label == "reserve" and not line.text:
        # Only a team has reserves. Under a list of pairs or of players, they wait for a place.
        return size == 1 or (size == 2 and bool(below) and len(below[0].possible_names) == 2)
    heading = line.title or line.text
    if line.number is not None or line.talk is not Talk.SURELY or heading.count(" ") > 5 or not says_gone(heading):
        return False
    return bool(line.title) or line.stands_out or not line.possible_names or list_words.TITLE.are_in(heading)


def _leave_out_below(lines: list[ChatLine], start: int) -> None:
    heading = lines[start]
    to_the_end = list_words.WAITING.are_in(heading.source)
    for at in range(start + 1, len(lines)):
        line = lines[at]
        ends = line.after_gap and at > start + 1 and (not to_the_end or list_words.TITLE.are_in(line.text))
        if ends or line.starts_message or line.why_left_out:
            return
        if line.talk is not Talk.SURELY:
            line.why_left_out = doubt_words.stands_under(heading.said)
            line.doubt = doubt_words.is_left_out(line.said, line.why_left_out)


def _mark_reserves_below(lines: list[ChatLine], start: int) -> None:
    for at in range(start + 1, len(lines)):
        line = lines[at]
        if line.after_gap or line.stands_out or line.label or line.title or line.marks != lines[start + 1].marks:
            return
        line.is_reserve = True


def _mark_the_signature(lines: list[ChatLine]) -> None:
    """A letter ends with “Un saludo,” and then a name and an office."""
    last = max((at for at, line in enumerate(lines) if line.after_gap), default=0)
    if not last:
        return
    farewell, *signature = lines[last:]
    is_short = len(signature) <= 2 and not any(line.is_marked or line.possible_names[1:] for line in signature)
    if is_short and farewell.said.endswith(",") and list_words.FAREWELL.are_in(farewell.said):
        for line in lines[last:]:
            line.talk = Talk.SURELY


def _leave_out_earlier_copies(lines: list[ChatLine]) -> None:
    """A list grows as each person copies it and adds a line. A message counts unless a later one has most of it."""
    keys = {line.row: _key(line) for line in lines}
    messages = _messages(lines, keys)
    last_in = {keys[line.row]: at for at, message in enumerate(messages) for line in message}
    for at, message in enumerate(messages):
        named = [line for line in message if keys[line.row] and line.talk is not Talk.SURELY]
        items = [line for line in named if line.is_marked] or named
        later = Counter(last_in[keys[line.row]] for line in items if last_in[keys[line.row]] > at)
        copy, shared = next(iter(later.most_common(1)), (at, 0))
        # Just half is enough where the later message is the longer.
        has_grown = shared > 0 and len(messages[copy]) > len(message)
        if 2 * later.total() + has_grown <= len(items):
            continue
        for line in named:
            line.why_left_out, line.doubt = _("A later copy of the list counts."), ""
        for line in items:
            if last_in[keys[line.row]] == at and not line.is_struck:
                line.doubt = doubt_words.is_left_out(line.said, _("The later copy of the list does not have it."))


def _key(line: ChatLine) -> str:
    return folded(" ".join([line.title, *(name.text for name in line.possible_names)]))


def _messages(lines: list[ChatLine], keys: dict[int, str]) -> list[list[ChatLine]]:
    """Where no sender is shown, a message starts where the list begins to repeat itself."""
    starts = [0]
    seen: set[str] = set()
    for at, line in enumerate(lines):
        key, following = keys[line.row], keys[lines[at + 1].row] if at + 1 < len(lines) else ""
        repeats = key in seen and not line.label and (line.number == 1 or (line.after_gap and following in seen))
        if at and (line.starts_message or repeats):
            starts.append(at)
            seen = set()
        seen |= {key} - {""}
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
