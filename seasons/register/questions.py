"""What the register is unsure of, and asks a director."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, islice, product

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from seasons.models import Decision, Season, Tie
from seasons.register.likeness import alike_pairs, look_alike, plain
from seasons.register.matching import share_an_event
from seasons.register.people import Person, Register
from tournaments.names import licence_key

# A hundred namesakes would make thousands of pairs. Answering these brings up the next.
MOST_ASKED = 500


class Doubt(TextChoices):
    NAMESAKES = "namesakes", _("The same name. They count as two people.")
    NEAR = "near", _("Similar names. They count as two people.")
    SHARED_LICENCE = "shared_licence", _("The same licence. They count as two people.")
    TWO_LICENCES = "two_licences", _("The same name with two licences. If one is mistyped, correct it in its event.")
    TWO_TEAMS = "two_teams", _("Twice in one event, as after a transfer. They count as one person.")
    TWO_NAMES = "two_names", _("One licence with different names. They count as one person.")


@dataclass(frozen=True)
class Question:
    doubt: Doubt
    person: Person
    # None where the question is whether `person` is really one.
    other: Person | None = None

    @property
    def people(self) -> list[Person]:
        return [self.person, self.other] if self.other else [self.person]

    @property
    def may_join(self) -> bool:
        return self.other is not None and not have_two_licences(self.person, self.other)


def open_questions(season: Season, register: Register) -> list[Question]:
    people = [person for person in register.people if not person.erased]
    asked = chain(_about_one(people, checked_players(season)), _about_two(people, pairs_apart(season, register)))
    return list(islice(asked, MOST_ASKED))


def have_two_licences(person: Person, other: Person) -> bool:
    return bool(person.licence and other.licence) and licence_key(person.licence) != licence_key(other.licence)


def pairs_apart(season: Season, register: Register) -> set[frozenset[str]]:
    """Gives the keys of each two whom a director has called two people."""
    decided = season.decisions.filter(kind__in=(Decision.Kind.PARTED, Decision.Kind.APART))
    return {
        frozenset(register.by_member[number].key for number in numbers)
        for numbers in decided.values_list("member__number", "other__number")
        if all(number in register.by_member for number in numbers)
    }


def checked_players(season: Season) -> set[int]:
    """Gives the players of whom a director has said that they are one with the rest of their person."""
    kinds = Decision.Kind.JOINED, Decision.Kind.CONFIRMED
    return set(Tie.objects.filter(decision__season=season, decision__kind__in=kinds).values_list("player", flat=True))


def _about_one(people: list[Person], checked: set[int]) -> Iterator[Question]:
    for person in people:
        times = Counter(each.tournament_id for each in person.appearances)
        new = [each for each in person.appearances if each.player_id not in checked and not each.erased]
        accepted = [person.name, *(each.name for each in person.appearances if each.player_id in checked)]
        if any(times[each.tournament_id] > 1 for each in new):
            yield Question(Doubt.TWO_TEAMS, person)
        elif any(each.licence and not any(look_alike(each.name, name) for name in accepted) for each in new):
            yield Question(Doubt.TWO_NAMES, person)


def _about_two(people: list[Person], apart: set[frozenset[str]]) -> Iterator[Question]:
    seen = set(apart)
    for doubt, *pair in _pairs(people):
        if len(keys := frozenset(each.key for each in pair)) == 2 and keys not in seen:
            seen.add(keys)
            # The spelling that more events have is the likelier one to keep.
            yield Question(doubt, *sorted(pair, key=lambda each: -len(each.appearances)))


def _pairs(people: list[Person]) -> Iterator[tuple[Doubt, Person, Person]]:
    bearers, holders = defaultdict(list), defaultdict(list)
    for person in people:
        for name in dict.fromkeys(map(plain, person.names)):
            bearers[name].append(person)
        if person.licence:
            holders[licence_key(person.licence)].append(person)
    for one, other in chain.from_iterable(combinations(each, 2) for each in holders.values()):
        yield Doubt.SHARED_LICENCE, one, other
    for one, other in chain.from_iterable(combinations(each, 2) for each in bearers.values()):
        if not have_two_licences(one, other):
            yield Doubt.NAMESAKES, one, other
        elif not share_an_event(one.appearances, other.appearances):
            yield Doubt.TWO_LICENCES, one, other
    for one, other in chain.from_iterable(product(bearers[a], bearers[b]) for a, b in alike_pairs(bearers)):
        if not have_two_licences(one, other) and not share_an_event(one.appearances, other.appearances):
            yield Doubt.NEAR, one, other
