"""The standings of teams, of pairs, of players and of clubs."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scoring.calendar.fixtures import pending_fixtures
from scoring.champions import bracket_places_on, champions_on, podiums_on
from scoring.club_table import ClubStanding, clubs_on, how_clubs_are_summed
from scoring.columns import Column, club_columns, pair_columns, team_columns
from scoring.fixed_partners import fixed_partners_or_404
from scoring.format import notes_on_totals, notes_on_whole_matches
from scoring.pages import watching
from scoring.pages.choices import Choice, tags_on
from scoring.pages.rounds_and_games import drawn_card
from scoring.pages.sorting import StandingsTable
from scoring.pages.watching import Context, drawn, scoreboard_page, show
from scoring.pairs import PairStanding, pairs_on, players_on
from scoring.ranking import CRITERIA, club_ranking, pair_ranking
from scoring.scoreboard import Scoreboard
from scoring.single_match import match_score_on
from scoring.standings import Standing, ranked_rounds, tables_on
from tournaments.systems import system_of

NO_PLACE = "–"


@scoreboard_page
def teams(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    if board.tournament.is_single_match:
        return _single_match(request, board)
    choice = Choice.of(request, board)
    if system_of(board.tournament).places_by_stage:
        return _places(request, board, choice)

    def context() -> Context:
        tournament = board.tournament
        tables = tables_on(board, after_round=choice.after_round, tag=choice.tag)
        columns = team_columns(tournament, {each.row.parted_by for table in tables.values() for each in table})
        return _teams_context(board, choice, tournament.ranking) | {
            "tables": [(group, _team_table(board, choice, columns, table)) for group, table in tables.items() if table],
            "has_record": tournament.is_league or tournament.ranks_by_match_points,
            "places": [] if choice.after_round else bracket_places_on(board, choice.tag),
            "notes": notes_on_totals(board, choice.after_round, columns),
            "pending": board.programme.has_calendar and not choice.after_round and pending_fixtures(board),
        }

    return show(request, board, "scoring/standings.html", context, topic=watching.any_change(board), choice=choice)


@scoreboard_page
def pairs(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    fixed_partners_or_404(board.tournament)
    return _pairs_or_players(request, board, pairs_on, "pairs", _("Pairs"))


@scoreboard_page
def players(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    if board.tournament.entrant.is_individual:
        return redirect("standings", board.tournament.slug)
    return _pairs_or_players(request, board, players_on, "players", _("Players"))


@scoreboard_page
def clubs(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    choice = Choice.of(request, board)

    def context() -> Context:
        tournament = board.tournament
        columns = club_columns(tournament)
        standings = clubs_on(board, after_round=choice.after_round, tag=choice.tag)
        draw = partial(_club_row, board, columns)
        table = StandingsTable(standings, columns, choice, lambda each: each.row.club, draw)
        return _table_context(board, choice, club_ranking(tournament.ranking), with_players=False) | {
            "title": _("Clubs"),
            "to_share": choice.to_share("clubs"),
            "table": table if standings else None,
            "how_summed": how_clubs_are_summed(tournament),
        }

    return show(request, board, "scoring/clubs.html", context, topic=watching.official_results(board), choice=choice)


def _single_match(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    def context() -> Context:
        score = match_score_on(board)
        return {"title": _("Scoreboard"), "score": score, "card": score and drawn_card(board, score.card.match)}

    return show(request, board, "scoring/single_match.html", context, topic=watching.any_change(board))


def _places(request: HttpRequest, board: Scoreboard, choice: Choice) -> HttpResponse:
    def context() -> Context:
        return _teams_context(board, choice, []) | {"places": bracket_places_on(board, choice.tag)}

    return show(request, board, "scoring/places.html", context, topic=watching.official_results(board), choice=choice)


def _teams_context(board: Scoreboard, choice: Choice, ranking: list[str]) -> Context:
    whole = not (choice.after_round or choice.tag)
    return _table_context(board, choice, ranking, with_players=False) | {
        "title": _("Standings"),
        "to_share": choice.query(sort=""),
        "champions": champions_on(board) if whole else [],
        "podiums": podiums_on(board),
        "round": board.current_round,
    }


def _pairs_or_players(
    request: HttpRequest, board: Scoreboard, standings_on: Callable[..., list[PairStanding]], name: str, title: str
) -> HttpResponse:
    choice = Choice.of(request, board)

    def context() -> Context:
        settings = board.results.settings
        columns = pair_columns(settings)
        standings = standings_on(board, after_round=choice.after_round, tag=choice.tag)
        draw = partial(_pair_row, board, columns)
        table = StandingsTable(standings, columns, choice, lambda each: " ".join(map(str, each.players)), draw)
        choices = _table_context(board, choice, pair_ranking(settings), with_players=True)
        notes = notes_on_whole_matches(board, choice.after_round)
        shown = {"title": title, "table": table if standings else None, "notes": notes}
        return choices | shown | {"to_share": choice.to_share(name)}

    topic = watching.official_results(board)
    return show(request, board, "scoring/pairs.html", context, topic=topic, choice=choice, every=watching.UNHURRIED)


def _table_context(board: Scoreboard, choice: Choice, ranking: list[str], *, with_players: bool) -> Context:
    tags = tags_on(board, with_players=with_players).values()
    return {
        "choice": choice,
        "round_choices": [(number, choice.query(after_round=number)) for number in [None, *ranked_rounds(board)]],
        "tag_choices": [(tag, choice.query(tag=tag)) for tag in ["", *tags]] if tags else [],
        "ranking": [CRITERIA[name] for name in ranking],
    }


def _team_table(board: Scoreboard, choice: Choice, columns: list[Column], table: list[Standing]) -> StandingsTable:
    """A rank opens its comparison with the team above; the leader's, with the runner-up."""
    ids = [each.team.pk for each in table]
    rivals = dict(zip(ids, [*ids[1:2], *ids], strict=False)) if len(ids) > 1 else {}
    # Half of a league's table is level on points, and its first tie-break has a column even on a phone.
    in_sight = [column.name for column in columns if column.on_a_phone and board.tournament.is_league]
    plain_to_see = {board.tournament.ranking[0], *(name for name in board.tournament.ranking[1:2] if name in in_sight)}

    def draw(each: Standing) -> SafeString:
        row, team = each.row, each.team
        tie_break = row.parted_by if row.parted_by not in plain_to_see else None
        shown = {
            "team": team,
            "rank": str(row.place or NO_PLACE),
            "rival": rivals.get(team.pk),
            "tie_break": tie_break and CRITERIA[tie_break],
            "adjusted": bool(each.adjustments),
            "live_points": row.live_points,
            "pending": row.games_pending,
            "cells": [(column.classes, column.leads, column.shown(row)) for column in columns],
            "query": choice.same_round,
        }
        return drawn(board, "scoring/team_row.html", (team.pk, choice.after_round, choice.tag), shown, shown.copy)

    return StandingsTable(table, columns, choice, lambda each: each.team.name, draw)


def _pair_row(board: Scoreboard, columns: list[Column], standing: PairStanding) -> SafeString:
    row = standing.row
    name = "-".join(map(str, [row.team, row.pair if len(row.players) < 2 else 0, *sorted(row.players)]))
    shown = {
        "name": name,
        "team": standing.team,
        "players": standing.players,
        "number": row.pair,
        "rank": str(row.place or NO_PLACE),
        "cells": [(column.classes, str(column.value(row))) for column in columns],
    }
    return drawn(board, "scoring/pair_row.html", name, shown, shown.copy)


def _club_row(board: Scoreboard, columns: list[Column], standing: ClubStanding) -> SafeString:
    key = min(member.pk for member in standing.members)
    shown = {
        "key": key,
        "club": standing.row.club,
        "members": standing.members,
        "rank": str(standing.row.rank),
        "cells": [(column.classes, str(column.value(standing.row))) for column in columns],
    }
    return drawn(board, "scoring/club_row.html", key, shown, shown.copy)
