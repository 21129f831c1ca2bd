"""Judges whether a line of a chat is talk, by its words and its capitals."""

import re

from files.reading import list_words
from files.reading.chat.lines import ChatLine, Talk
from files.reading.notes import FIGURES
from files.reading.roster_headings import heading_of

WHEN_OR_WHERE = re.compile(r"\d[:/]\d|\d ?(?:[ap]\.? ?m|h)\b|://|^<")
# The pictures that stand before an event's place, day, fee or prize.
NOTICE = re.compile("[📍📌📅📆🗓⏰⌚🕐-🕧💰💵💲💶🏆🥇📞📲📢⚠]")


def talk_in(line: ChatLine) -> Talk:
    names = [name.text for name in line.possible_names]
    said, heading = " ".join(names), heading_of(line.text)
    if not any(map(str.isalpha, said)):
        return Talk.NO if line.label == "pair" else Talk.SURELY
    if line.label:
        return Talk.NO
    if line.title and (list_words.TALK.are_in(line.title) or list_words.TITLE.are_in(line.title)):
        return Talk.MAYBE if len(names) > 2 else Talk.SURELY
    if (heading.meaning and not (heading.numbers or line.title)) or WHEN_OR_WHERE.search(said):
        return Talk.SURELY
    if list_words.TITLE.are_in(said) or (NOTICE.match(line.said) and not (line.stands_out or line.title)):
        return Talk.SURELY
    has_a_price = len(names) == 1 and FIGURES.search(line.text) and " " not in said
    prose = max(Talk.MAYBE if has_a_price else Talk.NO, *map(_prose_in, names))
    if list_words.TALK.are_in(said) or list_words.CHANGE.are_in(said):
        # “Juan Vale” is written like a name, and “Hola Juan” starts like talk.
        has_capitals = all(word.istitle() or word in list_words.PARTICLES for word in said.split())
        return Talk.MAYBE if has_capitals and not list_words.TALK.are_in(said.split()[0]) else Talk.SURELY
    return Talk(min(prose + line.text.endswith(("!", "?", "…")), Talk.SURELY))


def _prose_in(name: str) -> Talk:
    """“Traigan hielo”: a name has a second capital or none, and is short."""
    first, *others = [word for word in name.split() if word[0].isalpha()] or [""]
    common = sum(word.islower() and word not in list_words.PARTICLES for word in others)
    if common > 3 or len(others) > 6 or (common > 2 and not first.islower()):
        return Talk.SURELY
    return Talk.MAYBE if common > (2 if first.islower() else 0) or any(map(str.isdigit, name)) else Talk.NO
