"""Lists the season's matches with their dates and venues, in the tournament's time zone."""

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from files.reading.own_words import SHEET_HEADINGS, TITLES
from files.writing.listing import Cell, Listing
from scoring.calendar.fixtures import Fixture, season_on
from scoring.scoreboard import scoreboard_of
from tournaments.models import Tournament


def calendar(tournament: Tournament) -> Listing:
    columns: dict[str, StrOrPromise] = {
        "round": SHEET_HEADINGS["round"],
        "date": _("Date"),
        "time": _("Time of day"),
        "home_team": SHEET_HEADINGS["home_team"],
        "away_team": SHEET_HEADINGS["away_team"],
        "venue": _("Venue"),
        "home_games": SHEET_HEADINGS["home_games"],
        "away_games": SHEET_HEADINGS["away_games"],
        "home_total": _("Home total"),
        "away_total": _("Away total"),
        "remark": _("Remark"),
    }
    rows = [_row(tournament, fixture) for day in season_on(scoreboard_of(tournament)) for fixture in day.fixtures]
    optional = "venue", "home_total", "away_total", "remark"
    return Listing(TITLES["calendar"], columns, rows, optional, ("round",), {"away_team": _("Bye")})


def _row(tournament: Tournament, fixture: Fixture) -> dict[str, Cell]:
    match = fixture.match
    row: dict[str, Cell] = {"round": match.round.number, "home_team": str(match.home_side)}
    if match.is_bye:
        return row
    if when := match.when:
        local = when.astimezone(tournament.zone)
        row |= {"date": local.date().isoformat(), "time": local.time().isoformat("minutes")}
    if score := fixture.score:
        row |= zip(("home_games", "away_games"), fixture.card.outcome.games_won, strict=True)
        if not fixture.card.by_games:
            row |= {"home_total": score[0], "away_total": score[1]}
    return row | {"away_team": str(match.away_side), "venue": match.where, "remark": fixture.remark}
