"""How a table shows the figures that lack the matches given in games alone."""

from typing import Any

from django.utils.translation import ngettext

from scoring.ranking import CRITERIA, Results, match_outcome

UNKNOWN = "–"
LACKS_SOME = "*"


def lacks_matches(row: Any, name: str) -> bool:
    """`row` is a team's, or a row of any other table, which has no such matches."""
    return bool(getattr(row, "matches_without_points", 0)) and name in CRITERIA and CRITERIA[name].of_points


def is_unknown(row: Any, name: str) -> bool:
    return lacks_matches(row, name) and not (row.values["points"] or row.values["points_against"] or row.values[name])


def figure_shown(row: Any, name: str, value: int | None = None) -> str:
    """Gives a dash where nobody gave any points, and marks a figure that has only some of the team's matches."""
    value = row.values[name] if value is None else value
    return UNKNOWN if is_unknown(row, name) else f"{value}{LACKS_SOME * lacks_matches(row, name)}"


def note_on_missing_points(results: Results, after_round: int | None = None) -> list[str]:
    annulled = results.annulled_matches
    count = sum(
        match_outcome(match, results.settings).without_points
        for match in results.matches
        if match.result and match.id not in annulled and (after_round is None or match.round <= after_round)
    )
    note = ngettext(
        "%(count)s match was given in games alone. Figures of points (*, or – if there are none) and the "
        "standings of pairs and players lack it.",
        "%(count)s matches were given in games alone. Figures of points (*, or – if there are none) and the "
        "standings of pairs and players lack them.",
        count,
    )
    return [note % {"count": count}] if count else []
