"""The scoreboard of an event that is one match: the two running accounts, and the games to go."""

from dataclasses import dataclass, replace

from scoring import ranking
from scoring.match_cards import MatchCard, card_on
from scoring.scoreboard import Scoreboard
from tournaments.models import Team


@dataclass(frozen=True)
class Account:
    team: Team
    # In what wins the match. Points take in the games under way.
    score: int
    points: int
    games_won: int
    leads: bool


@dataclass(frozen=True)
class MatchScore:
    card: MatchCard
    accounts: list[Account]
    # Each rotation that has begun, with the home and the away account once its games are added.
    by_rotation: list[tuple[int, int, int]]
    games: int
    games_to_go: int

    @property
    def leader(self) -> Team | None:
        return next((account.team for account in self.accounts if account.leads), None)

    @property
    def margin(self) -> int:
        return abs(self.accounts[0].score - self.accounts[1].score)


def match_score_on(board: Scoreboard) -> MatchScore | None:
    """There is none in any other event, nor before the match is published."""
    met = [match for match in board.results.matches if match.away] if board.tournament.is_single_match else []
    if not met or met[0].id not in board.programme.matches:
        return None
    plain = met[0]
    card = card_on(board, board.programme.matches[plain.id])
    outcome, (home, away) = card.outcome, card.score
    # A side that was absent loses, whatever the figures say.
    leads = (outcome.home.won, outcome.away.won) if outcome.finished else (home > away, away > home)
    sides = zip(card.match.teams, card.score, outcome.running, outcome.games_won, map(bool, leads), strict=True)
    unplayed = (ranking.GameState.WAITING, ranking.GameState.PLAYING)
    begun = sorted({game.rotation for game in plain.games if game.state != ranking.GameState.WAITING})
    return MatchScore(
        card,
        [Account(*side) for side in sides],
        [(rotation, *_accounts_after(rotation, plain, board.results.settings)) for rotation in begun],
        games=board.tournament.games_per_match,
        games_to_go=0 if outcome.finished or plain.result else sum(game.state in unplayed for game in plain.games),
    )


def _accounts_after(rotation: int, match: ranking.Match, settings: ranking.Settings) -> tuple[int, int]:
    games = [game for game in match.games if game.rotation <= rotation]
    so_far = replace(match, games=games, result=None, awarded_to=None)
    return ranking.match_outcome(so_far, settings).running
