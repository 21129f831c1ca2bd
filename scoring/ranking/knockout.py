"""Who goes through a knockout tie."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from scoring.ranking.outcomes import match_outcome
from scoring.ranking.results import GameState, Match, Settings
from scoring.ranking.tally import Tally, add_up, tally_games


class TieVerdict(StrEnum):
    BYE = "bye"
    MATCHES = "matches"
    GAMES_WON = "games_won"
    POINTS = "points"
    DECIDING_GAME = "deciding_game"
    # The rest have no winner.
    UNFINISHED = "unfinished"  # a leg or the deciding game is still to be played or confirmed
    NEEDS_DECIDING_GAME = "needs_deciding_game"
    BOTH_ABSENT = "both_absent"  # neither team came to any game; a deciding game can still settle it


@dataclass(frozen=True, slots=True)
class TieOutcome:
    verdict: TieVerdict
    winner: int | None
    loser: int | None
    totals: Mapping[int, Tally]  # by team, over the official games of all legs


def tie_outcome(legs: Sequence[Match], settings: Settings) -> TieOutcome:
    """`legs` are the matches of one tie so far, with either team at home. It needs `settings.legs` of them."""
    if len({frozenset((leg.home, leg.away)) for leg in legs}) != 1:
        raise ValueError("A tie is one or more matches between the same two teams")
    one, other = legs[0].home, legs[0].away
    if other is None:
        return TieOutcome(TieVerdict.BYE, one, None, {one: Tally()})
    outcomes = [match_outcome(leg, settings) for leg in legs]
    totals = {
        team: add_up(each.home if leg.home == team else each.away for leg, each in zip(legs, outcomes, strict=True))
        for team in (one, other)
    }
    if len(legs) < settings.legs or not all(outcome.finished for outcome in outcomes):
        return TieOutcome(TieVerdict.UNFINISHED, None, None, totals)
    leads = {
        TieVerdict.MATCHES: totals[one].won - totals[other].won,
        TieVerdict.GAMES_WON: totals[one].games_won - totals[other].games_won,
        TieVerdict.POINTS: totals[one].points - totals[other].points,
        TieVerdict.DECIDING_GAME: _deciding_games_won(one, legs) - _deciding_games_won(other, legs),
    }
    if any(outcome.without_points for outcome in outcomes):
        del leads[TieVerdict.POINTS]
    for verdict, lead in leads.items():
        if lead:
            winner, loser = (one, other) if lead > 0 else (other, one)
            return TieOutcome(verdict, winner, loser, totals)
    if any(game.deciding and game.state != GameState.OFFICIAL for leg in legs for game in leg.games):
        return TieOutcome(TieVerdict.UNFINISHED, None, None, totals)
    anybody_came = any(any(outcome.attended) for outcome in outcomes)
    return TieOutcome(TieVerdict.NEEDS_DECIDING_GAME if anybody_came else TieVerdict.BOTH_ABSENT, None, None, totals)


def _deciding_games_won(team: int, legs: Sequence[Match]) -> int:
    won = 0
    for leg in legs:
        games = [game for game in leg.games if game.deciding and game.state == GameState.OFFICIAL]
        home, away = tally_games(games, leg.target, cap=False)
        won += (home if leg.home == team else away).games_won
    return won
