"""Stores the rows of a score-sheet file: all, or none, with every faulty row listed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils.translation import gettext as _

from desk.reading import ByeRow, Fault, GameRow, HandRow, SeatedRow, Sheets, faulty_rows
from desk.rounds import publish_round
from gameplay.changes import GameChange, changing_game
from gameplay.hands import HandEntry, add_hand, check_hand, replace_hand
from gameplay.models import Game
from gameplay.results import ResultEntry, set_result
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.models import Round, Tournament
from tournaments.names import name_key, without_accents
from tournaments.pairing import Pairing
from tournaments.refusals import Refusal

Row = ByeRow | SeatedRow


@dataclass
class StoredSheets:
    entered: int = 0
    corrected: int = 0
    unchanged: int = 0

    def __str__(self) -> str:
        return _("Rows entered: %(entered)s. Corrected: %(corrected)s. Unchanged: %(unchanged)s.") % vars(self)


def store_sheets(tournament_id: int, sheets: Sheets, by: Actor) -> StoredSheets:
    """A row that differs from what is stored corrects it. A round that is not yet paired is paired as the file says."""
    with changing(tournament_id) as tournament:
        reading = _Import(tournament, by, list(sheets.faults))
        rounds: dict[int, list[Row]] = defaultdict(list)
        for row in (*sheets.rows, *sheets.unplayed):
            rounds[row.round].append(row)
        for number in sorted(rounds):
            reading.store_round(number, rounds[number])
        if reading.faults:
            raise faulty_rows(reading.faults)
        return reading.stored


class _Import:
    def __init__(self, tournament: Tournament, by: Actor, faults: list[Fault]) -> None:
        self.tournament, self.by, self.faults = tournament, by, faults
        self.stored = StoredSheets()
        self.names = dict(tournament.teams.values_list("pk", "name"))
        self.teams = {name_key(name): team for team, name in self.names.items()}
        self.teams_without_accents = defaultdict(list)
        for team, name in self.names.items():
            self.teams_without_accents[without_accents(name)].append(team)

    @contextmanager
    def at(self, row: Row) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.faults.append(Fault(row.row, refusal.message))

    def store_round(self, number: int, rows: Sequence[Row]) -> None:
        by_match: dict[Pairing, list[Row]] = defaultdict(list)
        for row in rows:
            with self.at(row):
                by_match[self.pairing_of(row)].append(row)
        round = self.tournament.round_set.published().filter(number=number).first()
        if round is None and by_match:
            with self.at(rows[0]):
                round, _new = publish_round(self.tournament.pk, number, self.by, _each_team_once(by_match))
        if round is not None:
            for game_id, game_rows in self.rows_by_game(round, by_match).items():
                self.store_game(game_id, game_rows)

    def pairing_of(self, row: Row) -> Pairing:
        if isinstance(row, ByeRow):
            return Pairing(self.team_named(row.team), None)
        home, away = self.team_named(row.home_team), self.team_named(row.away_team)
        if home == away:
            raise Refusal(_("%(team)s cannot meet itself.") % {"team": row.home_team})
        return Pairing(home, away)

    def team_named(self, name: str) -> int:
        if team := self.teams.get(name_key(name)):
            return team
        if len(alike := self.teams_without_accents[without_accents(name)]) == 1:
            return int(alike[0])
        raise Refusal(_("The tournament has no team called “%(name)s”.") % {"name": name})

    def rows_by_game(self, round: Round, by_match: dict[Pairing, list[Row]]) -> dict[int, list[SeatedRow]]:
        paired = {Pairing(home, away) for home, away in round.matches.values_list("home", "away")}
        columns = ("match__home", "match__away", "rotation", "home_pair", "away_pair")
        games = {game[1:]: game[0] for game in Game.objects.filter(match__round=round).values_list("pk", *columns)}
        found = defaultdict(list)
        for pairing, rows in by_match.items():
            for row in rows:
                with self.at(row):
                    if pairing not in paired:
                        raise Refusal(self.not_paired(round, pairing, paired))
                    if isinstance(row, SeatedRow):
                        seating = pairing.home, pairing.away, row.rotation, row.home_pair, row.away_pair
                        if seating not in games:
                            message = _(
                                "In rotation %(rotation)s, home pair %(home)s does not meet away pair %(away)s."
                            )
                            raise Refusal(message % dict(zip(("rotation", "home", "away"), seating[2:], strict=True)))
                        found[games[seating]].append(row)
        return found

    def not_paired(self, round: Round, pairing: Pairing, paired: set[Pairing]) -> str:
        facts = {"round": round.number, "home": self.names[pairing.home]}
        if pairing.away is None:
            return _("%(home)s has no bye in round %(round)s.") % facts
        facts["away"] = self.names[pairing.away]
        if Pairing(pairing.away, pairing.home) in paired:
            return _("In round %(round)s, %(away)s is the home team and %(home)s the away team.") % facts
        return _("%(home)s does not meet %(away)s in round %(round)s.") % facts

    def store_game(self, game_id: int, rows: Sequence[SeatedRow]) -> None:
        hands = sorted((row for row in rows if isinstance(row, HandRow)), key=lambda row: row.number)
        results = [row for row in rows if isinstance(row, GameRow)]
        first_rows: dict[int | None, int] = {}
        with changing_game(game_id, self.by) as change:
            for row in (*hands, *results):
                with self.at(row):
                    first = first_rows.setdefault(row.number if isinstance(row, HandRow) else None, row.row)
                    if first != row.row:
                        raise Refusal(_("This result has already been given in row %(row)s.") % {"row": first})
                    if isinstance(row, GameRow):
                        self.store_result(change, row)
                    elif isinstance(row, HandRow):
                        self.store_hand(change, row, gap_is_known=self.follows_a_fault(row, first_rows, change))

    def follows_a_fault(self, row: HandRow, first_rows: dict[int | None, int], change: GameChange) -> bool:
        """Whether the hand before this one is in the file and was refused, which says nothing against this one."""
        missing = len(change.facts.hands) + 1
        return row.number > missing and missing in first_rows

    def store_hand(self, change: GameChange, row: HandRow, gap_is_known: bool) -> None:
        told = row.entry
        entry = HandEntry(row.number, told, time_up=bool(told.get("time_up")))
        if gap_is_known:
            check_hand(change, entry)
        elif row.number > len(change.facts.hands):
            add_hand(change, entry)
            self.stored.entered += 1
        elif replace_hand(change, entry, _("Imported from a file")):
            self.stored.corrected += 1
        else:
            self.stored.unchanged += 1

    def store_result(self, change: GameChange, row: GameRow) -> None:
        had_one = change.facts.final is not None
        if not set_result(change, ResultEntry(**row.entry)):
            self.stored.unchanged += 1
        elif had_one:
            self.stored.corrected += 1
        else:
            self.stored.entered += 1


def _each_team_once(by_match: dict[Pairing, list[Row]]) -> list[Pairing]:
    """Where a slip puts a team in two matches, the one with more rows stands, and the other's rows are the faults."""
    seated: set[int | None] = set()
    kept = set()
    for pairing in sorted(by_match, key=lambda pairing: -len(by_match[pairing])):
        teams = {pairing.home, pairing.away} - {None}
        if not teams & seated:
            seated |= teams
            kept.add(pairing)
    return [pairing for pairing in by_match if pairing in kept]
