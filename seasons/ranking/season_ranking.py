"""A season's ranking at one moment. It is shared between threads, so it is for reading only."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from common.memo import Memo
from seasons.ranking.club_totals import ClubTotal, rank_clubs
from seasons.ranking.inputs import RankedEvent, Scale
from seasons.ranking.person_totals import PersonTotal, rank_people, with_tag
from seasons.ranking.through_the_year import Step, Year
from seasons.register.people import Person
from tournaments.names import name_key, sort_key

TABLES_KEPT = 40
USUAL_PARTNERS = 5


class Partner(NamedTuple):
    total: PersonTotal
    games: int


class Ranking:
    def __init__(self, events: Sequence[RankedEvent], by_player: Mapping[int, Person], scale: Scale) -> None:
        self.events, self.scale = events, scale
        self.counted = [event for event in events if event.result.has_places]
        self._everyone = rank_people(self.counted, by_player, scale)
        self._tables = Memo(TABLES_KEPT)

    def people(self, tag: str = "") -> list[PersonTotal]:
        return self._tables(("people", tag), lambda: with_tag(self._everyone, tag)) if tag else self._everyone

    def clubs(self, tag: str = "") -> list[ClubTotal]:
        return self._tables(("clubs", tag), lambda: rank_clubs(self.counted, self.people(tag)))

    @cached_property
    def by_player(self) -> Mapping[int, PersonTotal]:
        return {each.player_id: total for total in self._everyone for each in total.person.appearances}

    @cached_property
    def tags(self) -> Mapping[str, str]:
        """Gives one spelling of each tag, by its key."""
        spellings = sorted({tag for total in self._everyone for tag in total.person.tags})
        tags = {name_key(tag): tag for tag in reversed(spellings)}
        return dict(sorted(tags.items(), key=lambda each: sort_key(each[1])))

    @property
    def lacking_sheets(self) -> list[RankedEvent]:
        return [event for event in self.counted if event.result.matches_without_sheets]

    def steps_of(self, total: PersonTotal) -> list[Step]:
        return self._year.steps_of(total)

    def usual_partners(self, total: PersonTotal) -> list[Partner]:
        """Lists those with whom the person played most, each with their games together."""
        games: Counter[int] = Counter()
        for player, together in total.partners().items():
            if partner := self.by_player.get(player):
                games[partner.id] += together
        return [Partner(self.by_player[player], together) for player, together in games.most_common(USUAL_PARTNERS)]

    @cached_property
    def _year(self) -> Year:
        return Year(self.counted, self._everyone, self.scale.best)
