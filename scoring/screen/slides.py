"""What the projector has to show at this moment."""

from collections.abc import Sequence, Set
from enum import StrEnum
from typing import Any

from django.utils.translation import get_language

from gameplay.clocks import AnyClock, running_clock
from gameplay.models import Clock
from scoring.bracket import Bracket, bracket_of
from scoring.champions import podiums_on
from scoring.club_table import clubs_on
from scoring.columns import Column, club_columns, team_columns
from scoring.loading import settings_of
from scoring.match_cards import MatchCard, card_on
from scoring.missing_points import lacks_matches
from scoring.pictures.bracket import short_names_in
from scoring.scoreboard import Scoreboard
from scoring.single_match import match_score_on
from scoring.standings import Standing, Tables, tables_on
from tournaments.models import Round, Team
from tournaments.names import sort_key
from tournaments.systems import system_of

FIGURES = 3
# Up to here a team finds its table at a glance, and needs no list by name.
FEW_MATCHES = 10
# The stages that can be drawn large enough: from the quarter-finals on.
STAGES_DRAWN = 3


class Show(StrEnum):
    STANDINGS = "standings"
    SEATING = "seating"
    CLOCK = "clock"
    ANNOUNCEMENTS = "announcements"


def slides_of(board: Scoreboard, shown: Set[Show]) -> dict[str, Any]:
    tournament, round = board.tournament, board.current_round
    podium = podiums_on(board)
    clock = None if podium else _clock(board)
    slides: dict[str, Any] = {"large_clock": Show.CLOCK in shown and clock}
    if score := match_score_on(board):
        slides["score"] = score if shown & {Show.STANDINGS, Show.SEATING} else None
        shown = shown - {Show.STANDINGS, Show.SEATING}
    if Show.STANDINGS in shown:
        slides["podiums"] = podium
        if board.programme.has_bracket:
            slides |= _knockout(board.once(("bracket", get_language()), lambda: bracket_of(tournament)))
        if round and not system_of(tournament).places_by_stage:
            slides |= _standings(board) | _clubs(board)
        if not round:
            slides["entered"] = sorted((team for team in board.teams.values() if not team.is_out), key=_by_name)
    if Show.SEATING in shown and round and not podium:
        slides |= _seating(board, round)
        # Pages of noughts would keep a full hall waiting for its tables.
        if slides["directory"] and round.number == 1 and not any(card.begun for card in slides["cards"]):
            slides.pop("tables", None)
            slides.pop("clubs", None)
    if Show.ANNOUNCEMENTS in shown:
        slides["announcements"] = list(tournament.announcements.all())
    return slides | {
        "idle": not any(slides.values()),
        "round": round,
        "planned_rounds": board.programme.planned_rounds,
        "over": bool(podium),
        "clock": clock,
    }


def _clock(board: Scoreboard) -> AnyClock | None:
    """Leaves out a round's clock that has run out once a later round is in play, as after an overdue match."""
    clock, round = running_clock(board.tournament), board.current_round
    is_past = isinstance(clock, Clock) and round and clock.round.number < round.number and not clock.left
    return None if is_past else clock


def figures_of(tables: Tables, columns: Sequence[Column]) -> dict[int | None, list[tuple[Standing, list[str]]]]:
    return {
        group: [(standing, [column.shown(standing.row) for column in columns]) for standing in table]
        for group, table in tables.items()
    }


def _standings(board: Scoreboard) -> dict[str, Any]:
    tables = tables_on(board)
    rows = [standing.row for table in tables.values() for standing in table]
    offered = {column.name: column for column in team_columns(board.tournament, {row.parted_by for row in rows})}
    columns = [offered[name] for name in board.tournament.ranking if name in offered][:FIGURES]
    if board.tournament.is_league:
        # A team with a match put off would seem to have lost it.
        columns = [*columns[:1], offered["played"], *columns[1:]][:FIGURES]
    return {
        "columns": columns,
        "under_way": any(row.live_points for row in rows),
        "tables": figures_of(tables, columns),
        "lacks_points": any(lacks_matches(row, column.name) for row in rows for column in columns),
    }


def _clubs(board: Scoreboard) -> dict[str, Any]:
    rows = [each.row for each in clubs_on(board)] if board.programme.has_club_table else []
    if not any(row.played for row in rows):
        return {}
    columns = [column for column in club_columns(board.tournament) if column.name in board.tournament.ranking][:FIGURES]
    return {"club_columns": columns, "clubs": [(row, [column.value(row) for column in columns]) for row in rows]}


def _knockout(bracket: Bracket | None) -> dict[str, Any]:
    if bracket is None:
        return {}
    names = short_names_in(bracket)
    early = [stage for stage in bracket.stages[:-STAGES_DRAWN] if not all(tie.decided for tie in stage.ties)]
    if early:
        return {"early_stage": early[0], "names": names}
    return {"stages": bracket.stages[-STAGES_DRAWN:], "third_place": bracket.third_place, "names": names}


def _seating(board: Scoreboard, round: Round) -> dict[str, Any]:
    cards = sorted((card_on(board, match) for match in board.programme.matches_in(round)), key=_in_the_hall)
    # An individual does not know whose name stands first at their table.
    by_name = board.tournament.entrant.is_individual or (len(cards) > FEW_MATCHES and not board.tournament.is_league)
    sought = by_name and any(c.tables and not c.begun and not c.match.postponed for c in cards)
    teams = [(team, card) for card in cards for team in card.match.teams] if sought else []
    return {
        "cards": cards,
        "in_games": settings_of(board.tournament).scored_in_games,
        "sittings": any(card.match.sitting > 1 for card in cards),
        "directory": sorted(teams, key=lambda seated: _by_name(seated[0])),
    }


def _in_the_hall(card: MatchCard) -> tuple[bool, int, list[int]]:
    return not card.tables, card.match.sitting, card.tables


def _by_name(team: Team) -> Any:
    return sort_key(team.name)
