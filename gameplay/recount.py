"""Keeps the totals stored with a game equal to what its facts add up to."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from common.prepared import update
from gameplay.facts import Facts
from gameplay.match_facts import SETTLED
from gameplay.models import UNBEGUN_STATES, Game, Hand
from gameplay.sheets import Sheet, SheetLine
from tournaments.choices import Confirmation, MatchBy
from tournaments.models import Match, Tournament


def hand_totals(line: SheetLine) -> dict[str, Any]:
    home, away = line.result.score
    return {
        "end": line.result.end.value,
        "winner": line.result.winner or "",
        "home_points": home,
        "away_points": away,
        "counted": line.counted,
    }


def game_totals(facts: Facts, sheet: Sheet) -> dict[str, Any]:
    return {
        "state": _state(facts, sheet),
        "home_points": sheet.score[0],
        "away_points": sheet.score[1],
        "winner": sheet.winner or "",
        "absent": facts.final.absent if facts.final else "",
    }


def _state(facts: Facts, sheet: Sheet) -> Game.State:
    game = facts.game
    if sheet.finished:
        awaits = game.disputed or game.reported_by or game.tournament.confirmation != Confirmation.OFF
        return Game.State.PENDING if game.in_conflict or (awaits and not game.confirmed_at) else Game.State.OFFICIAL
    if facts.hands or facts.penalties:
        return Game.State.PLAYING
    return Game.State.UNNEEDED if game.state == Game.State.UNNEEDED else Game.State.WAITING


def stale_totals(facts: Facts, sheet: Sheet) -> Iterator[tuple[Game | Hand, dict[str, Any]]]:
    """Yields the rows whose stored totals differ from the sheet, each with the right values."""
    rows: list[tuple[Game | Hand, dict[str, Any]]] = [(line.hand, hand_totals(line)) for line in sheet.lines]
    for row, totals in [*rows, (facts.game, game_totals(facts, sheet))]:
        if stale := {name: value for name, value in totals.items() if getattr(row, name) != value}:
            yield row, stale


def recount(facts: Facts, sheet: Sheet, also: Mapping[str, Any] | None = None) -> None:
    """Stores the totals that differ from the sheet. `also` are other values of the game, stored in one go with them."""
    changes = dict(stale_totals(facts, sheet))
    changes[facts.game] = {**changes.get(facts.game, {}), **(also or {})}
    for row, values in changes.items():
        if values:
            update(row, values)


def call_off_unneeded_games(match: Match, tournament: Tournament) -> bool:
    """Calls off the unbegun games of a match that needs no more. Returns True if it has brought some back."""
    games = match.games.filter(deciding=False)
    decided = needs_no_more(tournament, games.values_list("state", "winner", SETTLED))
    was, now = (Game.State.WAITING, Game.State.UNNEEDED) if decided else (Game.State.UNNEEDED, Game.State.WAITING)
    return bool(games.filter(state=was).update(state=now)) and not decided


def call_off_in_memory(games: Iterable[Game], tournament: Tournament) -> None:
    """Sets on a match's games the states that `call_off_unneeded_games` would, but stores nothing."""
    games = [game for game in games if not game.deciding]
    decided = needs_no_more(tournament, [(game.state, game.winner, game.in_games or game.awarded) for game in games])
    for game in games:
        if game.state in UNBEGUN_STATES:
            game.state = Game.State.UNNEEDED if decided else Game.State.WAITING


def needs_no_more(tournament: Tournament, games: Iterable[tuple[str, str, bool]]) -> bool:
    """Takes each game's state and winner, and whether its match has a result in games or an award."""
    rows = list(games)
    return any(settled for *_game, settled in rows) or stops_early(tournament, [row[:2] for row in rows])


def stops_early(tournament: Tournament, games: Iterable[tuple[str, str]]) -> bool:
    """Says whether a match needs no more games, given the state and the winner of each."""
    if not tournament.stop_when_decided or tournament.match_by != MatchBy.GAMES:
        return False
    results = list(games)
    winners = [winner for state, winner in results if state == Game.State.OFFICIAL]
    return abs(winners.count("home") - winners.count("away")) > len(results) - len(winners)
