"""How a match stands, and who won it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domino import Side
from scoring.ranking.byes import NOTHING, bye_tally, whole_walkover
from scoring.ranking.results import Game, GameState, Match, Settings
from scoring.ranking.tally import Tally, tally_games
from tournaments.choices import Absent, MatchBy


@dataclass(frozen=True, slots=True)
class MatchOutcome:
    """Pairs of figures are home's, then away's. Only `live` and `running` take in games that are not official."""

    home: Tally
    away: Tally
    finished: bool
    walkover: bool = False  # finished, and no game was played
    attended: tuple[bool, bool] = (False, False)  # came to at least one official game
    live: tuple[int, int] = (0, 0)
    games_playing: int = 0
    games_pending: int = 0
    without_points: bool = False  # finished by a result in games alone
    awarded: bool = False

    @property
    def score(self) -> tuple[int, int]:
        return self.home.points, self.away.points

    @property
    def running(self) -> tuple[int, int]:
        return self.home.points + self.live[0], self.away.points + self.live[1]

    @property
    def games_won(self) -> tuple[int, int]:
        return self.home.games_won, self.away.games_won

    @property
    def match_points(self) -> tuple[int, int]:
        return self.home.match_points, self.away.match_points

    @property
    def winner(self) -> Side | None:
        """There is none while the match is unfinished, in a draw, and when neither team came."""
        return Side.HOME if self.home.won else Side.AWAY if self.away.won else None

    @property
    def drawn(self) -> bool:
        return bool(self.home.drawn)


def match_outcome(match: Match, settings: Settings) -> MatchOutcome:
    """A bye is finished. An `average` bye shows no figures here, as they depend on the other matches."""
    if match.away is None:
        rest = bye_tally(settings, match.target, no_fourth=match.no_fourth)
        return MatchOutcome(rest, NOTHING, finished=True, attended=(True, False))
    if match.awarded_to:
        won, lost = whole_walkover(settings, match.target)
        home, away = (won, lost) if match.awarded_to == Side.HOME else (lost, won)
        return replace(_by_games(home, away, settings), awarded=True)
    by_sheet = _by_the_sheet(match, settings)
    if match.result is None:
        return by_sheet
    won_at_home, won_away = match.result.games
    if not match.result.official:
        home, away = (_without_result(tally) for tally in (by_sheet.home, by_sheet.away))
        waiting = max(won_at_home + won_away - sum(by_sheet.games_won), 1)
        return replace(by_sheet, home=home, away=away, finished=False, walkover=False, games_pending=waiting)
    if by_sheet.finished and by_sheet.games_won == match.result.games:
        return by_sheet
    home, away = Tally(games_won=won_at_home, games_lost=won_away), Tally(games_won=won_away, games_lost=won_at_home)
    return replace(_by_games(home, away, settings), without_points=True)


def _by_games(home: Tally, away: Tally, settings: Settings) -> MatchOutcome:
    lead = home.games_won - away.games_won
    home, away = _with_result(home, lead, settings), _with_result(away, -lead, settings)
    return MatchOutcome(home, away, finished=True, attended=(True, True))


def _by_the_sheet(match: Match, settings: Settings) -> MatchOutcome:
    games = [game for game in match.games if not game.deciding]
    is_official = GameState.OFFICIAL
    official = [game for game in games if game.state == is_official]
    home, away = tally_games(official, match.target, settings.cap)
    played = any(not game.absent for game in official)
    attended = (True, True) if played else _attended_walkovers(official)
    if games and len(official) == len(games):
        lead = home.games_won - away.games_won if settings.match_by == MatchBy.GAMES else home.points - away.points
        if not all(attended):
            lead = 1 if attended[0] else -1
        return MatchOutcome(
            _with_result(home, lead if attended[0] else -1, settings),
            _with_result(away, -lead if attended[1] else -1, settings),
            finished=True,
            walkover=not played,
            attended=attended,
        )
    playing = [game for game in games if game.state == GameState.PLAYING]
    pending = [game for game in games if game.state == GameState.PENDING]
    live, _ = tally_games(playing + pending, match.target, settings.cap)
    return MatchOutcome(
        home,
        away,
        finished=False,
        attended=attended,
        live=(live.points, live.points_against),
        games_playing=len(playing),
        games_pending=len(pending),
    )


def _attended_walkovers(games: Sequence[Game]) -> tuple[bool, bool]:
    return any(game.absent == Absent.AWAY for game in games), any(game.absent == Absent.HOME for game in games)


def _without_result(tally: Tally) -> Tally:
    return tally._replace(won=0, drawn=0, lost=0, match_points=0)


def _with_result(tally: Tally, lead: int, settings: Settings) -> Tally:
    win, draw, loss = settings.match_points
    if lead > 0:
        return tally._replace(won=1, match_points=win)
    if lead < 0:
        return tally._replace(lost=1, match_points=loss)
    return tally._replace(drawn=1, match_points=draw)
