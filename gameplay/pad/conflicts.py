"""A table's open conflicts, as its pads show them: the two sheets from where they part, and the choices."""

from collections.abc import Iterator, Sequence
from typing import Any

from gameplay.basis import Sanction, sanction_of
from gameplay.choosing import table_may_choose
from gameplay.comparison import Choice, Comparison, compare
from gameplay.facts import Facts
from gameplay.models import Alert, Game
from gameplay.refused import runs_of

Json = dict[str, Any]


def conflicts_of(kept: Sequence[Alert], games: Sequence[Game]) -> Iterator[Json]:
    by_id = {game.pk: game for game in games}
    for run in runs_of(kept):
        game = by_id.get(run[0].game_id or 0)
        if comparison := game and compare(run, Facts.of(game)):
            yield _conflict(comparison)


def _conflict(comparison: Comparison) -> Json:
    phone, shared, stored = comparison.phone, comparison.shared, comparison.stored
    hands = [{"score": line.score, "time_up": line.time_up} for line in phone.lines[shared:]]
    return {
        "game": str(stored.game.uuid),
        "keys": [alert.key for alert in comparison.run],
        "version": comparison.version,
        "number": shared + 1,
        "stored": _sheet(stored, shared),
        "phone": {"hands": hands, "penalties": _penalties(phone.penalties), "absent": phone.absent},
        "choices": [
            {"choice": choice, "score": outcome.sheet().score, **_sheet(outcome, shared)}
            for choice, outcome in comparison.offered.items()
            if choice == Choice.STORED or table_may_choose(comparison, choice)
        ],
    }


def _sheet(facts: Facts, shared: int) -> Json:
    return {
        "hands": [{"score": line.result.score, "time_up": line.hand.time_up} for line in facts.sheet().lines[shared:]],
        "penalties": _penalties([sanction_of(penalty) for penalty in facts.penalties]),
        "absent": facts.final.absent if facts.final else "",
    }


def _penalties(sanctions: Sequence[Sanction]) -> list[Json]:
    return [{"against": against, "points": points, "card": card} for against, points, card in sanctions]
