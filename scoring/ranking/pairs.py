"""The standings of pairs and of players, and the games won to nil."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

from domino import Side
from scoring.ranking.criteria import CRITERIA, Criterion, criteria_named
from scoring.ranking.order import numbered
from scoring.ranking.records import walkovers_ahead
from scoring.ranking.results import Game, GameState, Match, Partners, Results, Settings
from scoring.ranking.tally import Tally, add_up, tally_games

# A league's ranking may name nothing that a single pair can earn.
LAST_RESORT = ("games_won", "difference", "points")


@dataclass(frozen=True, slots=True, kw_only=True)
class PairRow:
    """A pair, or in the standings of players one player."""

    rank: int
    placed: bool  # as its team is
    team: int
    pair: int  # its number in the line-up of its last game
    players: Sequence[int]  # those who are named
    values: Mapping[str, int]  # every criterion that is `of_games`
    parted_by: str | None
    played: int
    games_won: int
    games_drawn: int
    games_lost: int
    pollonas: int

    @property
    def place(self) -> int | None:
        return self.rank if self.placed else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Pollona:
    round: int
    match: int
    game: int
    team: int
    pair: int
    players: Sequence[int]
    opponent: int
    points: int


class _Seated(NamedTuple):
    """One side of an official game."""

    match: Match
    game: Game
    team: int
    opponent: int
    pair: int
    players: tuple[int, ...]
    tally: Tally
    pollona: bool


def pair_ranking(settings: Settings) -> list[str]:
    """The criteria that rank pairs and players, in order."""
    return [criterion.name for criterion in criteria_named([*settings.ranking, *LAST_RESORT]) if criterion.of_games]


def pair_standings(
    results: Results, *, after_round: int | None = None, among: Collection[int] | None = None
) -> list[PairRow]:
    """`among` keeps the pairs of those teams. Two named players are one pair wherever they sit in the line-up."""
    kept = None if among is None else set(among)
    pairs = defaultdict(list)
    for side in _sides(results, after_round):
        if kept is None or side.team in kept:
            pairs[side.team, frozenset(side.players), side.pair if len(side.players) < 2 else None].append(side)
    return _rows(((sides[-1].players, sides) for sides in pairs.values()), results)


def player_standings(
    results: Results, *, after_round: int | None = None, among: Collection[int] | None = None
) -> list[PairRow]:
    """`among` keeps those players. Each has the whole score of every game that they sat in."""
    kept = None if among is None else set(among)
    players = defaultdict(list)
    for side in _sides(results, after_round):
        for player in side.players:
            if kept is None or player in kept:
                players[player].append(side)
    return _rows((((player,), sides) for player, sides in players.items()), results)


def ranked_again(rows: Sequence[PairRow], settings: Settings) -> list[PairRow]:
    """Numbers some rows of a table, in its order, as a table of their own."""
    ranks = numbered(((row.values, row.placed) for row in rows), criteria_named(pair_ranking(settings)))
    return [replace(row, rank=rank, parted_by=parted) for row, (rank, parted) in zip(rows, ranks, strict=True)]


def best_pairs(results: Results, *, after_round: int | None = None) -> list[PairRow]:
    """The pairs in first place: one, several that are level, or none before the first result."""
    return [row for row in pair_standings(results, after_round=after_round) if row.place == 1]


def pollonas(results: Results, *, after_round: int | None = None) -> list[Pollona]:
    """Lists the games won to nil at the table, by round and rotation. Those of a team with no place are left out."""
    placed = {team.id for team in results.teams if team.placed}
    return [
        Pollona(
            round=side.match.round,
            match=side.match.id,
            game=side.game.id,
            team=side.team,
            pair=side.pair,
            players=side.players,
            opponent=side.opponent,
            points=max(side.game.score),
        )
        for side in _sides(results, after_round)
        if side.pollona and placed.issuperset(side.match.sides[side.team == side.match.away])
    ]


def _sides(results: Results, after_round: int | None) -> Iterator[_Seated]:
    uncounted = walkovers_ahead(results, after_round) | results.annulled_matches
    uncounted |= {match.id for match in results.matches if match.awarded_to}
    for match in sorted(results.matches, key=attrgetter("round")):
        if match.away is None or match.id in uncounted or (after_round is not None and match.round > after_round):
            continue
        for game in sorted(match.games, key=attrgetter("rotation")):
            if game.state != GameState.OFFICIAL or game.deciding:
                continue
            home, away = tally_games([game], match.target, results.settings.cap)
            to_nil = game.winner if not game.absent and min(game.score) == 0 else None
            home_players, away_players = _named(game.home_players), _named(game.away_players)
            yield _Seated(match, game, match.home, match.away, game.home_pair, home_players, home, to_nil == Side.HOME)
            yield _Seated(match, game, match.away, match.home, game.away_pair, away_players, away, to_nil == Side.AWAY)


def _named(partners: Partners) -> tuple[int, ...]:
    return tuple([player for player in partners if player is not None])


class _Entry(NamedTuple):
    players: Sequence[int]
    last: _Seated
    total: Tally
    values: dict[str, int]
    pollonas: int


def _rows(competitors: Iterable[tuple[Sequence[int], Sequence[_Seated]]], results: Results) -> list[PairRow]:
    ranking = criteria_named(pair_ranking(results.settings))
    position = {team.id: index for index, team in enumerate(results.teams)}
    entries = [_entry(players, sides) for players, sides in competitors]
    placed = {team.id: team.placed for team in results.teams}
    entries.sort(key=lambda entry: (_merit(entry.values, ranking), position[entry.last.team], entry.last.pair))
    entries.sort(key=lambda entry: not placed[entry.last.team])
    ranks = numbered(((entry.values, placed[entry.last.team]) for entry in entries), ranking)
    return [
        PairRow(
            rank=rank,
            placed=placed[entry.last.team],
            team=entry.last.team,
            pair=entry.last.pair,
            players=entry.players,
            values=entry.values,
            parted_by=parted_by,
            played=entry.total.games_won + entry.total.games_drawn + entry.total.games_lost,
            games_won=entry.total.games_won,
            games_drawn=entry.total.games_drawn,
            games_lost=entry.total.games_lost,
            pollonas=entry.pollonas,
        )
        for entry, (rank, parted_by) in zip(entries, ranks, strict=True)
    ]


def _entry(players: Sequence[int], sides: Sequence[_Seated]) -> _Entry:
    total = add_up([side.tally for side in sides])
    values = {name: each.figure(total) for name, each in CRITERIA.items() if each.of_games and each.figure}
    return _Entry(players, sides[-1], total, values, sum(side.pollona for side in sides))


def _merit(values: Mapping[str, int], ranking: Sequence[Criterion]) -> list[int]:
    """Sorts the best first."""
    return [values[each.name] if each.fewer_is_better else -values[each.name] for each in ranking]
