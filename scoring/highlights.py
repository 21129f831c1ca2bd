"""The records of an event: its best pair, its biggest hand and its pollonas. A playoff counts too."""

from dataclasses import dataclass, replace

from django.db.models import F
from django.db.models.functions import Greatest

from gameplay.match_facts import AWARDED
from gameplay.models import FinalScore, Game, Hand, Sides
from scoring import ranking
from scoring.loading import results_of
from scoring.pairs import PairStanding, pairs_on
from scoring.scoreboard import Scoreboard
from tournaments.models import GAME_TEAMS, MatchSide, Player, Team, any_of

BIGGEST_HANDS = 5


@dataclass(frozen=True)
class Feat:
    """What one pair did in one game."""

    points: int
    side: MatchSide
    pair: int
    players: list[Player]
    opponents: MatchSide
    round: int
    game: int
    hand: int | None = None

    @property
    def team(self) -> Team:
        return self.side.teams[0]

    @property
    def opponent(self) -> Team:
        return self.opponents.teams[0]


@dataclass(frozen=True)
class Highlights:
    # As in the standings of pairs, which a playoff is no part of.
    best_pairs: list[PairStanding]
    biggest_hands: list[Feat]
    pollonas: list[Feat]


def highlights_on(board: Scoreboard) -> Highlights:
    def work_out() -> Highlights:
        pairs = [] if board.tournament.entrant.is_individual else pairs_on(board)
        best = [pair for pair in pairs if pair.row.place == 1]
        return Highlights(best, _biggest_hands(board), _pollonas(board))

    return board.official("highlights", work_out)


def _biggest_hands(board: Scoreboard) -> list[Feat]:
    games = Game.objects.filter(match__round__in=board.programme.rounds.values(), state=Game.State.OFFICIAL)
    if annulled := [team for team in board.teams.values() if team.annulled]:
        games = games.exclude(any_of(GAME_TEAMS, annulled))
    games = games.exclude(AWARDED)
    hands = (
        Hand.objects.current()
        .filter(game__in=games, counted=True)
        .exclude(game__in=FinalScore.objects.current().values("game"))
        .annotate(points=Greatest("home_points", "away_points"))
        .filter(points__gt=0)
        .order_by("-points", "pk")
    )
    if unplaced := [team for team in board.teams.values() if not team.is_placed]:
        for side in Sides.values:
            theirs = any_of((f"game__match__{side}", f"game__match__{side}_partner"), unplaced)
            hands = hands.exclude(theirs, **{f"{side}_points": F("points")})
    feats = []
    for hand in hands.select_related("game").defer("entry")[:BIGGEST_HANDS]:
        game, match = hand.game, board.programme.matches.get(hand.game.match_id)
        if match and match.away:
            own = int(hand.home_points != hand.points)
            pair, players = (game.home_pair, game.away_pair)[own], board.programme.pairs_in(game)[own]
            scorers, others = match.sides[own], match.sides[1 - own]
            feats.append(Feat(hand.points, scorers, pair, players, others, match.round.number, game.pk, hand.number))
    return feats


def _pollonas(board: Scoreboard) -> list[Feat]:
    matches = {match.id: match for match in board.results.matches}
    if board.programme.has_bracket:
        matches |= {match.id: match for match in results_of(board.tournament, playoff=True).matches}
    feats = []
    for won in ranking.pollonas(replace(board.results, matches=list(matches.values()))):
        if match := board.programme.matches.get(won.match):
            side, opponents = match.opponents_of(won.opponent), match.opponents_of(won.team)
            feats.append(
                Feat(won.points, side, won.pair, board.programme.named(won.players), opponents, won.round, won.game)
            )
    return feats
