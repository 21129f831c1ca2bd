"""Prices how far the look of a chat's line speaks against its being a note, a heading or players.

| Cost | The line |
|---|---|
| 0 | looks just so |
| 1 to 2 | often looks so |
| 3, which is `SURPRISING`, to 5 | seldom looks so, and is worth a person's look |
| 9, which is `ABSURD` | is taken so only if nothing else fits |
"""

from collections import Counter
from itertools import pairwise

from files.reading import list_words
from files.reading.cells import folded
from files.reading.chat.lines import ChatLine, Talk
from files.reading.notes import is_a_club
from files.reading.vocabulary import TEAM_WORDS

SURPRISING = 3
ABSURD = 9

AS_MARKED_PLAYERS = {Talk.NO: 0, Talk.MAYBE: 1, Talk.SURELY: 3}
AS_BARE_PLAYERS = {Talk.NO: 1, Talk.MAYBE: 2, Talk.SURELY: 7}


class LineCosts:
    """Knows the habits of one list. `size` is the number of players that an entry should have, if that is known."""

    def __init__(self, lines: list[ChatLine], size: int | None) -> None:
        self.lines, self.size = lines, size
        has_captains = any(line.label == "captain" for line in lines)
        self._times_named = Counter(folded(name.text) for line in lines if has_captains for name in line.possible_names)
        # Where each line is an entry, most of them are marked in one way.
        entries = [line for line in lines if not line.talk and (size == 1 or len(line.possible_names) == size == 2)]
        usual = Counter(line.marks for line in entries).most_common(1)
        self._usual_marks = next((marks for marks, times in usual if any(marks) and 2 * times > len(entries)), None)
        names_over_pairs = sum(
            len(line.possible_names) == 1 and len(below.possible_names) == 2 and not (line.talk or below.after_gap)
            for line, below in pairwise(lines)
        )
        self.pairs_have_headings = names_over_pairs > 1
        self._has_paragraphs = sum(line.after_gap and not line.talk for line in lines) > 1

    def as_note(self, at: int) -> float:
        line, names = self.lines[at], self.lines[at].possible_names
        is_an_item = line.is_marked and not self._is_odd_one_out(line)
        if line.label == "captain" and names:
            # A captain who is listed again below is not a second player.
            return -SURPRISING if self._times_named[folded(names[0].text)] > 1 else 1
        if line.talk is Talk.SURELY:
            if not (names and is_an_item):
                return 0
            # Talk seldom has the list's bullet, and still less often its number.
            return 2 if line.number is None else 4
        if line.label:
            return ABSURD if line.text else 0.5
        if line.title and len(names) > 1:
            return ABSURD
        if line.title:
            return 1 if line.talk else SURPRISING
        is_apart = line.after_gap or line.stands_out or self.lines[at - 1].talk
        as_a_name = SURPRISING if is_apart else 4
        return (1.5 if line.talk else as_a_name) + 4 * is_an_item

    def as_players(self, at: int) -> float:
        line = self.lines[at]
        cost = (AS_MARKED_PLAYERS if line.is_marked or line.label else AS_BARE_PLAYERS)[line.talk]
        # “Peña” starts the names of clubs, but is a surname too.
        names_a_club = self.size == 1 and is_a_club(line.text) and list_words.first_word(line.text) != "pena"
        return cost + 2 * self._is_odd_one_out(line) + 2 * names_a_club + (line.label == "captain")

    def as_heading(self, at: int) -> float:
        line, below = self.lines[at], self.lines[min(at + 1, len(self.lines) - 1)]
        cost = 0 if line.stands_out else self._as_plain_heading(line, below)
        if len(line.possible_names if self.size == 2 else line.names) > 1 and not line.stands_out:
            # “Sal y Pimienta” may be one name, but among pairs it is likelier two.
            cost += 3 if self.size == 2 and not _heads_items(line, below) else 1.5
        if line.talk is Talk.SURELY:
            cost += 2.5 if self.size in (1, 2) else 1.5
        # Of two headings in a row, the lower is the team's.
        return cost + 2 * (below.stands_out and below is not line and not below.talk)

    def _as_plain_heading(self, line: ChatLine, below: ChatLine) -> float:
        """Prices a heading that has neither bold nor a colon, by the strongest other sign that it shows."""
        starts_as_headings_do = list_words.first_word(line.text) in (
            list_words.CLUB.all if self.size == 1 else TEAM_WORDS
        )
        shouts = line.text.isupper() and not below.text.isupper()
        if line.number is not None and line.number + 1 == below.number:
            # It is counted along with the line below.
            return ABSURD
        if line.is_marked:
            starts_a_team = line.after_gap or below.is_marked or starts_as_headings_do
            return 1 if starts_a_team and _heads_items(line, below) and not below.after_gap else 5
        if shouts or (starts_as_headings_do and (line.after_gap or self.size == 1)):
            return 0.5
        if _heads_items(line, below):
            return 1 if self.size == 1 else 0.5
        if self.size == 1:
            return 1.5 if line.after_gap and self._has_paragraphs else 5
        if line.after_gap:
            return 1
        if starts_as_headings_do:
            return 2
        return 5 if self.size == 2 and not self.pairs_have_headings else 3.5

    def _is_odd_one_out(self, line: ChatLine) -> bool:
        """Tells whether the line lacks the number or the bullet that the list's entries have."""
        return self._usual_marks is not None and line.marks != self._usual_marks and not line.label


def _heads_items(line: ChatLine, below: ChatLine) -> bool:
    """Tells whether a list of players seems to begin just below the line."""
    marks_begin = below.marks != line.marks and below.number in (None, 1)
    counting_begins = line.is_marked and below.number == 1 and below is not line
    return marks_begin or counting_begins or below.label in ("players", "captain", "club", "player")
