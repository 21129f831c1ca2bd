"""Lists the standings of teams, pairs, players and clubs, and the crosstable."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from files.reading.own_words import TITLES
from files.writing.listing import Cell, Listing
from scoring.champions import bracket_places_on, places_on
from scoring.club_table import clubs_on
from scoring.columns import club_columns, pair_columns
from scoring.crosstable import Meeting, Result, crosstables_of
from scoring.missing_points import is_unknown
from scoring.pairs import PairStanding, pairs_on, players_on
from scoring.ranking import CRITERIA
from scoring.scoreboard import Scoreboard, scoreboard_of
from scoring.standings import columns_of, tables_on
from tournaments.models import Tournament
from tournaments.names import pair_name
from tournaments.schedule import has_knockout
from tournaments.systems import system_of


def standings(tournament: Tournament) -> Listing:
    criteria = list(dict.fromkeys([*tournament.ranking, *columns_of(tournament)]))
    rank = _("Rank before the playoff") if tournament.playoff else _("Rank")
    columns = {"group": _("Group"), "rank": rank, "name": str(tournament.entrant.words.one), "club": _("Club")}
    columns |= {"final_place": _("Final place"), "status": _("Status"), "played": _("Played")}
    board = scoreboard_of(tournament)
    # Otherwise the column would only repeat the rank.
    told_apart = has_knockout(tournament) or not all(team.is_placed for team in board.teams.values())
    places = {team: each.place for team, each in places_on(board).items() if told_apart}
    byes = Counter(match.home for match in board.results.matches if match.away is None)
    rows = [
        {"group": group, "rank": each.row.rank, "name": each.team.name, "club": each.team.club}
        | {
            "final_place": places.get(each.team.pk),
            "status": each.team.status_in_words if each.team.is_out else "",
        }
        | {"played": each.row.played, "matches_without_points": each.row.matches_without_points}
        | {name: None if is_unknown(each.row, name) else each.row.values[name] for name in criteria}
        | {"byes": byes.get(each.team.pk)}
        | {"adjustments": "; ".join(f"{one.reason} ({one.in_figures})" for one in each.adjustments)}
        for group, table in tables_on(board).items()
        for each in table
    ]
    columns |= {name: str(CRITERIA[name].label) for name in criteria} | {
        "byes": _("Byes"),
        "adjustments": _("Adjustment"),
    }
    if any(row["matches_without_points"] for row in rows):
        columns["matches_without_points"] = _("Matches without points")
    optional = "group", "club", "final_place", "status", "byes", "adjustments"
    return Listing(TITLES["standings"], columns, rows, optional, sections=("group",))


def places(tournament: Tournament) -> Listing:
    """Lists the standings for the workbook: a team with no place has no rank, and a knockout goes by stage."""
    by_figures, board = standings(tournament), scoreboard_of(tournament)
    by_stage = bracket_places_on(board) if system_of(tournament).places_by_stage else []
    if not by_stage:
        unplaced = {team.name for team in board.teams.values() if not team.is_placed}
        rows = [{**row, "rank": None if row["name"] in unplaced else row["rank"]} for row in by_figures.rows]
        return replace(by_figures, rows=rows)
    figures = {row["name"]: row for row in by_figures.rows}
    rows = [{**figures[each.team.name], "rank": each.place, "stage": each.stage} for each in by_stage]
    columns = {
        "rank": _("Rank"),
        "name": str(tournament.entrant.words.one),
        "stage": _("Stage reached"),
        **by_figures.columns,
    }
    del columns["final_place"]
    return replace(by_figures, columns=columns, rows=rows)


def clubs(tournament: Tournament) -> Listing:
    figures = club_columns(tournament)
    rows: list[dict[str, Cell]] = [
        {
            "rank": each.row.rank,
            "club": each.row.club,
            "counted": each.names,
            **{figure.name: figure.value(each.row) for figure in figures},
        }
        for each in clubs_on(scoreboard_of(tournament))
    ]
    columns = {"rank": _("Rank"), "club": _("Club")} | {figure.name: str(figure.label) for figure in figures}
    return Listing(TITLES["clubs"], columns | {"counted": _("Players who count")}, rows)


def pairs(tournament: Tournament) -> Listing:
    return _people(tournament, "pairs", _("Pair"), pairs_on)


def players(tournament: Tournament) -> Listing:
    return _people(tournament, "players", _("Player"), players_on)


def _people(
    tournament: Tournament, title: str, who: str, standings_on: Callable[[Scoreboard], list[PairStanding]]
) -> Listing:
    board = scoreboard_of(tournament)
    figures = pair_columns(board.results.settings)
    rows: list[dict[str, Cell]] = [
        {
            "rank": each.row.place,
            "name": pair_name(each.players),
            "licence": " / ".join(player.licence for player in each.players if player.licence),
            "team": each.team.name,
            **{figure.name: figure.value(each.row) for figure in figures},
        }
        for each in standings_on(board)
    ]
    columns = {"rank": _("Rank"), "name": who, "team": _("Team")}
    if tournament.entrant.is_individual:
        del columns["team"]
    columns |= {figure.name: str(figure.label) for figure in figures} | {"licence": _("Licence")}
    return Listing(TITLES[title], columns, rows, optional=("licence",))


def crosstable(tournament: Tournament) -> Listing:
    columns = {"group": _("Group"), "place": "#", "name": str(tournament.entrant.words.one)}
    rows: list[dict[str, Cell]] = []
    for table in crosstables_of(tournament):
        names = [f"round_{number}" if table.by_round else str(number) for number in table.columns]
        for name, number in zip(names, table.columns, strict=True):
            columns[name] = _("Round %(number)s") % {"number": number} if table.by_round else name
        for row in table.rows:
            cells = (" / ".join(_meeting(each, table.by_round) for each in cell) for cell in row.cells)
            team: dict[str, Cell] = {"group": table.group, "place": row.place, "name": row.standing.team.name}
            rows.append(team | dict(zip(names, cells, strict=True)))
    return Listing(TITLES["crosstable"], columns, rows, optional=("group",), sections=("group",))


def _meeting(meeting: Meeting, with_opponent: bool) -> str:
    if meeting.result == Result.BYE:
        return _("Bye")
    # With a plain hyphen a spreadsheet would make a date of 5-4.
    score = f"{meeting.scored}–{meeting.conceded}"
    if meeting.result == Result.UNFINISHED:
        score = f"{score}…" if meeting.scored or meeting.conceded else "…"
    if meeting.annulled:
        score = _("Annulled")
    return f"{score} (#{meeting.opponent_place})" if with_opponent else score
