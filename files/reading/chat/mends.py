"""Narrows what a line of a chat could mean, where a director has said what it is or the list leaves it out."""

from files.reading.chat.line_costs import SURPRISING
from files.reading.chat.lines import ChatLine, Option
from files.reading.names import as_many_as_may_be
from files.reading.notes import Name, name_and_note
from files.reading.roster_lines import UNUSED, Meaning, Mend


def mended(line: ChatLine, options: list[Option], mend: Mend | None, size: int | None) -> list[Option]:
    if mend and mend.cells and mend.meaning not in UNUSED:
        return [_as_typed(mend, size)]
    if mend and mend.meaning is not Meaning.LEFT_OUT:
        return [_as_told(line, mend.meaning, options)]
    if not (mend or line.why_left_out):
        return options
    # A team that is left out stays a heading, so that it takes its players with it.
    headings = [one for one in options if one.meaning is Meaning.TEAM and one.cost <= 1 and not one.names]
    if headings and (size != 2 or line.stands_out):
        return [headings[0]._replace(cost=0), Option(Meaning.LEFT_OUT, SURPRISING)]
    return [Option(Meaning.LEFT_OUT, 0)]


def _as_told(line: ChatLine, meaning: Meaning, options: list[Option]) -> Option:
    if fitting := [option for option in options if option.meaning is meaning]:
        return min(fitting, key=lambda option: option.cost)
    if meaning in (Meaning.TEAM, Meaning.CLUB):
        return Option(meaning, 0, Name(line.title or line.text or line.said), tuple(line.names if line.title else ()))
    names = [Name(name.text) for name in (line.possible_names if meaning is Meaning.ENTRY else line.names)]
    title = Name(line.title if meaning is Meaning.ENTRY else "")
    return Option(meaning, 0, title, tuple(names) or (Name(line.text or line.source),))


def _as_typed(mend: Mend, size: int | None) -> Option:
    """Takes a director's text as it stands. A slash parts players, a colon ends a title, and a dash starts a club."""
    title, text, club = "", " / ".join(mend.cells.values()), ""
    if mend.meaning in (Meaning.TEAM, Meaning.CLUB) or (mend.meaning is Meaning.ENTRY and ":" in text):
        title, _colon, text = text.partition(":")
    elif size == 1:
        text, _dash, club = text.partition(" - ")
    parts = (
        as_many_as_may_be(text)
        if mend.meaning is Meaning.ENTRY and "/" not in text
        else text.split(" / " if " / " in text else "/")
    )
    names = [name_and_note(part.strip(), any_brackets=False) for part in parts]
    if not any(name.text for name in names) and not title.strip():
        return Option(Meaning.LEFT_OUT, 0)
    return Option(
        mend.meaning, 0, Name(title.strip()), tuple(name for name in names if name.text), club.strip(), is_typed=True
    )
