"""A knockout as a tree, from its first stage on the left to the final."""

from dataclasses import dataclass

from scoring.bracket import Bracket, Line, Tie

BOX_WIDTH, BOX_HEIGHT, LINE = 220, 60, 28
COLUMN, ROW, HEAD = 252, 72, 30
NAME_LETTERS, LETTERS_OF_A_SCORE = 23, 5


@dataclass(frozen=True)
class Box:
    tie: Tie
    x: int
    y: int
    # Each team's line, the y of its text, and how many letters of its name there is room for.
    lines: list[tuple[Line | None, int, int]]
    onward: str


@dataclass(frozen=True)
class BracketPicture:
    width: int
    height: int
    headings: list[tuple[str, int, int]]
    boxes: list[Box]


def draw_bracket(bracket: Bracket) -> BracketPicture:
    last = len(bracket.stages)
    headings = [(stage.name, _x(stage.number), HEAD - 12) for stage in bracket.stages]
    boxes = [
        _box(tie, _y(tie.stage, tie.position), _onward(tie) if tie.stage < last else "")
        for stage in bracket.stages
        for tie in stage.ties
    ]
    if bracket.third_place:
        y = _y(last, 1) + ROW + HEAD
        headings.append((bracket.third_place.name, _x(last), y - 12))
        boxes.append(_box(bracket.third_place, y, ""))
    return BracketPicture(_x(last) + BOX_WIDTH + 2, max(box.y for box in boxes) + BOX_HEIGHT + 2, headings, boxes)


def _x(stage: int) -> int:
    return 1 + (stage - 1) * COLUMN


def _y(stage: int, position: int) -> int:
    """Half way between the two ties that feed it."""
    span = ROW << (stage - 1)
    return HEAD + span * (position - 1) + (span - ROW) // 2


def _onward(tie: Tie) -> str:
    start, end = _y(tie.stage, tie.position), _y(tie.stage + 1, (tie.position + 1) // 2)
    half = (COLUMN - BOX_WIDTH) // 2
    return f"M{_x(tie.stage) + BOX_WIDTH} {start + BOX_HEIGHT // 2}h{half}v{end - start}h{half}"


def _box(tie: Tie, y: int, onward: str) -> Box:
    lines = [
        (line, 21 + LINE * index, NAME_LETTERS - LETTERS_OF_A_SCORE * len(line.scores if line else ()))
        for index, line in enumerate(tie.lines)
    ]
    return Box(tie, _x(tie.stage), y, lines, onward)
