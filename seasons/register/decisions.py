"""The doors by which a director says who is who: join, part, confirm, and undo any of these."""

from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from seasons.locking import changing_season, log_season, season_action
from seasons.models import Decision, Member, Season, Tie
from seasons.register.gathering import register_of
from seasons.register.members import member_of, new_member, person_in, tie_of, tie_players
from seasons.register.people import Person
from seasons.register.questions import checked_players, have_two_licences, pairs_apart
from tournaments.actors import Actor

Kind = Decision.Kind
DECIDED = {kind: season_action(f"member.{kind}", kind.label) for kind in Kind}
UNDONE = season_action("decision.undone", gettext_lazy("Decision undone"))


def join_people(season_id: int, key: str, other_key: str, by: Actor) -> Decision:
    """The first keeps their name."""
    with changing_season(season_id) as season:
        person, other = _two_undecided(season, key, other_key)
        if have_two_licences(person, other):
            message = _("Two different licences are two people. If one is mistyped, correct it first.")
            raise Conflict(message, code="two_licences")
        if person.erased or other.erased:
            raise Conflict(_("This person's details have been erased."), code="erased")
        return _decide(season, Kind.JOINED, by, person, other)


def keep_apart(season_id: int, key: str, other_key: str, by: Actor) -> Decision:
    with changing_season(season_id) as season:
        return _decide(season, Kind.APART, by, *_two_undecided(season, key, other_key))


def confirm_person(season_id: int, key: str, by: Actor) -> Decision:
    """Says that all the players whom the register takes for this person are one."""
    with changing_season(season_id) as season:
        person = person_in(register_of(season), key, "member")
        if {each.player_id for each in person.appearances} <= checked_players(season):
            raise Conflict(_("These are one person already."), code="one_person")
        return _decide(season, Kind.CONFIRMED, by, person)


def part_person(season_id: int, key: str, player_ids: Collection[int], by: Actor) -> Decision:
    """Makes another person of some of this one's players."""
    with changing_season(season_id) as season:
        person = person_in(register_of(season), key, "member")
        leaving = [each for each in person.appearances if each.player_id in player_ids]
        if len(leaving) != len(set(player_ids)):
            raise Conflict(_("One of these players is no longer this person."), code="changed_meanwhile")
        is_inherited = season.members.filter(number__in=person.members).exclude(inherited={}).exists()
        if not leaving or (len(leaving) == len(person.appearances) and not is_inherited):
            raise Refusal(_("Tick the events in which it was someone else, and leave at least one."), field="players")
        member, other = member_of(season, person), new_member(season)
        decision = _logged(season, Kind.PARTED, by, member, other)
        tie_players(person, member, decision)
        Tie.objects.bulk_create(tie_of(each, other.pk, decision) for each in leaving)
        return decision


def undo_decision(season_id: int, decision_id: int, by: Actor) -> None:
    with changing_season(season_id) as season:
        decision = season.decisions.filter(pk=decision_id).select_related("member", "other").first()
        if decision is None:
            raise Conflict(_("This has been undone already."), code="deleted")
        members = list(filter(None, [decision.member, decision.other]))
        if season.decisions.filter(Q(member__in=members) | Q(other__in=members), pk__gt=decision.pk).exists():
            raise Conflict(_("A later decision is about the same person. Undo that one first."), code="later_decision")
        log_season(season, by, UNDONE, before={"kind": decision.kind}, after=_about(*members))
        decision.delete()
        if decision.kind == Kind.PARTED and decision.other:
            # Editing or erasing the second person has tied their players once more.
            decision.other.ties.update(member=decision.member)
            season.members.filter(pk=decision.other.pk).update(typed={})


def _two_undecided(season: Season, key: str, other_key: str) -> tuple[Person, Person]:
    register = register_of(season)
    person, other = person_in(register, key, "member"), person_in(register, other_key, "other")
    if person == other:
        raise Conflict(_("These are one person already."), code="one_person")
    if frozenset((person.key, other.key)) in pairs_apart(season, register):
        raise Conflict(_("A director has said that these are two people. That can be undone."), code="two_people")
    return person, other


def _decide(season: Season, kind: Decision.Kind, by: Actor, *people: Person) -> Decision:
    members = [member_of(season, person) for person in people]
    decision = _logged(season, kind, by, *members)
    for person, member in zip(people, members, strict=True):
        tie_players(person, member, decision)
    return decision


def _logged(season: Season, kind: Decision.Kind, by: Actor, member: Member, other: Member | None = None) -> Decision:
    log_season(season, by, DECIDED[kind], after=_about(member, other))
    return season.decisions.create(kind=kind, member=member, other=other)


def _about(*members: Member | None) -> dict[str, list[int]]:
    return {"members": [member.number for member in members if member]}
