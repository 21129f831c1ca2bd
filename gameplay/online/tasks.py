"""Each kind of turn has a task of its own, so that none waits for a thinking bot, and no tournament for practice."""

from collections.abc import Callable, Iterable

from django.db.models import QuerySet

from common.background import runs_when_due
from gameplay.online import practice, reviews
from gameplay.online.bots import tables_due, take_turns


def _ids(rows: Callable[[], QuerySet], **which: bool) -> Callable[[], Iterable[int]]:
    return lambda: rows().filter(**which).values_list("pk", flat=True)


@runs_when_due(_ids(tables_due, game__isnull=False, needs_thought=False), at_once=2)
def play_turn(table_id: int) -> None:
    take_turns(table_id, may_think=False)


@runs_when_due(_ids(tables_due, game__isnull=False, needs_thought=True), at_once=2)
def think_turn(table_id: int) -> None:
    take_turns(table_id, may_think=True)


@runs_when_due(_ids(tables_due, game__isnull=True, needs_thought=False))
def play_practice_turn(table_id: int) -> None:
    take_turns(table_id, may_think=False)


@runs_when_due(_ids(tables_due, game__isnull=True, needs_thought=True))
def think_practice_turn(table_id: int) -> None:
    take_turns(table_id, may_think=True)


@runs_when_due(_ids(reviews.waiting))
def review_hand(review_id: int) -> None:
    reviews.review_next_play(review_id)


@runs_when_due(_ids(practice.expired))
def forget_practice(table_id: int) -> None:
    practice.expired().filter(pk=table_id).delete()


@runs_when_due(_ids(reviews.stale))
def forget_review(review_id: int) -> None:
    reviews.stale().filter(pk=review_id).delete()
