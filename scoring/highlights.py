"""The records of an event: its best pair, its biggest hand and its pollonas. A playoff counts too."""

from dataclasses import dataclass, replace

from django.db.models import F
from django.db.models.functions import Greatest

from gameplay.models import FinalScore, Game, Hand
from scoring import ranking
from scoring.loading import results_of
from scoring.pairs import PairStanding, pairs_on
from scoring.scoreboard import Scoreboard
from tournaments.models import Player, Team

BIGGEST_HANDS = 5


@dataclass(frozen=True)
class Feat:
    """What one pair did in one game."""

    points: int
    team: Team
    pair: int
    players: list[Player]
    opponent: Team
    round: int
    game: int
    hand: int | None = None


@dataclass(frozen=True)
class Highlights:
    # As in the standings of pairs, which a playoff is no part of.
    best_pairs: list[PairStanding]
    biggest_hands: list[Feat]
    pollonas: list[Feat]


def highlights_on(board: Scoreboard) -> Highlights:
    def work_out() -> Highlights:
        best = [pair for pair in pairs_on(board) if pair.row.place == 1]
        return Highlights(best, _biggest_hands(board), _pollonas(board))

    return board.official("highlights", work_out)


def _biggest_hands(board: Scoreboard) -> list[Feat]:
    games = Game.objects.filter(match__round__in=board.programme.rounds.values(), state=Game.State.OFFICIAL)
    if annulled := [team for team in board.teams.values() if team.annulled]:
        games = games.exclude(match__home__in=annulled).exclude(match__away__in=annulled)
    hands = (
        Hand.objects.current()
        .filter(game__in=games, counted=True)
        .exclude(game__in=FinalScore.objects.current().values("game"))
        .annotate(points=Greatest("home_points", "away_points"))
        .filter(points__gt=0)
        .order_by("-points", "pk")
    )
    if unplaced := [team for team in board.teams.values() if not team.is_placed]:
        hands = hands.exclude(game__match__home__in=unplaced, home_points=F("points"))
        hands = hands.exclude(game__match__away__in=unplaced, away_points=F("points"))
    feats = []
    for hand in hands.select_related("game").defer("entry")[:BIGGEST_HANDS]:
        game, match = hand.game, board.programme.matches.get(hand.game.match_id)
        if match and match.away:
            if hand.home_points == hand.points:
                team, opponent, pair, seats = match.home, match.away, game.home_pair, (game.seat_0_id, game.seat_2_id)
            else:
                team, opponent, pair, seats = match.away, match.home, game.away_pair, (game.seat_1_id, game.seat_3_id)
            players = board.programme.named(seats)
            feats.append(Feat(hand.points, team, pair, players, opponent, match.round.number, game.pk, hand.number))
    return feats


def _pollonas(board: Scoreboard) -> list[Feat]:
    matches = {match.id: match for match in board.results.matches}
    if board.programme.has_bracket:
        matches |= {match.id: match for match in results_of(board.tournament, playoff=True).matches}
    teams, named = board.teams, board.programme.named
    return [
        Feat(won.points, teams[won.team], won.pair, named(won.players), teams[won.opponent], won.round, won.game)
        for won in ranking.pollonas(replace(board.results, matches=list(matches.values())))
    ]
