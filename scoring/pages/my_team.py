"""A player's own pages: finding their team, and where it sits next."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.calendar.pending import Pending, pending_on
from scoring.champions import places_on
from scoring.finding import find, names_on
from scoring.lookups import team_or_404
from scoring.match_cards import card_on
from scoring.missing_points import figure_shown
from scoring.next_seats import neighbours_of, next_match, reserves_for, rests_now, seats_in
from scoring.pages import watching
from scoring.pages.rounds_and_games import drawn_card
from scoring.pages.watching import Context, drawn, scoreboard_page, show
from scoring.ranking import CRITERIA
from scoring.scoreboard import Scoreboard
from tournaments import limits
from tournaments.models import Match, Team
from tournaments.systems import system_of

# There may be thousands of these on the page, too many for a template.
NAME = '<li data-name="{}" data-team="{}" data-player="{}"{}><a href="{}"><b>{}</b> <small>{}</small></a></li>'


@scoreboard_page
def find_me(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    """Every name is on the page, hidden or not, so that a phone can search as one types."""
    sought = request.GET.get("q", "")[: limits.NAME_LENGTH].strip()

    def context() -> Context:
        found = {name.key for name in find(board, sought)}
        items = board.programme.memo(("name items", get_language()), partial(_name_items, board))
        names = "".join(shown if key in found else hidden for key, shown, hidden in items)
        return {"title": _("Find me"), "sought": sought, "found": found, "names": mark_safe(names)}

    return show(request, board, "scoring/find.html", context, topic=watching.programme(board), choice=sought)


def _name_items(board: Scoreboard) -> list[tuple[Hashable, str, str]]:
    """Writes each name shown and hidden, once, so that a search only has to choose between the two."""
    address = {team: reverse("team", args=[board.tournament.slug, team]) for team in board.teams}
    items: list[tuple[Hashable, str, str]] = []
    for each in names_on(board):
        about = each.plain, each.team.pk, each.player.pk if each.player else ""
        link = address[each.team.pk], each.name, each.team.name if each.player else each.team.club
        items.append((each.key, format_html(NAME, *about, "", *link), format_html(NAME, *about, " hidden", *link)))
    return items


@scoreboard_page
def team(request: HttpRequest, board: Scoreboard, team_id: int) -> HttpResponse:
    team = team_or_404(board, team_id)

    def context() -> Context:
        match = next_match(board, team_id)
        rests = rests_now(board, team_id) and board.current_round
        place = places_on(board).get(team_id)
        now = match, match and board.games.get(match.pk), rests, board.current_round, place
        others = [each for each in board.programme.matches_of_team.get(team_id, []) if each != match]
        ahead = board.walkovers_ahead
        results = [(each, board.games.get(each.pk), each.pk in ahead, _pending(board, each)) for each in others]
        standing = watching.standing_in_brief(board, team_id)
        return {
            "title": team.name,
            "team": team,
            "place": place,
            "seats": drawn(board, "scoring/seats.html", team_id, now, partial(_seats, board, team, match, rests)),
            "standing": drawn(board, "scoring/standing.html", team_id, standing, partial(_standing, board, team)),
            "card": match and drawn_card(board, match),
            "results": drawn(board, "scoring/results.html", team_id, results, partial(_results, board, team, others)),
            "lineup": ""
            if board.tournament.entrant.is_individual
            else drawn(board, "scoring/lineup.html", team_id, None, partial(_lineup, board, team)),
        }

    return show(request, board, "scoring/team.html", context, topic=watching.one_team(board, team_id))


def _seats(board: Scoreboard, team: Team, match: Match | None, rests: Any) -> Context:
    rounds, planned = board.programme.rounds, board.programme.planned_rounds
    place = places_on(board).get(team.pk)
    more_rounds = (not place or place.still_in) and (not rounds or len(rounds) < planned)
    context = {"team": team, "match": match, "rests": rests, "more_rounds": more_rounds}
    context["reserves"] = reserves_for(board, match, team.pk)
    if match:
        seats = seats_in(board, match, team.pk)
        context["partner"] = match.partner_of(team.pk)
        context |= {"seats": seats, "opponent": match.opponents_of(team.pk), "starts_at": match.when}
        context |= {"at_home": match.host == team, "has_calendar": board.programme.has_calendar}
    return context


def _standing(board: Scoreboard, team: Team) -> Context:
    near = neighbours_of(board, team.pk)
    if near is None or system_of(board.tournament).places_by_stage:
        return {}
    lead = CRITERIA[board.tournament.ranking[0]]
    rivals = [
        {"team": board.teams[row.team], "rank": row.rank, "value": figure_shown(row, lead.name)}
        for row in (near.above, near.below)
        if row and row.placed and near.row.placed
    ]
    shown = {"team": team, "near": near, "lead": lead, "value": figure_shown(near.row, lead.name), "rivals": rivals}
    return shown | {"before_playoff": board.programme.has_bracket}


def _results(board: Scoreboard, team: Team, matches: list[Match]) -> Context:
    lines = []
    for match in matches:
        card, own = card_on(board, match), match.side_of(team.pk)
        tally = (card.outcome.home, card.outcome.away)[own]
        score = card.score[own], card.score[1 - own]
        others = {"opponent": match.opponents_of(team.pk), "partner": match.partner_of(team.pk)}
        fixture = {"at_home": not own, "pending": _pending(board, match)}
        lines.append({"card": card, "tally": tally, "score": score, **others, **fixture})
    adjustments = [each for each in board.programme.adjustments.values() if each.team_id == team.pk]
    shown = {"lines": lines, "adjustments": adjustments, "walkovers_ahead": board.walkovers_ahead}
    return shown | {"has_calendar": board.programme.has_calendar}


def _pending(board: Scoreboard, match: Match) -> Pending | None:
    return pending_on(board).get(match.pk) if board.programme.has_calendar else None


def _lineup(board: Scoreboard, team: Team) -> Context:
    lineup, seats = board.programme.lineups.get(team.pk, []), board.tournament.entrant.size
    return {"pairs": [lineup[seat : seat + 2] for seat in range(0, seats, 2)], "reserves": lineup[seats:]}
