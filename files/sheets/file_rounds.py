"""The rows of a score-sheet file, sorted into rounds, matches and games."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.refusals import Refusal
from desk.teams.pair_names import former_names
from files.reading import DECIDING, ByeRow, Fault, MatchRow, ResultRow, SeatedRow, Sheets, key_as_read, tidy
from files.sheets.game_rows import ScoredSheet, blamed_on
from files.sheets.tables_of_four import TablesOfFour
from gameplay.models import Game
from tournaments.desk_words import DeskWords
from tournaments.models import Match, Tournament
from tournaments.names import name_key, without_accents
from tournaments.pairing import Pairing


class Seating(NamedTuple):
    """Names one game of a round, as a file does."""

    match: Pairing
    rotation: int
    home_pair: int
    away_pair: int


def pairing_of(match: Match) -> Pairing:
    return Pairing(match.home_id, match.away_id, home_partner=match.home_partner_id, away_partner=match.away_partner_id)


def seating_of(game: Game) -> Seating:
    rotation = DECIDING if game.deciding else game.rotation
    return Seating(pairing_of(game.match), rotation, game.home_pair, game.away_pair)


@dataclass
class FileRound:
    """Holds what the file says of one round."""

    number: int
    target: int | None
    matches: dict[Pairing, list[int]] = field(default_factory=lambda: defaultdict(list))
    games: dict[Seating, list[SeatedRow]] = field(default_factory=lambda: defaultdict(list))
    in_games: dict[Pairing, list[MatchRow]] = field(default_factory=lambda: defaultdict(list))
    scored: dict[Seating, ScoredSheet] = field(default_factory=dict)

    @property
    def first_row(self) -> int:
        return min(rows[0] for rows in self.matches.values())

    def results(self, seating: Seating) -> list[ResultRow]:
        return [row for row in self.games[seating] if isinstance(row, ResultRow)]

    def pairings(self) -> list[Pairing]:
        """Where a slip puts a team in two matches, the one with more rows stands. The other is at fault."""
        seated: set[int | None] = set()
        kept = []
        for pairing in sorted(self.matches, key=lambda pairing: -len(self.matches[pairing])):
            teams = set(pairing.teams)
            if not teams & seated:
                seated |= teams
                kept.append(pairing)
        return sorted(kept, key=lambda pairing: min(self.matches[pairing]))


def rounds_in(sheets: Sheets, tournament: Tournament, names: dict[int, str], faults: list[Fault]) -> list[FileRound]:
    """`names` are the teams' by id. A row that fits no match is added to `faults`."""
    team_named = _team_finder(names, former_names(tournament), tournament.entrant.desk_words)
    match_of = (
        TablesOfFour(tournament, team_named).match_of
        if tournament.entrant.is_individual
        else partial(_match_of, team_named)
    )
    rounds: dict[int, FileRound] = {}
    rows: Iterable[ByeRow | SeatedRow] = chain(sheets.rows, sheets.unplayed)
    for row in rows:
        if row.round not in rounds:
            rounds[row.round] = FileRound(row.round, sheets.targets.get(row.round))
        round = rounds[row.round]
        with blamed_on(row.row, faults):
            if isinstance(row, ByeRow):
                round.matches[Pairing(team_named(row.team), None)].append(row.row)
                continue
            match = match_of(row)
            round.matches[match].append(row.row)
            if isinstance(row, MatchRow):
                round.in_games[match].append(row)
            else:
                round.games[Seating(match, row.rotation, row.home_pair, row.away_pair)].append(row)
    return [rounds[number] for number in sorted(rounds)]


def _match_of(team_named: Callable[[str], int], row: SeatedRow) -> Pairing:
    home, away = team_named(row.home_team), team_named(row.away_team)
    if home == away:
        raise Refusal(_("%(team)s cannot meet itself.") % {"team": row.home_team})
    return Pairing(home, away)


def _team_finder(names: dict[int, str], former: dict[str, int], words: DeskWords) -> Callable[[str], int]:
    """Reading straightens apostrophes, and people leave out accents."""
    exact = {key_as_read(name): team for team, name in names.items()}
    exact |= {name_key(name): team for team, name in names.items()}
    alike = defaultdict(list)
    for team, name in names.items():
        alike[without_accents(tidy(name))].append(team)
    found: dict[str, int] = {}

    def team_named(name: str) -> int:
        if name not in found:
            teams = [exact[name_key(name)]] if name_key(name) in exact else alike[without_accents(name)]
            teams = teams or [team for old, team in former.items() if key_as_read(old) == key_as_read(name)]
            if len(teams) != 1:
                raise Refusal(words.nobody_called % {"name": name})
            found[name] = teams[0]
        return found[name]

    return team_named
