"""All that a pad shows, and enough of what comes next to go on without the network."""

import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import Any
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _

from common.dialects import plain_language
from domino import BonusKind
from gameplay.basis import moves_of, name_of, publication_of
from gameplay.changes import open_to_the_table, rounds_reached
from gameplay.clocks import AnyClock, clock_among
from gameplay.facts import Facts, load_facts
from gameplay.models import Alert, Game, MatchClock, Penalty
from gameplay.pad import queries
from gameplay.pad.conflicts import conflicts_of
from gameplay.seating import seat_ids
from gameplay.sheets import SheetLine
from tournaments.actors import Actor
from tournaments.choices import LevelAtTime
from tournaments.models import Table

Json = dict[str, Any]

GAMES_BEHIND = 3
GAMES_AHEAD = 6
MOST_KEPT_SHOWN = 20


def shell_version() -> str:
    """Returns the version of the pad's page, by which a phone learns that its stored copy is out of date."""
    return f"{settings.STATIC_URL}{plain_language()}"


def state_of(table: Table) -> Json:
    # Taken before anything is read, so a state with a higher revision lacks nothing that a lower one had.
    (revision,) = next(iter(queries.revision_of(table.tournament_id)), (0,))
    tournament = table.tournament
    alerts = queries.open_alerts_at(tournament.pk, table.number)
    kept = [alert for alert in alerts if alert.kind == Alert.Kind.REFUSED]
    games = _games_at(table)
    return {
        "at": round(time.time() * 1000),
        "revision": revision,
        "shell": shell_version(),
        "id": f"{tournament.uuid}/{table.number}",
        "table": table.number,
        "tournament": tournament.name,
        "league": tournament.is_league,
        "finished": bool(tournament.finished_at),
        "rules": tournament.game_rules.options(),
        "hands_after_time": tournament.hands_after_time,
        "confirmation": tournament.confirmation,
        "calling": any(alert.kind == Alert.Kind.CALL for alert in alerts),
        "kept": [
            {"cause": alert.cause, "detail": alert.note, "entry": alert.entry} for alert in kept[:MOST_KEPT_SHOWN]
        ],
        "conflicts": list(islice(conflicts_of(kept, games), MOST_KEPT_SHOWN)),
        "games": _described(table, games) if games else [],
    }


def receipts_for(table: Table, games: list[UUID]) -> Json:
    """Tells a phone which of its entries have arrived, even for games that its table no longer shows."""
    received: dict[str, list[str]] = {str(uuid): [] for uuid in games}
    for uuid, key in queries.keys_received(table.tournament_id, games):
        received[str(uuid)].append(key)
    return {"received": received, "rounds": table.tournament.round_set.published().count()}


def _games_at(table: Table) -> list[Game]:
    """Returns the table's games around the last one played, and any earlier one that is not settled."""
    # A withdrawal's walkovers are written ahead of time, and say nothing of where the table has got to.
    columns = queries.states_at(table.tournament_id, table.number)
    rows = [(pk, state, bool(absent and confirmed)) for pk, state, absent, confirmed in columns]
    played = [place for place, (_pk, state, skip) in enumerate(rows) if state != Game.State.WAITING and not skip]
    split = played[-1] + 1 if played else 0
    behind = [pk for pk, _state, _skip in rows[:split]][-GAMES_BEHIND:]
    unsettled = [pk for pk, state, _skip in rows[:split] if state != Game.State.OFFICIAL][-GAMES_AHEAD:]
    ahead = [pk for pk, _state, skip in rows[split:] if not skip][: max(GAMES_AHEAD, table.tournament.rotation_count)]
    walkovers = [pk for pk, _state, skip in rows[split:] if skip][:GAMES_BEHIND]
    games = queries.games_with_partners if table.tournament.entrant.is_individual else queries.games_with_names
    return load_facts(games(list({*behind, *unsettled, *ahead, *walkovers})), table.tournament)


def _described(table: Table, games: list[Game]) -> list[Json]:
    received, replaced = defaultdict(list), defaultdict(list)
    for uuid, key in queries.keys_received(table.tournament_id, [game.uuid for game in games]):
        received[uuid].append(key)
    for game_id, number, *score in queries.hands_replaced([game.pk for game in games]):
        replaced[game_id].append({"number": number, "score": score})
    clocks: list[AnyClock] = [*queries.clocks_of(list({game.match.round_id for game in games}))]
    if put_off := [game.match for game in games if game.match.has_own_clock]:
        clocks += MatchClock.objects.filter(match__in=put_off)
    onward = (_onward_by_player if table.tournament.entrant.is_individual else _onward_by_pair)(games)
    reached = rounds_reached(table.tournament_id, [table.number])
    return [
        _game(game)
        | {
            "open": open_to_the_table(game, reached),
            "received": received[game.uuid],
            "replaced": replaced[game.pk],
            "clock": _clock(clock_among(clocks, game)),
        }
        | next_seats
        for game, next_seats in zip(games, onward, strict=True)
    ]


