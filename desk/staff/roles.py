"""The doors for a tournament's directors and referees: invite, join, change, remove.

They work on a finished tournament too, so that it can be handed over.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict
from tournaments.access import adopt_if_unowned
from tournaments.accounts.credentials import create_account, digest_of, new_secret
from tournaments.actors import Actor, ActorKind
from tournaments.changes import action, changing, log
from tournaments.models import Invitation, Role, Tournament, User

INVITED = action("invitation.made", gettext_lazy("Invitation made"))
WITHDRAWN = action("invitation.withdrawn", gettext_lazy("Invitation withdrawn"))
JOINED = action("person.joined", gettext_lazy("Invitation accepted"))
CHANGED = action("person.changed", gettext_lazy("Role changed"))
REMOVED = action("person.removed", gettext_lazy("Person removed"))

INVITATION_LASTS = timedelta(days=7)


def open_invitations() -> QuerySet[Invitation]:
    unexpired = Invitation.objects.filter(created_at__gt=timezone.now() - INVITATION_LASTS)
    return unexpired.exclude(tournament=None).order_by("pk")


def invitation_at(key: str) -> Invitation | None:
    return open_invitations().filter(digest=digest_of(key)).select_related("tournament").first()


def expiry_of(invitation: Invitation) -> datetime:
    return invitation.created_at + INVITATION_LASTS


def invite(tournament_id: int, kind: str, by: Actor) -> tuple[Invitation, str]:
    """Also gives the link's key, which is stored nowhere."""
    with changing(tournament_id, even_if_finished=True) as tournament:
        adopt_if_unowned(tournament, by)
        key = new_secret()
        invitation = tournament.invitations.create(digest=digest_of(key), kind=kind)
        log(tournament, by, INVITED, after={"role": kind})
        return invitation, key


def withdraw_invitation(tournament_id: int, invitation_id: int, by: Actor) -> None:
    with changing(tournament_id, even_if_finished=True) as tournament:
        invitation = tournament.invitations.filter(pk=invitation_id).first()
        if invitation is None:
            raise Conflict(_("This link has already been used."), code="used")
        _withdraw(tournament, invitation, by)


def join(key: str, user: User) -> Role:
    """Gives a role in this one tournament. Someone who would gain nothing leaves the link for the next person."""
    with changing(_tournament_of(key), even_if_finished=True) as tournament:
        invitation = _still_open(key)
        role = tournament.roles.filter(user=user).first() or Role(tournament=tournament, user=user)
        if role.kind in (invitation.kind, Role.Kind.DIRECTOR):
            raise Conflict(_("You already have this role. The link is still good for someone else."), code="has_role")
        role.kind = invitation.kind
        role.save()
        invitation.delete()
        log(tournament, Actor(ActorKind(role.kind), user.pk), JOINED, after={"role": role.kind})
        return role


@transaction.atomic
def join_with_new_account(key: str, name: str, password: str) -> Role:
    return join(key, create_account(name, password))


def change_role(tournament_id: int, user_id: int, kind: str, by: Actor) -> Role:
    with changing(tournament_id, even_if_finished=True) as tournament:
        role = _role_of(tournament, user_id)
        if role.kind != kind:
            _step_down(tournament, role, by)
            log(tournament, by, CHANGED, before={"role": role.kind}, after={"user": user_id, "role": kind})
            role.kind = kind
            role.save(update_fields=["kind"])
        return role


def remove_person(tournament_id: int, user_id: int, by: Actor) -> None:
    """The account stays, and so does the person's name beside what they entered."""
    with changing(tournament_id, even_if_finished=True) as tournament:
        role = _role_of(tournament, user_id)
        _step_down(tournament, role, by)
        log(tournament, by, REMOVED, before={"user": user_id, "role": role.kind})
        role.delete()


def _step_down(tournament: Tournament, role: Role, by: Actor) -> None:
    if role.kind != Role.Kind.DIRECTOR:
        return
    if not tournament.roles.filter(kind=Role.Kind.DIRECTOR, user__is_active=True).exclude(pk=role.pk).exists():
        raise Conflict(_("A tournament needs a director. Invite another one first."), code="last_director")
    # A director who leaves could otherwise come back by a link of their own.
    for invitation in open_invitations().filter(tournament=tournament):
        _withdraw(tournament, invitation, by)


def _withdraw(tournament: Tournament, invitation: Invitation, by: Actor) -> None:
    log(tournament, by, WITHDRAWN, before={"role": invitation.kind})
    invitation.delete()


def _role_of(tournament: Tournament, user_id: int) -> Role:
    if role := tournament.roles.filter(user=user_id).first():
        return role
    raise Conflict(_("This person is no longer in the tournament."), code="deleted")


def _tournament_of(key: str) -> int:
    return _still_open(key).tournament_id or 0


def _still_open(key: str) -> Invitation:
    if invitation := invitation_at(key):
        return invitation
    raise Conflict(_("This invitation has been used, withdrawn or has expired."), code="used")
