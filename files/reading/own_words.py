"""The titles and headings of the workbook that Capicúa writes, so that it reads them back in any of its languages."""

from collections.abc import Collection
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.league_words import DIALECTS

TITLES = {
    "standings": _("Standings"),
    "clubs": _("Clubs"),
    "crosstable": _("Crosstable"),
    "teams": _("Teams"),
    "calendar": _("Calendar"),
    "seating": _("Seating"),
    "games": _("Games"),
    "hands": _("Hands"),
    "pairs": _("Pairs"),
    "players": _("Players"),
}
# A translation must be a word that `sheet_cells` reads.
CELL_WORDS = {
    "domino": pgettext_lazy("workbook cell", "domino"),
    "block": pgettext_lazy("workbook cell", "block"),
    "home": pgettext_lazy("workbook cell", "home"),
    "away": pgettext_lazy("workbook cell", "away"),
    "both": pgettext_lazy("workbook cell", "both"),
    "yes": pgettext_lazy("workbook cell", "yes"),
}
WORDED_COLUMNS = ("end", "winner", "absent", "time_up", "deciding", "penalty_against")
SHEET_HEADINGS = {
    "round": _("Round"),
    "rotation": _("Rotation"),
    "table": _("Table"),
    "home_team": _("Home team"),
    "home_pair": _("Home pair"),
    "away_team": _("Away team"),
    "away_pair": _("Away pair"),
    "hand": _("Hand"),
    "end": _("End"),
    "winner": _("Winner"),
    "home_pips": _("Home pips"),
    "away_pips": _("Away pips"),
    "pips_0": _("Pips of seat 0"),
    "pips_1": _("Pips of seat 1"),
    "pips_2": _("Pips of seat 2"),
    "pips_3": _("Pips of seat 3"),
    "points": pgettext_lazy("the points that a hand's pips make", "Points"),
    "last": _("Last tile"),
    "opener": _("Opener"),
    "bonuses": _("Bonuses"),
    "home_points": _("Home points"),
    "away_points": _("Away points"),
    "home_games": _("Home games"),
    "away_games": _("Away games"),
    "time_up": _("Time up"),
    "absent": _("Absent"),
    "penalty_against": _("Penalty against"),
    "penalty_points": _("Penalty points"),
    "penalty_card": _("Penalty card"),
    "penalty_reason": _("Penalty reason"),
    "deciding": _("Deciding game"),
    "round_target": _("Round’s target"),
    "record": _("Record"),
    "home_player": _("Home player"),
    "home_partner": _("Home partner"),
    "away_player": _("Away player"),
    "away_partner": _("Away partner"),
}


@cache
def own_headings() -> dict[str, str]:
    """From each heading, in lower case and with a straight apostrophe, to its column."""
    names: dict[str, str] = {}
    for language in [*(dialect.code for dialect in DIALECTS), *dict(settings.LANGUAGES)]:
        with translation.override(language):
            names |= {str(label).casefold().replace("’", "'"): name for name, label in SHEET_HEADINGS.items()}
    return names


@cache
def own_cell_words() -> set[str]:
    """Returns, in lower case, the words of cells and the roster's first headings in every language."""
    found = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found |= {str(word).casefold() for word in (*CELL_WORDS.values(), _("Team"), _("Player"))}
    return found


def own_sheets(titles: Collection[str], wanted: Collection[str]) -> list[str]:
    """The titles of the wanted sheets, if these are the sheets of an exported workbook."""
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            if all(str(TITLES[name]) in titles for name in ("standings", "crosstable", *wanted)):
                return [str(TITLES[name]) for name in wanted]
            # An individual event has no crosstable, and its roster is that of the players.
            if all(str(TITLES[name]) in titles for name in ("standings", "players", "seating", "games", "hands")):
                return [str(TITLES["players" if name == "teams" else name]) for name in wanted]
    return []
