"""Shows a finished hand with all its tiles face up. It reads only sheets, so it never shows a hand under way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext

import domino
from gameplay.facts import Facts, with_facts
from gameplay.models import SEATS, Game
from gameplay.online import deals
from gameplay.online.models import SEAT_NUMBERS, OnlineTable
from gameplay.online.visible_state import Setting, practice_setting, setting_of
from tournaments.models import GAME_TEAMS


@dataclass(frozen=True)
class Replay:
    record: domino.Record
    setting: Setting
    url: str
    # The numbers of the game's hands that can be replayed.
    others: Sequence[int]
    seed: str = ""
    timed_out: Sequence[int] = ()

    @property
    def dealt(self) -> domino.Record | None:
        """Returns the record with its deal, which can also be worked out from notes that list the tiles left."""
        record = self.record
        if record.deal:
            return record
        if record.left is None:
            return None
        plays = self.plays
        laid = (
            [play for play in plays[(seat - record.opener) % 4 :: 4] if play != domino.PASS] for seat in SEAT_NUMBERS
        )
        deal = tuple((*tiles, *left) for tiles, left in zip(laid, record.left, strict=True))
        return domino.Hand.from_record(replace(record, deal=deal, plays=plays, left=None)).record()

    @property
    def plays(self) -> tuple[str, ...]:
        """Returns the plays with every pass, except the last ones, which only show a block."""
        plays = list(domino.Hand.from_record(self.record).plays if self.record.deal else self.record.plays)
        while plays[-1] == domino.PASS:
            plays.pop()
        return tuple(plays)

    def as_data(self) -> dict[str, Any]:
        result, dealt = domino.replay(self.record), self.dealt
        return result.to_json() | {
            "number": self.record.number,
            "opener": self.record.opener,
            "plays": self.plays,
            "deal": dealt and dealt.deal,
            "tiles_each": self.record.rules.tiles,
            "record": self.record.to_json(),
            "explanation": [sentence.render(gettext) for sentence in result.explain(self.setting.sides)],
            "sides": self.setting.sides,
            "players": self.setting.players,
            "timed_out": self.timed_out,
            "seed": self.seed or None,
            "hash": deals.hash_of(self.seed) if self.seed else None,
            "deal_checked": bool(self.seed) and deals.was_dealt_from(self.record, self.seed),
            "url": self.url,
        }


def replay_in_game(game_id: int, number: int) -> Replay:
    game = get_object_or_404(with_facts(Game.objects.select_related(*GAME_TEAMS, *SEATS)), pk=game_id)
    lines = {line.hand.number: line for line in Facts.of(game).sheet().lines if "record" in line.hand.entry}
    if number not in lines or (record := lines[number].record) is None:
        raise Http404
    hand, url = lines[number].hand, reverse("replay", args=[game.tournament.slug, game.pk, number])
    return Replay(record, setting_of(game), url, list(lines), hand.seed, hand.timed_out)


def replay_at(table: OnlineTable, number: int) -> Replay:
    if table.game_id is not None:
        return replay_in_game(table.game_id, number)
    hand = get_object_or_404(table.hands, number=number)
    url, numbers = reverse("practice_replay", args=[table.key, number]), range(1, len(table.hand_scores) + 1)
    return Replay(domino.Record.from_json(hand.record), practice_setting(), url, numbers, hand.seed)
