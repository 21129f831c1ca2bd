"""A knockout as a tree, from its first stage on the left to the final."""

from dataclasses import dataclass

from scoring.bracket import Bracket, Tie, TieSide
from scoring.short_names import ShortNames

BOX_HEIGHT, LINE = 60, 28
GAP, ROW, HEAD = 32, 72, 30
# A box grows with the longest name and score in the tree, up to what a phone can show whole.
FEWEST_LETTERS, MOST_LETTERS, LETTERS_OF_A_SCORE = 23, 32, 5
LETTER, BESIDE_THE_LETTERS = 7.5, 48


@dataclass(frozen=True)
class Box:
    tie: Tie
    x: int
    y: int
    # Each team's line, the y of its text, and as much of its name as there is room for.
    lines: list[tuple[TieSide | None, int, str]]
    onward: str


@dataclass(frozen=True)
class BracketPicture:
    width: int
    height: int
    box_width: int
    headings: list[tuple[str, int, int]]
    boxes: list[Box]


def draw_bracket(bracket: Bracket) -> BracketPicture:
    longest = max(len(line.team.name) for tie in bracket.ties for line in tie.lines if line)
    letters = min(max(longest + LETTERS_OF_A_SCORE * bracket.knockout.legs, FEWEST_LETTERS), MOST_LETTERS)
    names = short_names_in(bracket)
    width, last = round(BESIDE_THE_LETTERS + LETTER * letters), len(bracket.stages)

    def x(stage: int) -> int:
        return 1 + (stage - 1) * (width + GAP)

    def name(line: TieSide | None) -> str:
        return names.fit(line.team.name, letters - LETTERS_OF_A_SCORE * len(line.scores)) if line else ""

    def box(tie: Tie, y: int) -> Box:
        lines = [(line, 21 + LINE * index, name(line)) for index, line in enumerate(tie.lines)]
        return Box(tie, x(tie.stage), y, lines, _onward(tie, x(tie.stage) + width) if tie.stage < last else "")

    headings = [(stage.name, x(stage.number), HEAD - 12) for stage in bracket.stages]
    boxes = [box(tie, _y(tie.stage, tie.position)) for stage in bracket.stages for tie in stage.ties]
    if bracket.third_place:
        y = _y(last, 1) + ROW + HEAD
        headings.append((bracket.third_place.name, x(last), y - 12))
        boxes.append(box(bracket.third_place, y))
    return BracketPicture(x(last) + width + 2, max(each.y for each in boxes) + BOX_HEIGHT + 2, width, headings, boxes)


def short_names_in(bracket: Bracket) -> ShortNames:
    return ShortNames(line.team.name for tie in bracket.ties for line in tie.lines if line)


def _y(stage: int, position: int) -> int:
    """Half way between the two ties that feed it."""
    span = ROW << (stage - 1)
    return HEAD + span * (position - 1) + (span - ROW) // 2


def _onward(tie: Tie, x: int) -> str:
    start, end = _y(tie.stage, tie.position), _y(tie.stage + 1, (tie.position + 1) // 2)
    return f"M{x} {start + BOX_HEIGHT // 2}h{GAP // 2}v{end - start}h{GAP // 2}"
