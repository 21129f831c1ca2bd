"""The ways in: accounts, passwords, API tokens, and the set-up link that makes the first director."""

import hashlib
import secrets

from axes.models import AccessAttempt
from axes.utils import reset as lift_lockout
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.prepared import prepared
from common.rate_limits import RateLimit
from common.refusals import Conflict, Refusal
from tournaments.models import ApiToken, Invitation, User
from tournaments.names import clean_name, clean_text, name_key

TOO_MANY_PASSWORDS = gettext_lazy("Too many wrong passwords. Try again in five minutes.")
# Whoever finds a signed-in laptop, or a token, must not be able to guess the password with it.
WRONG_OLD_PASSWORDS = RateLimit("old-passwords", 8, 300, TOO_MANY_PASSWORDS)
# django-axes counts for each name at an address. This is for a program that goes from name to name.
PASSWORD_FLOOD = RateLimit("password-flood", 200, 300, TOO_MANY_PASSWORDS)


def new_secret() -> str:
    return secrets.token_hex(20)


def digest_of(secret: str) -> str:
    # A fast hash is enough: the secret is random, so there is no list of likely ones to try.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def user_named(name: str) -> User | None:
    """Finds a user, whatever the letter case. Names are compared here because SQLite folds only ASCII letters."""
    wanted = name_key(name)
    same = [pk for pk, username in User.objects.values_list("pk", "username") if name_key(username) == wanted]
    return User.objects.filter(pk__in=same).first()


def director_named(name: str) -> User:
    """Returns the user of this name, made a director. A new one has no password, and so cannot sign in yet."""
    user = user_named(name) or _new_user(name)
    user.is_director = True
    _save(user)
    return user


def create_account(name: str, password: str) -> User:
    """Makes an account for someone who is invited. It has no right of its own, not even to make tournaments."""
    if user_named(name):
        raise _name_taken()
    user = _new_user(name)
    _set_password(user, password)
    return user


@transaction.atomic
def set_password(user: User, password: str) -> None:
    """Sets the password, which signs the user out everywhere and lifts a lock-out."""
    _set_password(user, password)
    tried = set(AccessAttempt.objects.values_list("username", flat=True))
    for name in tried:
        if name and name_key(name) == name_key(user.username):
            lift_lockout(username=name)


def change_password(user: User, old: str, new: str) -> None:
    if WRONG_OLD_PASSWORDS.is_exceeded(user.pk):
        raise WRONG_OLD_PASSWORDS.refusal()
    if not user.check_password(old):
        WRONG_OLD_PASSWORDS.count(user.pk)
        raise Refusal(_("This is not your password."), code="wrong_password", field="old_password")
    set_password(user, new)


def new_token(user: User, label: str = "") -> tuple[ApiToken, str]:
    """Returns the new row and the token itself, which is stored nowhere."""
    token, label = new_secret(), clean_text(label, field="label")
    return ApiToken.objects.create(user=user, label=label, digest=digest_of(token)), token


@transaction.atomic
def issue_token(name: str, label: str = "") -> str:
    return new_token(director_named(name), label)[1]


def revoke_token(user: User, token_id: int) -> bool:
    """Revokes a token. Returns False if the user has no such token."""
    return bool(user.api_tokens.filter(pk=token_id).delete()[0])


def user_of_token(token: str) -> User | None:
    return next(iter(_users_with_token(digest_of(token))), None)


@prepared
def _users_with_token(digest: str) -> QuerySet[User]:
    return User.objects.filter(api_tokens__digest=digest, is_active=True)


def needs_setup() -> bool:
    return not User.objects.filter(is_director=True).exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


@transaction.atomic
def new_setup_key() -> str:
    key = new_secret()
    Invitation.objects.filter(tournament=None).delete()
    Invitation.objects.create(digest=digest_of(key))
    return key


def is_setup_key(key: str) -> bool:
    return needs_setup() and Invitation.objects.filter(tournament=None, digest=digest_of(key)).exists()


@transaction.atomic
def create_first_director(key: str, name: str, password: str) -> User:
    # Deleting is the check: of two requests with one link, only one finds it.
    used, _kinds = Invitation.objects.filter(tournament=None, digest=digest_of(key)).delete()
    if not used:
        raise Conflict(_("This link has already been used."))
    director = director_named(name)
    _set_password(director, password)
    return director


def _new_user(name: str) -> User:
    user = User(username=User.normalize_username(clean_name(name, field="username")))
    user.set_unusable_password()
    return user


def _set_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), field="password") from error
    if user.is_director and needs_setup():
        # The first director who can sign in has set it up, by the link or on the command line.
        User.objects.update(stays_keeper=False)
        user.stays_keeper = True
    user.set_password(password)
    _save(user)


def _save(user: User) -> None:
    try:
        user.full_clean()
        with transaction.atomic():
            user.save()
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), field="username") from error
    except IntegrityError as error:
        raise _name_taken() from error


def _name_taken() -> Refusal:
    message = _("Someone already has this name. If it is you, sign in; if not, add a surname.")
    return Refusal(message, code="name_taken", field="username")
