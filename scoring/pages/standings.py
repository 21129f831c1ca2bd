"""The standings of teams, of pairs and of players."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scoring.champions import champions_of
from scoring.pages import watching
from scoring.pages.choices import Choice, ranked_rounds, tags_on
from scoring.pages.watching import Context, drawn, scoreboard_page, show
from scoring.pairs import PairStanding, pairs_on, players_on
from scoring.ranking import CRITERIA, pair_ranking
from scoring.scoreboard import Scoreboard
from scoring.standings import Standing, adjusted_teams, tables_on
from scoring.tables import Column, is_league, pair_columns, team_columns
from tournaments.names import sort_key


@scoreboard_page
def teams(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    choice = Choice.of(request, board)

    def context() -> Context:
        tournament = board.tournament
        tables = tables_on(board, after_round=choice.after_round, tag=choice.tag)
        columns = team_columns(tournament, {each.row.parted_by for table in tables.values() for each in table})
        whole = not (choice.after_round or choice.tag)
        return _table_context(board, choice, columns, tournament.ranking, with_players=False) | {
            "title": _("Standings"),
            "tables": [(group, _team_rows(board, choice, columns, table)) for group, table in tables.items() if table],
            "is_league": is_league(tournament),
            "champions": board.official("champions", lambda: champions_of(tournament)) if whole else [],
            "round": board.current_round,
        }

    return show(request, board, "scoring/standings.html", context, topic=watching.any_change(board), choice=choice)


@scoreboard_page
def pairs(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    return _pairs_or_players(request, board, pairs_on, _("Pairs"))


@scoreboard_page
def players(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    return _pairs_or_players(request, board, players_on, _("Players"))


def _pairs_or_players(
    request: HttpRequest, board: Scoreboard, standings_on: Callable[..., list[PairStanding]], title: str
) -> HttpResponse:
    choice = Choice.of(request, board)

    def context() -> Context:
        settings = board.results.settings
        columns = pair_columns(settings)
        standings = standings_on(board, after_round=choice.after_round, tag=choice.tag)
        ordered = _sorted(standings, choice, columns, lambda each: " ".join(map(str, each.players)))
        rows = [_pair_row(board, columns, each) for each in ordered]
        table = _table_context(board, choice, columns, pair_ranking(settings), with_players=True)
        return table | {"title": title, "rows": rows}

    topic = watching.official_results(board)
    return show(request, board, "scoring/pairs.html", context, topic=topic, choice=choice, every=watching.UNHURRIED)


def _table_context(
    board: Scoreboard, choice: Choice, columns: list[Column], ranking: list[str], *, with_players: bool
) -> Context:
    tags = tags_on(board, with_players=with_players).values()
    return {
        "choice": choice,
        "columns": [(column, choice.query(sort=column.name)) for column in columns],
        "by_rank": choice.query(sort=""),
        "by_name": choice.query(sort="name"),
        "round_choices": [(number, choice.query(after_round=number)) for number in [None, *ranked_rounds(board)]],
        "tag_choices": [(tag, choice.query(tag=tag)) for tag in ["", *tags]] if tags else [],
        "ranking": [CRITERIA[name] for name in ranking],
    }


def _sorted(standings: list[Any], choice: Choice, columns: list[Column], name_of: Callable[[Any], str]) -> list[Any]:
    if choice.sort == "name":
        return sorted(standings, key=lambda each: sort_key(name_of(each)))
    for column in columns:
        if column.name == choice.sort:
            return sorted(standings, key=lambda each: column.value(each.row), reverse=not column.fewer_is_better)
    return standings


def _team_rows(board: Scoreboard, choice: Choice, columns: list[Column], table: list[Standing]) -> list[SafeString]:
    """A rank opens its comparison with the team above; the leader's, with the runner-up."""
    ids = [each.team.pk for each in table]
    rivals = dict(zip(ids, [*ids[1:2], *ids], strict=False)) if len(ids) > 1 else {}
    adjusted = adjusted_teams(board, choice.after_round)
    rows = []
    for each in _sorted(table, choice, columns, lambda each: each.team.name):
        row, team = each.row, each.team
        tie_break = row.parted_by if row.parted_by != board.tournament.ranking[0] else None
        shown = {
            "team": team,
            "rank": str(row.rank),
            "rival": rivals.get(team.pk),
            "tie_break": tie_break and CRITERIA[tie_break],
            "adjusted": team.pk in adjusted,
            "live_points": row.live_points,
            "pending": row.games_pending,
            "cells": [(column.classes, column.leads, str(column.value(row))) for column in columns],
            "query": choice.same_round,
        }
        rows.append(drawn(board, "scoring/team_row.html", (team.pk, choice.after_round, choice.tag), shown, shown.copy))
    return rows


def _pair_row(board: Scoreboard, columns: list[Column], standing: PairStanding) -> SafeString:
    row = standing.row
    name = "-".join(map(str, [row.team, row.pair if len(row.players) < 2 else 0, *sorted(row.players)]))
    shown = {
        "name": name,
        "team": standing.team,
        "players": standing.players,
        "number": row.pair,
        "rank": str(row.rank),
        "cells": [(column.classes, str(column.value(row))) for column in columns],
    }
    return drawn(board, "scoring/pair_row.html", name, shown, shown.copy)
