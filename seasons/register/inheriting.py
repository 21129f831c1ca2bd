"""Starts a season's register from an earlier one's. The two share nothing afterwards."""

from seasons.models import Decision, Member, Season
from seasons.register.gathering import register_of
from seasons.register.people import Person
from seasons.register.questions import pairs_apart


def inherit_register(season: Season, earlier: Season) -> int:
    """Returns how many people it took. Their other spellings come too, and so does who is not who."""
    register = register_of(earlier)
    people = [person for person in register.people if not person.erased]
    members = {
        person.key: Member(season=season, number=number, inherited=_inheritance(person))
        for number, person in enumerate(people, 1)
    }
    Member.objects.bulk_create(members.values())
    Decision.objects.bulk_create(
        Decision(season=season, kind=Decision.Kind.APART, member=members[one], other=members[other])
        for one, other in sorted(sorted(pair) for pair in pairs_apart(earlier, register) if len(pair) == 2)
        if one in members and other in members
    )
    return len(people)


def _inheritance(person: Person) -> dict[str, object]:
    names = list(dict.fromkeys([person.name, *person.names]))
    return {"names": names, "licence": person.licence, "club": person.club, "tags": list(person.tags)}
