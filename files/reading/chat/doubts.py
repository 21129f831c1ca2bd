"""Goes over the chosen reading of a chat: leaves out those who are not coming, and says what a person should check."""

from itertools import pairwise

from django.utils.translation import gettext as _

from files.reading import doubt_words, list_words
from files.reading.chat.cheapest import Choice
from files.reading.chat.lines import ChatLine, Option
from files.reading.faults import excerpt
from files.reading.notes import Name, is_a_club, is_known_note, is_plain_note, says_gone
from files.reading.roster_lines import UNUSED, Meaning, Mends
from files.reading.roster_teams import Drafts

Read = tuple[ChatLine, Option]


def reviewed(
    lines: list[ChatLine], choices: list[Choice], drafts: Drafts, mends: Mends, size: int | None
) -> list[Read]:
    read, team_is_out = [], False
    for line, choice in zip(lines, choices, strict=True):
        option = choice.option
        if mend := mends.get(line.row):
            line.why_left_out = _("You left it out.") if mend.meaning is Meaning.LEFT_OUT else ""
        elif not line.why_left_out:
            _review(line, choice, size)
        if option.meaning in (Meaning.TEAM, Meaning.ENTRY):
            team_is_out = bool(line.why_left_out) and bool(option.title.text)
        elif team_is_out and option.meaning in (Meaning.PLAYER, Meaning.RESERVE) and not line.why_left_out:
            line.why_left_out = _("Its team is left out.")
            line.doubt = doubt_words.is_left_out(line.said, line.why_left_out) if line.after_gap else ""
        read.append((line, option._replace(meaning=Meaning.LEFT_OUT) if line.why_left_out else option))
    _review_talk(read)
    if size and size > 2:
        _one_doubt_for_a_name_too_many(read, size)
    for line in lines:
        if line.doubt:
            drafts.doubt(line.row, line.doubt)
    return read


def _review(line: ChatLine, choice: Choice, size: int | None) -> None:
    option = choice.option
    notes = [note for name in (Name("", line.note), option.title, *option.names) for note in name.notes]
    if option.meaning not in UNUSED and any(map(says_gone, notes)):
        line.doubt = doubt_words.seems_not_to_play(line.said)
        # On a line with a whole team, the note may be about any one of them.
        if len(option.names) <= 2 or says_gone(line.note + option.title.note):
            line.why_left_out = _("Its note says so.")
    elif odd := [note for note in notes if _needs_a_look(note, size)]:
        line.doubt = doubt_words.part_taken_for_a_note(line.said, odd[0])
    elif choice.is_doubtful:
        line.doubt = _has_two_readings(line, option, size)


def _has_two_readings(line: ChatLine, option: Option, size: int | None) -> str:
    message = _("“%(line)s” can be read in more than one way. It was taken as: %(meaning)s.")
    return message % {"line": excerpt(line.said), "meaning": option.meaning.label(size)}


def _one_doubt_for_a_name_too_many(read: list[Read], size: int) -> None:
    """Where a team has more names than seats, any of them could be a note. That is said once, at the last."""
    starts = [at for at, (_line, option) in enumerate(read) if option.meaning in (Meaning.TEAM, Meaning.ENTRY)]
    for start, end in pairwise([*starts, len(read)]):
        players = [(line, option) for line, option in read[start:end] if option.meaning is Meaning.PLAYER]
        alike = [line for line, one in players if not line.talk and line.doubt == _has_two_readings(line, one, size)]
        if len(alike) >= size - 1 and len(players) > size:
            for line in alike:
                line.doubt = ""
            last = players[-1][0]
            message = _("“%(team)s” has more names than seats, so “%(line)s” is a reserve. Are they all its players?")
            last.doubt = last.doubt or message % {"team": excerpt(read[start][0].text), "line": excerpt(last.said)}


def _needs_a_look(note: str, size: int | None) -> bool:
    is_the_club = is_a_club(note) or (size == 1 and note[0].isupper() and not is_known_note(note))
    return not (is_the_club or is_plain_note(note))


def _review_talk(read: list[Read]) -> None:
    """“Pepe no va, entra Luis” is talk, but only a person can do what it says. And talk amid the list may be none."""
    listed: set[str] = set()
    for at, (line, option) in enumerate(read):
        if option.meaning is not Meaning.NOTE:
            listed.update(word for name in option.names for word in name.text.split()[:1] if len(word) > 3)
        elif listed and not (line.label or line.doubt or line.why_left_out) and line.possible_names:
            said = f"{line.title} {line.text}"
            names_a_player = not listed.isdisjoint(said.replace(",", " ").split())
            if names_a_player or list_words.CHANGE.are_in(said) or says_gone(said):
                message = _("“%(line)s” was taken for talk, but it may change the list.")
                line.doubt = message % {"line": excerpt(line.said)}
            elif _is_amid_the_list(read, at):
                line.doubt = doubt_words.taken_for_a_note(line.said)


def _is_amid_the_list(read: list[Read], at: int) -> bool:
    line, (above, its_option) = read[at][0], read[at - 1]
    return (
        bool(its_option.names) and above.marks == line.marks and not (line.after_gap or line.stands_out or line.title)
    )
