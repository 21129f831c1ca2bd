"""A club's total is what people earned while they played for it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from seasons.ranking.inputs import RankedEvent
from seasons.ranking.person_totals import PersonTotal, shared_ranks
from tournaments.names import sort_key, without_accents


class Share(NamedTuple):
    total: PersonTotal
    points: Decimal


class ClubEvent(NamedTuple):
    event: RankedEvent
    points: Decimal
    shares: Sequence[Share]


@dataclass(frozen=True, slots=True)
class ClubTotal:
    rank: int
    name: str
    points: Decimal
    events: Sequence[ClubEvent]

    @property
    def people(self) -> int:
        return len({share.total.id for each in self.events for share in each.shares})


def rank_clubs(events: Sequence[RankedEvent], totals: Sequence[PersonTotal]) -> list[ClubTotal]:
    """Spellings that differ only in case or accents are one club."""
    shares: defaultdict[RankedEvent, list[tuple[str, Share]]] = defaultdict(list)
    for total in totals:
        for earning in total.earnings:
            if earning.counts and (club := earning.entrant.club or total.person.club):
                shares[earning.event].append((club, Share(total, earning.points)))
    keys = {club: without_accents(club) for club in {club for own in shares.values() for club, _share in own}}
    names: dict[str, str] = {}
    by_club: defaultdict[str, list[ClubEvent]] = defaultdict(list)
    for event in events:
        of_event = defaultdict(list)
        for club, share in sorted(shares[event], key=lambda each: -each[1].points):
            names.setdefault(keys[club], club)
            of_event[keys[club]].append(share)
        for key, own in of_event.items():
            by_club[key].append(ClubEvent(event, sum((share.points for share in own), Decimal(0)), own))
    points = {key: sum((each.points for each in own), Decimal(0)) for key, own in by_club.items()}
    order = sorted(points, key=lambda key: (-points[key], sort_key(names[key])))
    ranks = shared_ranks(points[key] for key in order)
    return [ClubTotal(rank, names[key], points[key], by_club[key]) for rank, key in zip(ranks, order, strict=True)]
