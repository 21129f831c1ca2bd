"""Who answers for the installation itself, and not only for a tournament in it."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX

from tournaments.access import Visitor
from tournaments.models import User


def keeper() -> User | None:
    """The director who set it up. Until somebody has, the first who was given a token on its command line."""
    directors = User.objects.filter(is_director=True, is_active=True).order_by("pk")
    return directors.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).first() or directors.first()


def is_keeper(user: Visitor) -> bool:
    return user.is_authenticated and user == keeper()
