"""Marks the plays of a finished hand that cost most, each judged on what its seat could know."""

import hashlib
import json
from dataclasses import replace
from datetime import timedelta
from random import Random
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import domino
from common.background import nudge
from common.rate_limits import RateLimit
from common.refusals import Conflict, TooMany
from gameplay.online.bots import for_pastimes
from gameplay.online.models import Review
from gameplay.online.replays import Replay

MOST_MARKS = 4
# In pips. An estimate is a sample, and a smaller gap may be its noise.
LEAST_COST = 6
MOST_WAITING = 20
REVIEWS = RateLimit("reviews", 120, 3600, gettext_lazy("Many hands are waiting for a review. Try again later."))
KEPT_FOR = timedelta(days=30)


def review_of(replay: Replay) -> Review | None:
    return Review.objects.filter(digest=_digest(_reviewable(replay))).first()


def ask_for_review(replay: Replay, address: str | None) -> Review:
    if review := review_of(replay):
        return review
    if waiting().count() >= MOST_WAITING:
        raise TooMany(str(REVIEWS.message))
    REVIEWS.spend(address)
    record = _reviewable(replay)
    review, _new = Review.objects.get_or_create(digest=_digest(record), defaults={"record": record})
    nudge()
    return review


def _reviewable(replay: Replay) -> dict[str, Any]:
    if (record := replay.dealt) is None:
        raise Conflict(
            _("This hand cannot be reviewed, because the tiles that were left were not noted."), code="no_deal"
        )
    return record.to_json()


def _digest(record: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()


def waiting() -> QuerySet[Review]:
    return Review.objects.filter(done=False).order_by("pk")


def stale() -> QuerySet[Review]:
    return Review.objects.filter(asked_at__lt=timezone.now() - KEPT_FOR)


def review_next_play(review_id: int) -> None:
    """Judges one play at a time, so that a practice game's bot gets its turn in between, and a restart loses little."""
    if (review := waiting().filter(pk=review_id).first()) is None:
        return
    record = domino.Record.from_json(review.record)
    marks, judged = review.marks, len(record.plays)
    for place, play in enumerate(record.plays[review.judged :], review.judged):
        hand = domino.Hand.from_record(replace(record, plays=record.plays[:place]))
        if play != domino.PASS and len(hand.legal) > 1:
            if mark := for_pastimes.run(judge, hand.view(hand.turn), play):
                marks = sorted([*marks, mark], key=lambda mark: -mark["cost"])[:MOST_MARKS]
            judged = place + 1
            break
    progress = {"judged": judged, "marks": marks, "done": judged == len(record.plays)}
    Review.objects.filter(pk=review_id, judged=review.judged).update(**progress)


def judge(view: domino.View, play: str) -> dict[str, Any] | None:
    """Judges a play from its own seat's view alone, so that hindsight has no part in it."""
    estimates = {estimate.play: estimate for estimate in domino.estimate(view, Random(len(view.plays)))}
    # An opening may be written either way round.
    made, best = estimates.get(play) or estimates[play[::-1]], next(iter(estimates.values()))
    cost = best.rating - made.rating
    if cost * view.rules.pips_per_point < LEAST_COST:
        return None
    return {
        "play": len(view.plays) + 1,
        "seat": view.seat,
        "cost": round(cost, 1),
        "made": _as_data(made),
        "better": _as_data(best),
    }


def _as_data(estimate: domino.Estimate) -> dict[str, Any]:
    return {"play": estimate.play, "wins": round(estimate.wins, 2), "points": round(estimate.points, 1)}
