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
    games = settings.pairs_per_team * settings.rotations
    scored, conceded = settings.walkover_score or (target, 0)
    if settings.cap:
        scored, conceded = min(scored, target), min(conceded, target)
    if settings.bye == Bye.AVERAGE:
        return average._replace(won=1, drawn=0, lost=0, match_points=win)
    if settings.bye == Bye.DRAW:
        return Tally(points=games * (scored // 2), games_drawn=games, drawn=1, match_points=draw)
    # Where a rest gives nothing, three who came would pay for the fourth who did not.
    if settings.bye == Bye.WIN or no_fourth:
        if settings.stop_when_decided and settings.match_by == MatchBy.GAMES:
            # No team at a table could win more, since its match would have stopped.
            games = games // 2 + 1
        return Tally(
            points=games * scored,
            points_against=games * conceded,
            games_won=games,
            effectiveness=games * (target // 2),
            won=1,
            match_points=win,
        )
    return NOTHING
