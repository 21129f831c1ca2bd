"""Each team's way through the standings: a line across the rounds."""

from dataclasses import dataclass

from tournaments.models import Team

ROW, TOP, LEFT = 28, 40, 16
LINES_WIDTH, NAMES_WIDTH, LEAST_STEP = 170, 160, 20
NAME_ENDS = 8


@dataclass(frozen=True)
class Path:
    team: Team
    ranks: list[int]
    points: str
    x: int
    y: int
    place: int

    @property
    def short_name(self) -> str:
        """Many clubs' names begin alike, so the middle is what goes."""
        name = self.team.name
        return name if len(name) <= 2 * NAME_ENDS + 1 else f"{name[:NAME_ENDS]}…{name[-NAME_ENDS:]}"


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
    paths = []
    for team in teams:
        ys = [TOP + ROW * after[team.pk] for after in places]
        points = " ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True))
        own = [after[team.pk] for after in ranks.values()]
        paths.append(Path(team, own, points, xs[-1], ys[-1], places[-1][team.pk] + 1))
    paths.sort(key=lambda path: path.place)
    return RanksPicture(xs[-1] + NAMES_WIDTH, TOP + ROW * len(teams) - 12, list(zip(ranks, xs, strict=True)), paths)
