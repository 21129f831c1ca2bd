"""In a list of individuals, takes what follows a name for the club, unless the line lists several players."""

import re
from collections import Counter

from files.reading.cells import folded
from files.reading.chat.doubts import Read
from files.reading.chat.lines import ChatLine, Option
from files.reading.doubt_words import taken_for_a_club, taken_for_several_players
from files.reading.notes import Name, is_a_club, is_known_note
from files.reading.roster_lines import Meaning
from files.reading.roster_teams import Drafts

BEFORE_A_CLUB = re.compile(r" ?(?:[,;|/]|[-–—] | [-–—]) ?")


def with_own_clubs(read: list[Read], drafts: Drafts) -> list[Read]:
    habits = _Habits([(line, option.names) for line, option in read if len(option.names) > 1 and not option.is_typed])

    def settled(line: ChatLine, option: Option) -> Option:
        if option.meaning is not Meaning.PLAYER or option.is_typed:
            return option
        return _with_second_part(line, option, habits, drafts) if option.names[1:] else _with_club_in_a_note(option)

    return [(line, settled(line, option)) for line, option in read]


class _Habits:
    """Knows what most of the lines that have several parts put second."""

    def __init__(self, parted: list[tuple[ChatLine, tuple[Name, ...]]]) -> None:
        self._seconds = Counter(folded(names[1].text) for _line, names in parted)
        self.gives_clubs = 2 * sum(self.is_like_a_club(names[1].text) for _line, names in parted) > len(parted)
        inverted = sum("," in line.text and " " not in names[0].text for line, names in parted)
        self.puts_surnames_first = 2 * inverted > len(parted)

    def is_like_a_club(self, second: str) -> bool:
        return self._seconds[folded(second)] > 1 or is_a_club(second)


def _with_club_in_a_note(option: Option) -> Option:
    """Reads “Ana Gil (Norte)”."""
    [name] = option.names
    club = next((note for note in name.notes if note[0].isupper() and not is_known_note(note)), "")
    return option._replace(names=(Name(name.text, "; ".join(note for note in name.notes if note != club)),), club=club)


def _with_second_part(line: ChatLine, option: Option, habits: _Habits, drafts: Drafts) -> Option:
    """Tells “Ana Gil - Norte” from “Gil, Ana” and from “Ana, Luis, Eva”."""
    name, *rest = option.names
    parts = [part for part in BEFORE_A_CLUB.split(line.text) if not is_known_note(part)]
    is_a_list = len(rest) > 1 and "," in line.text and not is_a_club(rest[0].text)
    if len(parts) != 2 or line.label == "players" or is_a_list:
        if not line.label:
            drafts.doubt(line.row, taken_for_several_players(line.said))
        return option
    name, second = name.with_note(rest[-1].note), rest[0].text if len(rest) == 1 else parts[1]
    if habits.puts_surnames_first and not (habits.gives_clubs or is_a_club(second)):
        return option._replace(names=(Name(f"{name.text}, {second}", name.note),))
    is_one_word_after_a_full_name = " " in name.text and " " not in second
    if not (habits.gives_clubs or habits.is_like_a_club(second) or is_one_word_after_a_full_name):
        drafts.doubt(line.row, taken_for_a_club(line.said, second))
    return option._replace(names=(name,), club=second)
