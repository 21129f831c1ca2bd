"""Who answers for the installation itself, and not only for a tournament in it."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.utils.translation import gettext as _

from common.refusals import Conflict
from tournaments.access import Visitor
from tournaments.models import User
from tournaments.names import sort_key


def owner() -> User | None:
    """Returns the director who set up the installation, or until then the first who was given a token."""
    directors = User.objects.filter(is_director=True, is_active=True).order_by("pk")
    with_password = directors.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    return directors.filter(stays_keeper=True).first() or with_password.first() or directors.first()


def is_owner(user: Visitor) -> bool:
    return user.is_authenticated and user == owner()


def all_accounts() -> list[User]:
    return sorted(User.objects.all(), key=lambda user: sort_key(user.username))


@transaction.atomic
def let_make_tournaments(user: User, may: bool, by_owner: User) -> None:
    if user == by_owner and not may:
        raise Conflict(_("You cannot take this right from yourself."), code="keeper")
    User.objects.filter(pk=by_owner.pk).update(stays_keeper=True)
    user.is_director = may
    user.save(update_fields=["is_director"])
