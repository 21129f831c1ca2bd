"""A match as a page shows it: the grid of its games, and how it stands."""

from dataclasses import dataclass
from itertools import groupby

from django.db.models import QuerySet

from gameplay.models import Game
from scoring import ranking
from scoring.loading import plain_game, settings_of
from tournaments.choices import MatchBy
from tournaments.models import Match, Tournament


@dataclass(frozen=True)
class MatchCard:
    match: Match
    outcome: ranking.MatchOutcome
    rotations: list[list[Game]]
    by_games: bool

    @property
    def tables(self) -> list[int]:
        return [game.table for game in self.rotations[0]] if self.rotations else []

    @property
    def score(self) -> tuple[int, int]:
        """In what wins the match."""
        return self.outcome.games_won if self.by_games else self.outcome.running

    @property
    def begun(self) -> bool:
        return any(game.state != Game.State.WAITING for games in self.rotations for game in games)


def match_cards(tournament: Tournament, matches: QuerySet[Match]) -> list[MatchCard]:
    settings, target = settings_of(tournament), tournament.game_rules.target
    cards = []
    for match in matches.select_related("round", "home", "away").prefetch_related("games"):
        match.round.tournament = tournament
        games = list(match.games.all())
        plain = ranking.Match(
            id=match.pk,
            round=match.round.number,
            target=match.round.target or target,
            home=match.home_id,
            away=match.away_id,
            games=[plain_game(game) for game in games if game.state != Game.State.UNNEEDED],
        )
        rotations = [list(rotation) for _number, rotation in groupby(games, lambda game: game.rotation)]
        cards.append(
            MatchCard(match, ranking.match_outcome(plain, settings), rotations, settings.match_by == MatchBy.GAMES)
        )
    return cards
