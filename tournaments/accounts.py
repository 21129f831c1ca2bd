"""The ways in: API tokens, and the set-up link that makes the first director."""

import hashlib
import secrets

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.models import ApiToken, Invitation, User
from tournaments.names import clean_name
from tournaments.refusals import Conflict, Refusal


def new_secret() -> str:
    return secrets.token_hex(20)


def digest_of(secret: str) -> str:
    # A fast hash is enough: the secret is random, so there is no list of likely ones to try.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def director_named(name: str) -> User:
    """The user of this name, made a director. A new one has no password, and so cannot sign in yet."""
    name = User.normalize_username(clean_name(name, field="username"))
    user = User.objects.filter(username__iexact=name).first()
    if user is None:
        user = User(username=name)
        user.set_unusable_password()
    user.is_director = True
    try:
        user.full_clean()
    except ValidationError as error:
        raise Refusal(" ".join(error.messages), field="username") from error
    user.save()
    return user


@transaction.atomic
def issue_token(name: str) -> str:
    token = new_secret()
    ApiToken.objects.create(user=director_named(name), digest=digest_of(token))
    return token


def owner_of_token(token: str) -> User | None:
    return User.objects.filter(api_tokens__digest=digest_of(token), is_active=True).first()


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
    director.set_password(password)
    director.save()
    return director
