"""What a team gets for a round in which it has no opponent."""

from collections.abc import Sequence

from scoring.ranking.results import Settings
from scoring.ranking.tally import Tally, add_up
from tournaments.choices import Bye, MatchBy

NOTHING = Tally()


def mean(tallies: Sequence[Tally]) -> Tally:
    """Each figure's mean, rounded down."""
    return Tally(*(figure // len(tallies) for figure in add_up(tallies))) if tallies else NOTHING


def bye_tally(settings: Settings, target: int, average: Tally = NOTHING, *, no_fourth: bool = False) -> Tally:
    win, draw, _ = settings.match_points
    if settings.bye == Bye.AVERAGE:
        return average._replace(won=1, drawn=0, lost=0, match_points=win)
    if settings.bye == Bye.DRAW:
        games, (scored, _conceded) = settings.pairs_per_team * settings.rotations, _walkover_score(settings, target)
        return Tally(points=games * (scored // 2), games_drawn=games, drawn=1, match_points=draw)
    # Where a rest gives nothing, three who came would pay for the fourth who did not.
    if settings.bye == Bye.WIN or no_fourth:
        return whole_walkover(settings, target)[0]._replace(won=1, match_points=win)
    return NOTHING


def whole_walkover(settings: Settings, target: int) -> tuple[Tally, Tally]:
    """Gives the winner's and the loser's figures from the games of a match that is all walkovers."""
    games = settings.pairs_per_team * settings.rotations
    if settings.stop_when_decided and settings.match_by == MatchBy.GAMES:
        # No team at a table could win more, since its match would have stopped.
        games = games // 2 + 1
    scored, conceded = (games * points for points in _walkover_score(settings, target))
    margin = games * (target // 2)
    return (
        Tally(scored, conceded, games_won=games, effectiveness=margin),
        Tally(conceded, scored, games_lost=games, effectiveness=-margin),
    )


def _walkover_score(settings: Settings, target: int) -> tuple[int, int]:
    scored, conceded = settings.walkover_score or (target, 0)
    return (min(scored, target), min(conceded, target)) if settings.cap else (scored, conceded)
