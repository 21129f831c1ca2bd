"""A match as a page shows it: the grid of its games, and how it stands."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import Any

from django.db.models import QuerySet

from domino import Side
from gameplay.match_facts import MATCH_FACTS, NO_FACTS, MatchFacts
from gameplay.models import UNBEGUN_STATES, UNFINISHED_STATES, Game
from scoring import ranking
from scoring.loading import plain_facts, settings_of
from scoring.scoreboard import Scoreboard, plain_games
from tournaments.models import MATCH_TEAMS, Match, Tournament
from tournaments.models.sides import MatchSide


@dataclass(frozen=True)
class MatchCard:
    match: Match
    outcome: ranking.MatchOutcome
    # Each a `Game`, or a scoreboard's row with the same names.
    rotations: list[list[Any]]
    by_games: bool
    # The target, if a game's score is above it and counts only up to it.
    capped_at: int | None
    facts: MatchFacts = NO_FACTS

    @property
    def annulled(self) -> bool:
        return not self.match.round.knockout and any(team.annulled for team in self.match.teams)

    @property
    def tables(self) -> list[int]:
        return [game.table for game in self.rotations[0]] if self.rotations else []

    @property
    def score(self) -> tuple[int, int]:
        """Gives the score in games or in points, whichever tells who leads."""
        if self.facts.result and self.facts.awaits_confirmation:
            return self.facts.result.games
        return self.outcome.games_won if self.by_games else self.outcome.running

    @property
    def awarded_to(self) -> MatchSide | None:
        return self.match.sides[self.outcome.winner == Side.AWAY] if self.facts.award else None

    @property
    def is_a_fixture(self) -> bool:
        """Says whether it is a league's match that has not begun, whose empty games would only fill a phone."""
        return self.match.round.tournament.is_league and not self.begun

    @property
    def has_sheet(self) -> bool:
        """Says whether the grid of games has anything to show, now or once play begins."""
        return not self.facts.result or any(game.state not in UNBEGUN_STATES for row in self.rotations for game in row)

    @property
    def begun(self) -> bool:
        return any(game.state != Game.State.WAITING for games in self.rotations for game in games)

    @property
    def is_forfeited(self) -> bool:
        """Says whether it is won with no play. An awarded match was played."""
        return self.outcome.walkover and not self.outcome.awarded

    @property
    def only_awaits_confirmation(self) -> bool:
        states = {game.state for games in self.rotations for game in games}
        return (Game.State.PENDING in states or self.facts.awaits_confirmation) and states.isdisjoint(UNFINISHED_STATES)

    @cached_property
    def state(self) -> Hashable:
        """Differs whenever the card says something new, figures apart."""
        outcome = self.outcome
        return (
            outcome.finished,
            outcome.winner,
            outcome.drawn,
            outcome.walkover,
            outcome.awarded,
            self.facts.is_disputed,
            self.begun,
            self.only_awaits_confirmation,
        )

    @property
    def starts_at(self) -> datetime | None:
        return self.match.when


def match_cards(tournament: Tournament, matches: QuerySet[Match]) -> list[MatchCard]:
    cards = []
    for match in matches.select_related("round", *MATCH_TEAMS).prefetch_related("games", *MATCH_FACTS):
        match.round.tournament = tournament
        cards.append(_card(tournament, match, list(match.games.all()), MatchFacts.of(match)))
    return sorted(cards, key=lambda card: card.match.is_bye)


def card_on(board: Scoreboard, match: Match) -> MatchCard:
    games = board.games.get(match.pk, ())
    facts = board.programme.match_facts.get(match.pk, NO_FACTS)
    return board.programme.memo(("card", match.pk), lambda: _card(board.tournament, match, games, facts), games)


def _card(tournament: Tournament, match: Match, games: Sequence[Any], facts: MatchFacts) -> MatchCard:
    settings = settings_of(tournament)
    plain = ranking.Match(
        id=match.pk,
        round=match.round.number,
        target=match.round.target or tournament.game_rules.target,
        home=match.home_id,
        away=match.away_id,
        games=plain_games(games),
        **plain_facts(facts),
    )
    rotations = [list(rotation) for _number, rotation in groupby(games, lambda game: game.rotation)]
    capped = settings.cap and any(max(game.score) > plain.target for game in plain.games if not game.deciding)
    outcome = ranking.match_outcome(plain, settings)
    by_games = settings.scored_in_games or outcome.without_points
    return MatchCard(match, outcome, rotations, by_games, plain.target if capped else None, facts)
