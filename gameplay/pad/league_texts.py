"""What the pad says otherwise in a league. One page serves every table, so it carries these beside the usual texts."""

from django.utils import translation
from django.utils.translation import gettext_lazy as _

from gameplay.pad.texts import TEXTS
from tournaments.league_words import league_language

# A match at its own venue has no table 10. Its games are numbered, and a table is known by its home pair.
WITHOUT_A_HALL = {
    "game": _("Round %(round)s · game %(number)s"),
    "go_to": _("Go to pair %(home_pair)s's table"),
    "round_table": _("Next in round %(round)s"),
}


def league_texts() -> dict[str, str]:
    with translation.override(league_language()):
        worded = {name: str(text) for name, text in (TEXTS | WITHOUT_A_HALL).items()}
    return {name: text for name, text in worded.items() if text != str(TEXTS[name])}
