"""Each team's way through the standings: a line across the rounds."""

from dataclasses import dataclass

from scoring.short_names import ShortNames
from tournaments.models import Team

ROW, TOP, LEFT = 28, 40, 16
LINES_WIDTH, NAMES_WIDTH, LEAST_STEP = 170, 160, 20
LETTERS_ON_A_PHONE, LETTERS_ON_A_SCREEN = 17, 60


@dataclass(frozen=True)
class Path:
    team: Team
    ranks: list[int]
    points: str
    x: int
    y: int
    place: int
    # For a phone, and for a wider screen.
    names: tuple[str, str]


@dataclass(frozen=True)
class RanksPicture:
    width: int
    height: int
    rounds: list[tuple[int, int]]  # a round's number, and its x
    paths: list[Path]


def draw_ranks(teams: list[Team], ranks: dict[int, dict[int, int]]) -> RanksPicture:
    """Teams that share a rank are drawn one under the other."""
    ids = {team.pk for team in teams}
    places = [{team: place for place, team in enumerate(filter(ids.__contains__, after))} for after in ranks.values()]
    step = max(LEAST_STEP, LINES_WIDTH // max(len(ranks) - 1, 1))
    xs = [LEFT + step * index for index in range(len(ranks))]
    paths, short = [], ShortNames(team.name for team in teams)
    for team in teams:
        ys = [TOP + ROW * after[team.pk] for after in places]
        points = " ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True))
        own = [after[team.pk] for after in ranks.values()]
        names = short.fit(team.name, LETTERS_ON_A_PHONE), short.fit(team.name, LETTERS_ON_A_SCREEN)
        paths.append(Path(team, own, points, xs[-1], ys[-1], places[-1][team.pk] + 1, names))
    paths.sort(key=lambda path: path.place)
    return RanksPicture(xs[-1] + NAMES_WIDTH, TOP + ROW * len(teams) - 12, list(zip(ranks, xs, strict=True)), paths)
