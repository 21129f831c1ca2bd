"""The posts that tell who is placed where."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from scoring.champions import Place, bracket_places_on, is_over, podiums_on
from scoring.club_table import clubs_on, how_clubs_are_summed
from scoring.columns import Column, club_columns, pair_columns, team_columns
from scoring.format import notes_on_totals, notes_on_whole_matches
from scoring.pairs import PairStanding, pairs_on, players_on
from scoring.scoreboard import Scoreboard
from scoring.share.post import Heading, Layout, Placing, Post, Section, dotted
from scoring.standings import Standing, played_after, standings_on, tables_on
from tournaments.models import Team
from tournaments.names import is_named_after, pair_name
from tournaments.systems import system_of


def standings_post(board: Scoreboard, after_round: int | None = None, tag: str = "") -> Post:
    places = [] if after_round else bracket_places_on(board, tag)
    sections = [Section(Layout.TABLE, "", [_by_stage(board, each) for each in places])]
    if system_of(board.tournament).places_by_stage:
        return _post(board, _("Standings"), "standings", sections, [], after_round, tag)
    columns = team_columns(board.tournament, ())
    for group, table in tables_on(board, after_round=after_round, tag=tag).items():
        title = dotted(places and _("Standings before the playoff"), _group(group))
        sections.append(_table(title, columns, [_team(board, each, columns) for each in table]))
    notes = notes_on_totals(board, after_round, [each for each in columns if each.on_a_phone])
    return _post(board, _("Standings"), "standings", sections, notes, after_round, tag)


def pairs_post(board: Scoreboard, after_round: int | None = None, tag: str = "") -> Post:
    sections = [_of_pairs(board, pairs_on(board, after_round=after_round, tag=tag))]
    notes = notes_on_whole_matches(board, after_round)
    return _post(board, _("Pairs"), "pair_standings", sections, notes, after_round, tag)


def players_post(board: Scoreboard, after_round: int | None = None, tag: str = "") -> Post:
    sections = [_of_pairs(board, players_on(board, after_round=after_round, tag=tag))]
    notes = notes_on_whole_matches(board, after_round)
    return _post(board, _("Players"), "player_standings", sections, notes, after_round, tag)


def clubs_post(board: Scoreboard, after_round: int | None = None, tag: str = "") -> Post:
    columns = club_columns(board.tournament)
    rows = [each.row for each in clubs_on(board, after_round=after_round, tag=tag)]
    sections = [_table("", columns, [Placing(row.rank, row.club, "", _figures(row, columns)) for row in rows])]
    notes = [how_clubs_are_summed(board.tournament)]
    return _post(board, _("Clubs"), "club_standings", sections, notes, after_round, tag)


TABLE_POSTS: dict[str, Callable[[Scoreboard, int | None, str], Post]] = {
    "standings": standings_post,
    "pairs": pairs_post,
    "players": players_post,
    "clubs": clubs_post,
}


def podium_post(board: Scoreboard) -> Post:
    """It is empty until the tournament is over."""
    sections = [
        Section(Layout.PODIUM, _group(group), [_on_podium(board, each) for each in podium])
        for group, podium in podiums_on(board).items()
    ]
    tournament = board.tournament
    return Post(event_name(board), _("Podium"), tournament.venue, tournament.get_absolute_url(), sections).shortened()


def event_name(board: Scoreboard) -> str:
    return dotted(board.tournament.name, board.tournament.demo and _("Demo: made-up teams"))


def _post(
    board: Scoreboard,
    title: str,
    page: str,
    sections: Sequence[Section],
    notes: Iterable[str],
    after_round: int | None,
    tag: str,
) -> Post:
    moment = _moment(board, after_round)
    if (title, moment) == (_("Standings"), _("Final standings")):
        title, moment = moment, ""
    subtitle = dotted(moment, tag and _("Category: %(tag)s") % {"tag": tag})
    chosen = {name: value for name, value in (("after_round", after_round), ("tag", tag)) if value}
    path = reverse(page, args=[board.tournament.slug]) + (f"?{urlencode(chosen)}" if chosen else "")
    return Post(event_name(board), title, subtitle, path, sections, [*_caveats(board, after_round), *notes]).shortened()


def _moment(board: Scoreboard, after_round: int | None) -> str:
    if after_round:
        return _("After round %(number)s") % {"number": after_round}
    if is_over(board):
        return _("Final standings")
    if round := board.current_round:
        before = round.number - 1
        if not round.knockout and played_after(board, before - 1) and not played_after(board, before):
            return _("After round %(number)s") % {"number": before}
        numbers = {"number": round.number, "planned_rounds": board.programme.planned_rounds}
        return _("Round %(number)s of %(planned_rounds)s") % numbers
    return ""


def _caveats(board: Scoreboard, after_round: int | None) -> list[str]:
    caveats = []
    if not (after_round or is_over(board)) and board.current_round and played_after(board, board.current_round.number):
        caveats.append(_("The finished games of later rounds count too."))
    if any(each.row.games_playing or each.row.games_pending for each in standings_on(board, after_round=after_round)):
        caveats.append(_("Games under way or awaiting confirmation are left out."))
    return caveats


def _table(title: str, columns: Iterable[Column], lines: Sequence[Placing]) -> Section:
    headings = [Heading(each.name, each.heading, each.label, each.leads) for each in columns if each.on_a_phone]
    return Section(Layout.TABLE, title, lines, headings)


def _figures(row: Any, columns: Iterable[Column]) -> list[str]:
    return [column.shown(row) for column in columns if column.on_a_phone]


def _team(board: Scoreboard, standing: Standing, columns: Sequence[Column]) -> Placing:
    note = dotted(_about(board, standing.team), standing.adjustments and _("Adjusted"))
    return Placing(standing.row.place, standing.team.name, note, _figures(standing.row, columns))


def _by_stage(board: Scoreboard, place: Place) -> Placing:
    still_in = place.still_in and not place.team.is_out and _("Still in")
    return Placing(place.place, place.team.name, dotted(place.stage, still_in, _about(board, place.team)))


def _on_podium(board: Scoreboard, place: Place) -> Placing:
    team, players = place.team, board.programme.lineups.get(place.team.pk, [])
    unnamed = not (board.tournament.entrant.is_individual or is_named_after(team, players))
    return Placing(place.place, team.name, ", ".join(map(str, players)) if unnamed else team.club)


def _of_pairs(board: Scoreboard, standings: Iterable[PairStanding]) -> Section:
    columns = pair_columns(board.results.settings)
    lines = []
    for each in standings:
        name = pair_name(each.players) or _("Pair %(number)s") % {"number": each.row.pair}
        team = "" if name == each.team.name else each.team.name
        lines.append(Placing(each.row.place, name, team, _figures(each.row, columns)))
    return _table("", columns, lines)


def _about(board: Scoreboard, team: Team) -> str:
    return dotted(board.tournament.entrant.is_individual and team.club, team.is_out and team.status_in_words)


def _group(number: int | None) -> str:
    return _("Group %(number)s") % {"number": number} if number else ""
