"""What each person earned in each event, and the order of their totals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from seasons.ranking.inputs import Performance, RankedEvent, Scale
from seasons.register.people import Person
from tournaments.names import name_key, sort_key


@dataclass(frozen=True, slots=True)
class Earning:
    """One person's part in one event."""

    event: RankedEvent
    # More than one for someone who changed teams during the event. The best placed comes first.
    performances: Sequence[Performance]
    for_place: int
    for_wins: int
    for_attendance: int
    points: Decimal
    # False if it is not among the person's best events.
    counts: bool = True

    @property
    def entrant(self) -> Performance:
        return self.performances[0]

    @property
    def games(self) -> int:
        return sum(each.games for each in self.performances)

    @property
    def games_won(self) -> int:
        return sum(each.games_won for each in self.performances)


@dataclass(frozen=True, slots=True)
class PersonTotal:
    rank: int
    person: Person
    points: Decimal
    earnings: Sequence[Earning]

    @property
    def id(self) -> int:
        """Names the person in an address. The id of any of their players finds them too."""
        return self.earnings[0].entrant.player_id

    @property
    def games(self) -> int:
        return sum(each.games for each in self.earnings)

    @property
    def games_won(self) -> int:
        return sum(each.games_won for each in self.earnings)

    def partners(self) -> Counter[int]:
        """Counts the games with each partner, by player id."""
        games: Counter[int] = Counter()
        for earning in self.earnings:
            for performance in earning.performances:
                games.update(performance.partners)
        return games


def rank_people(events: Sequence[RankedEvent], by_player: Mapping[int, Person], scale: Scale) -> list[PersonTotal]:
    people: dict[str, Person] = {}
    earned: defaultdict[str, list[Earning]] = defaultdict(list)
    for event in events:
        performances = defaultdict(list)
        for each in event.result.performances:
            if person := by_player.get(each.player_id):
                people[person.key] = person
                performances[person.key].append(each)
        for key, own in performances.items():
            earned[key].append(_earning(event, own, scale))
    earnings = {key: _with_best_counted(own, scale.best) for key, own in earned.items()}
    points = {key: sum((each.points for each in own if each.counts), Decimal(0)) for key, own in earnings.items()}
    order = sorted(people, key=lambda key: (-points[key], sort_key(people[key].name)))
    ranks = shared_ranks(points[key] for key in order)
    return [PersonTotal(rank, people[key], points[key], earnings[key]) for rank, key in zip(ranks, order, strict=True)]


def with_tag(totals: Sequence[PersonTotal], tag: str) -> list[PersonTotal]:
    """Ranks those who have the tag among themselves."""
    wanted = name_key(tag)
    tagged = [each for each in totals if wanted in map(name_key, each.person.tags)]
    ranks = shared_ranks(each.points for each in tagged)
    return [replace(each, rank=rank) for rank, each in zip(ranks, tagged, strict=True)]


def shared_ranks(falling_points: Iterable[Decimal]) -> Iterator[int]:
    """Equal points share a rank: 1, 2, 2, 4."""
    rank, last = 0, None
    for position, points in enumerate(falling_points, 1):
        if points != last:
            rank, last = position, points
        yield rank


def _earning(event: RankedEvent, performances: list[Performance], scale: Scale) -> Earning:
    performances.sort(key=lambda each: (each.place is None, each.place))
    for_place = scale.for_place(performances[0].place)
    for_wins = scale.win_points * sum(each.games_won for each in performances)
    points = (for_place + for_wins + scale.attendance_points) * event.weight
    return Earning(event, performances, for_place, for_wins, scale.attendance_points, points)


def _with_best_counted(earnings: list[Earning], best: int | None) -> list[Earning]:
    """Of two events that are worth the same, the earlier counts."""
    if best is None or len(earnings) <= best:
        return earnings
    kept = {each.event for each in sorted(earnings, key=lambda each: -each.points)[:best]}
    return [each if each.event in kept else replace(each, counts=False) for each in earnings]
