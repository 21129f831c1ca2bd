"""What a seat or a spectator is sent. Of the hand under way, all of it comes from the engine's view of one seat."""

import time
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.utils.translation import get_language, override
from django.utils.translation import gettext as _

from gameplay.clocks import clock_of
from gameplay.models import SEATS, Game
from gameplay.online.deals import hash_of
from gameplay.online.models import SEAT_NUMBERS, OnlineTable, Seat
from tournaments.league_words import language_of
from tournaments.models import GAME_TEAMS
from tournaments.topics import revisions_of

Json = dict[str, Any]

# Names and the round's clock seldom change, and cost more to read than all the rest.
SETTING_SECONDS = 15


@revisions_of("online")
def _tables(ids: list[int]) -> dict[int, Hashable]:
    return dict(OnlineTable.objects.filter(pk__in=ids).values_list("pk", "revision"))


@dataclass(frozen=True)
class Setting:
    """Says who plays, and where."""

    title: str
    sides: list[str]
    players: list[str]
    ends_at: int | None = None


def practice_setting() -> Setting:
    players = [_("Player %(number)s") % {"number": seat + 1} for seat in SEAT_NUMBERS]
    sides = [_("Players 1 and 3"), _("Players 2 and 4")]
    return Setting(_("Practice"), sides, players)


def setting_of(game: Game) -> Setting:
    sides, pairs = [str(game.match.home_side), str(game.match.away_side)], (game.home_pair, game.away_pair)
    players = [
        player.name
        if player
        else _("%(team)s, player %(number)s") % {"team": sides[seat % 2], "number": 2 * pairs[seat % 2] - (seat < 2)}
        for seat, player in enumerate(game.seats)
    ]
    clock = clock_of(game)
    return Setting(str(game), sides, players, _milliseconds(clock.ends_at) if clock and not clock.paused_at else None)


@lru_cache(maxsize=512)
def _setting_at(table_key: str, period: int, language: str) -> Setting:
    games = Game.objects.select_related("match__round", *GAME_TEAMS, *SEATS)
    game = games.filter(online__key=table_key).first()
    if game is None:
        return practice_setting()
    with override(language_of(game.tournament)):
        return setting_of(game)


def visible_state(table: Any, seat: Seat | None = None) -> Json:
    """Returns what a seat sees, or with no seat a spectator. The table must come from `with_tournament`."""
    stopped = table.closed_at and table.state == OnlineTable.State.PLAYING
    period = int(time.monotonic() + table.pk) // SETTING_SECONDS
    setting = practice_setting() if table.is_practice else _setting_at(table.key, period, get_language())
    return {
        "seat": seat.number if seat else None,
        "number": len(table.hand_scores),
        "turn": None,
        "tiles": [],
        "plays": [],
        "legal": [],
        "score": table.score,
        "finished": table.state == OnlineTable.State.FINISHED,
        "state": OnlineTable.State.STOPPED if stopped else table.state,
        "winner": table.winner or None,
        "cut_short": table.state != OnlineTable.State.PLAYING and table.record is not None,
        "step": table.step,
        "revision": table.revision,
        "opener": None,
        "ends": None,
        "counts": [0, 0, 0, 0],
        "hash": None,
        "may_cede": False,
        "timed_out": [],
        "paused": table.paused,
        "turn_seconds": table.turn_seconds,
        "turn_ends_at": None,
        "game_ends_at": setting.ends_at,
        "hands": table.hand_scores,
        "options": table.options,
        "title": setting.title,
        "sides": setting.sides,
        "players": [
            {"name": name, "bot": table.bots[number] or None, "here": number not in table.awaited}
            for number, name in enumerate(setting.players)
        ],
    } | ({} if stopped else _hand_under_way(table, seat))


def _hand_under_way(table: OnlineTable, seat: Seat | None) -> Json:
    if (hand := table.hand()) is None:
        return {}
    a_persons_turn = not table.bots[hand.turn]
    number = seat.number if seat else None
    if seat and number is None and a_persons_turn:
        number = hand.turn
    view = hand.view(number or 0)
    seen = {
        "number": view.number,
        "turn": view.turn,
        "plays": list(view.plays),
        "opener": view.opener,
        "ends": view.ends and list(view.ends),
        "counts": list(view.counts),
        "hash": hash_of(table.seed),
        "timed_out": table.timed_out,
        "turn_ends_at": _milliseconds(table.due_at) if table.due_at and a_persons_turn else None,
    }
    if number is None:
        return seen
    legal = [] if table.paused else list(view.legal)
    return seen | {"seat": number, "tiles": list(view.tiles), "legal": legal, "may_cede": table.may_cede and any(legal)}


def _milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
