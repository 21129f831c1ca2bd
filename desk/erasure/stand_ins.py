"""The name that takes the place of an erased player's."""

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _


def stand_in_for(team_number: int, player_number: int) -> str:
    return _("Player %(team)s.%(number)s") % {"team": team_number, "number": player_number}


def is_stand_in(name: str, team_number: int, player_number: int) -> bool:
    """A mirror is sent no log, so this name is all that tells it of an erasure."""
    if f"{team_number}.{player_number}" not in name:
        return False
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            if name == stand_in_for(team_number, player_number):
                return True
    return False
