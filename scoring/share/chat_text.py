"""Writes a post for WhatsApp, which shows *this* in bold and _this_ in italics, and cannot line up columns."""

import unicodedata
from collections.abc import Iterator

from scoring.share.post import Layout, Meeting, Placing, Post, Section, dotted

# WhatsApp has no way to escape its marks, so those in a name give way to signs that look like them.
LOOK_ALIKES = str.maketrans("*_~`", "∗ˍ∼ˋ")
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
# With these a row would take two lines of a phone.
ONLY_IN_PICTURES = ("won", "drawn", "lost")
ISOLATE, END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


def text_of(post: Post, address: str = "") -> str:
    paragraphs = [paragraph for each in (post, *post.sequel) for paragraph in _paragraphs(each)]
    return f"*{_plain(post.event)}*\n" + "\n\n".join(filter(None, [*paragraphs, address]))


def _paragraphs(post: Post) -> Iterator[str]:
    yield dotted(f"*{_plain(post.title)}*", _plain(post.subtitle))
    for section in post.sections:
        lines = [_meeting(line) if isinstance(line, Meeting) else _placing(line, section) for line in section.lines]
        yield "\n".join(filter(None, [section.title and f"*{_plain(section.title)}*", *lines]))
    yield "\n".join(f"_{_plain(note)}_" for note in post.notes)


def _placing(line: Placing, section: Section) -> str:
    name, note = _plain(line.name), _aside(line.note)
    if section.layout == Layout.PODIUM:
        return f"{MEDALS[line.place or 0]} *{name}*{note}"
    shown = [each for each in zip(section.headings, line.figures, strict=True) if each[0].name not in ONLY_IN_PICTURES]
    lead = [f"*{_plain(figure)}* {heading.short}" for heading, figure in shown if heading.leads]
    others = [f"{_plain(figure)} {heading.short}" for heading, figure in shown if not heading.leads]
    # "1." would begin a list, which a chat may number by itself, and places can be shared.
    place = f"{line.place})" if line.place else "–"
    return ": ".join(filter(None, [f"{place} {name}{note}", dotted(*lead, *others)]))


def _meeting(line: Meeting) -> str:
    between = "*{}–{}*".format(*line.score) if line.score else "–"
    sides = f"{_plain(line.home)} {between} {_plain(line.away)}" if line.away else _plain(line.home)
    return f"• {sides}{_aside(line.note)}"


def _aside(note: str) -> str:
    return f" ({_plain(note)})" if note else ""


def _plain(text: str) -> str:
    """A name that runs from right to left is set apart, or it would turn the score beside it round."""
    text = text.translate(LOOK_ALIKES)
    turns = any(unicodedata.bidirectional(sign) in ("R", "AL", "RLO", "RLE") for sign in text)
    return f"{ISOLATE}{text}{END_ISOLATE}" if turns else text
