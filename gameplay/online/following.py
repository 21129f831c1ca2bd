"""Keeps a table in step with its game's sheet, in the same transaction as whatever changes the sheet.

The hand under way goes on for as long as it is still the next hand. Otherwise the next hand is dealt.
"""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_lazy

import domino
from gameplay.facts import Facts, with_facts
from gameplay.models import Game
from gameplay.online import deals
from gameplay.online.models import OnlineTable
from gameplay.online.storing import changing_table, start_turn
from tournaments import limits
from tournaments.actors import PROGRAM
from tournaments.changes import action, log

SET_ASIDE = action("online.set_aside", gettext_lazy("Hand on screen set aside"))


def follow_sheets(games: Iterable[Game]) -> None:
    """Brings the tables of these games up to date after a recount. Games that are not on screen are passed over."""
    for table_id in OnlineTable.objects.filter(game__in=games).order_by("pk").values_list("pk", flat=True):
        with changing_table(table_id) as table:
            follow_sheet(table, Facts.of(with_facts(Game.objects.filter(online=table)).get()))


def follow_sheet(table: OnlineTable, facts: Facts) -> None:
    sheet = facts.sheet()
    table.score, table.winner = list(sheet.score), sheet.winner or ""
    table.hand_scores = [list(line.result.score) for line in sheet.lines if line.counted]
    if table.record and not sheet.finished and not still_next(table, sheet.game):
        set_aside(table, facts.game)
    _go_on(table, sheet.game, finished=sheet.finished, needed=facts.game.state != Game.State.UNNEEDED)


def follow_practice(table: OnlineTable) -> None:
    game = domino.Game(domino.Rules.from_options(table.options))
    table.hand_scores = []
    for hand in table.hands.all():
        result = game.score_entry({"record": hand.record})
        table.hand_scores.append(list(result.score))
        game = game.after(result)
    table.score, table.winner = list(game.score), game.winner or ""
    _go_on(table, game, finished=game.finished, needed=True)


def still_next(table: OnlineTable, game: domino.Game) -> bool:
    """Says whether the dealt hand is still the next one. Correcting an earlier score leaves the tiles as dealt."""
    dealt = domino.Record.from_json(table.record or {})
    return _terms(dealt.rules, dealt.number) == _terms(game.rules, game.number)


def _terms(rules: domino.Rules, number: int) -> tuple[Any, ...]:
    return number, rules.highest, rules.tiles, rules.first_opener, rules.redeal_doubles


def set_aside(table: OnlineTable, game: Game) -> None:
    """Drops the hand under way and logs its seed, so that the hash that players were shown can be checked."""
    if table.record:
        facts = {"hand": table.record["number"], "deal": table.seed}
        log(game.tournament, PROGRAM, SET_ASIDE, round_number=game.match.round.number, game_uuid=game.uuid, after=facts)
    table.record = None


def _go_on(table: OnlineTable, game: domino.Game, *, finished: bool, needed: bool) -> None:
    was = table.state, table.step
    table.options = game.rules.options()
    if finished or not needed or game.number > limits.HANDS_PER_GAME:
        # A hand under way is kept: a walkover may be a slip that the desk takes back.
        table.state = OnlineTable.State.FINISHED if finished else OnlineTable.State.STOPPED
    else:
        table.state = OnlineTable.State.PLAYING
        if table.record:
            table.record = game.read_record(table.record).to_json()
        else:
            _deal(table, game)
    if was != (table.state, table.step):
        start_turn(table, table.hand())


def _deal(table: OnlineTable, game: domino.Game) -> None:
    # Where either of a pair may open, a person has the choice before a bot does.
    people = [seat for seat in game.next_opener if not table.bots[seat]]
    table.seed, table.timed_out = deals.new_seed(), []
    table.record = deals.deal(game, table.seed, people[0] if len(people) == 1 else None).record().to_json()
    table.may_cede = len(game.next_opener) == 2
    table.step += 1