def _game(game: Game) -> Json:
    facts, match, tournament = Facts.of(game), game.match, game.tournament
    sheet, target = facts.sheet(), match.round.game_rules.target
    return {
        "uuid": str(game.uuid),
        "round": match.round.number,
        "rotation": game.rotation,
        "number": tournament.number_of(game),
        "teams": [str(match.home_side), str(match.away_side)],
        "published": publication_of(game),
        "moves": moves_of(game),
        "pairs": [game.home_pair, game.away_pair],
        "seats": [player and player.name for player in game.seats],
        "target": target,
        "minutes": match.round.minutes,
        "may_be_drawn": tournament.level_at_time == LevelAtTime.DRAW and not game.deciding,
        "walkover_score": list(tournament.walkover_score or (target, 0)),
        "postponed": match.postponed,
        "ahead_of_time": bool(game.absent and game.confirmed_at),
        "state": game.state,
        "disputed": game.disputed,
        "in_conflict": game.in_conflict,
        "score": list(sheet.score),
        "final": facts.final and {"absent": facts.final.absent, "score": list(sheet.score)},
        "hands": [_hand(line, last=line is sheet.lines[-1]) for line in sheet.lines],
        "penalties": [_penalty(penalty, game) for penalty in facts.penalties],
        "links": links_of(game),
    }


def links_of(game: Game) -> list[Json]:
    """Returns links to other pages about the game. The pad lists them under “More”."""
    # Relative to the pad's own address, which holds the table's code or asks for its referee.
    links = [] if game.finished else [{"label": _("Play on screen"), "url": f"online/{game.uuid}/"}]
    if game.tournament.public:
        links.append({"label": _("The match so far"), "url": game.match.get_absolute_url()})
    return links


def _hand(line: SheetLine, *, last: bool) -> Json:
    result = line.result
    hand = {
        "key": name_of(line.hand),
        "end": result.end,
        "winner": result.winner,
        "score": list(result.score),
        "next_opener": list(result.next_opener),
        "pass_paid": any(bonus.kind is BonusKind.FORCED_PASS for bonus in result.bonuses),
        "time_up": line.hand.time_up,
        # Any hand can become the last on a phone that is offline, and be changed there.
        "bonuses": [{"kind": bonus.kind, "side": bonus.side} for bonus in result.bonuses],
        "opener": line.hand.entry.get("record", line.hand.entry).get("opener"),
    }
    return hand | ({"told": line.hand.entry, "at": round(line.hand.entered_at.timestamp() * 1000)} if last else {})


def _penalty(penalty: Penalty, game: Game) -> Json:
    seats = [player and player.pk for player in game.seats]
    return {
        # The table cannot withdraw the desk's, and so needs no name for it.
        "key": "" if Actor.parse(penalty.entered_by).is_desk else penalty.key,
        "number": penalty.hand_number,
        "against": penalty.against,
        "points": penalty.points,
        "card": penalty.card,
        "seat": seats.index(penalty.player_id) if penalty.player_id and penalty.player_id in seats else None,
        "reason": penalty.reason,
    }


def _clock(clock: AnyClock | None) -> Json | None:
    if clock is None:
        return None
    paused = round(clock.left.total_seconds() * 1000) if clock.paused_at else None
    return {"ends_at": round(clock.ends_at.timestamp() * 1000), "paused_with": paused}


def _onward_by_pair(games: Sequence[Game]) -> list[Json]:
    """Tells where each game's two pairs sit next, up to the round after the last of these games."""
    teams = {team for game in games for team in game.match.team_ids}
    later = queries.seats_of(list(teams), games[0].match.round.number, games[-1].match.round.number + 1)
    return [{"next_seats": [_next_seat(game, side, later) for side in ("home", "away")]} for game in games]


def _onward_by_player(games: Sequence[Game]) -> list[Json]:
    """Partners part after a round, so each of the four seats is told its own next table, or that it has none."""
    players = {player for game in games for player in seat_ids(game) if player}
    later = queries.seats_of_individuals(list(players), games[0].match.round.number, games[-1].match.round.number + 1)
    published = {round for round, *_rest in later}

    def next_table(game: Game, player: int | None) -> Json | None:
        for round, rotation, table, *seats in later:
            if (round, rotation) > (game.match.round.number, game.rotation) and player in seats:
                return {"round": round, "table": table}
        following = game.match.round.number + 1
        return {"round": following, "table": None} if following in published else None

    return [
        {"next_seats": [None, None], "next_by_seat": [next_table(game, player) for player in seat_ids(game)]}
        for game in games
    ]


def _next_seat(game: Game, side: str, later: list[Any]) -> Json | None:
    pair = [getattr(game.match, f"{side}_id"), getattr(game, f"{side}_pair")]
    for round, rotation, table, *pairs in later:
        if (round, rotation) > (game.match.round.number, game.rotation) and pair in (pairs[:2], pairs[2:]):
            return {"round": round, "table": table, "home_pair": pairs[1]}
    return None
