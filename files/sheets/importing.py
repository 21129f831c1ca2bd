"""Stores the rows of a score-sheet file: all, or none, with every faulty row listed."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from django.db import transaction
from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from desk.rounds.publishing import publish_round
from files.later_changes import LaterChanges, changes_after, log_mark
from files.reading import DECIDING, Fault, ResultRow, RowsAtFault, Sheets
from files.reading.faults import MOST_FAULTS
from files.sheets.file_rounds import FileRound, Seating, pairing_of, rounds_in, seating_of
from files.sheets.game_rows import (
    ScoredSheet,
    StoredSheets,
    blamed_on,
    correct_sheet,
    score_sheet,
    stands_so,
    store_scored,
    terms_of,
)
from files.sheets.listed_players import suspended_in_file
from files.sheets.match_rows import store_match_rows
from files.sheets.misfits import not_paired, not_seated, out_of_reach
from files.sheets.replacements import copy_of, replacements
from gameplay.changes import changing_game, open_games
from gameplay.facts import Facts, with_facts
from gameplay.models import Game
from gameplay.recount import call_off_unneeded_games
from gameplay.seating import add_deciding_game
from tournaments.actors import Actor
from tournaments.changes import changing, check_not_finished
from tournaments.models import Match, Round, Tournament
from tournaments.pairing import Pairing

GAMES_AT_ONCE = 300
# A smaller file with faults is stored all the same, and rolled back, to list the faults that only storing finds.
LARGE_ROWS = 5_000


class Stage(TextChoices):
    READING = "reading", gettext_lazy("Reading the file")
    SCORING = "scoring", gettext_lazy("Counting the games")
    STORING = "storing", gettext_lazy("Storing the games")


# Is told the stage, the rows done and the rows in all. Only while storing is it called inside a transaction.
Progress = Callable[[Stage, int, int], None]


class WouldReplace(Refusal):
    """Nothing was stored, because the sender wanted to see first what the file would replace."""

    def __init__(self, replaced: list[str]) -> None:
        super().__init__(_("This file would replace what is already stored."), code="would_replace")
        self.replaced = replaced


def store_sheets(
    tournament_id: int,
    sheets: Sheets,
    by: Actor,
    progress: Progress | None = None,
    *,
    mark: int | None = None,
    ask_first: bool = False,
) -> StoredSheets:
    """A row that differs from what is stored corrects it. A round that is not yet paired is paired as the file says.

    `mark` is the `log_mark` of when the file came, which is now unless given.
    Most of the work is done before the tournament is locked, so call this outside any transaction.
    """
    mark = log_mark(tournament_id) if mark is None else mark
    tournament = Tournament.objects.filter(pk=tournament_id).first()
    if tournament is None:
        raise Conflict(_("This tournament has been deleted."), code="deleted")
    check_not_finished(tournament)
    importing = _Import(tournament, sheets, by, progress)
    is_large = importing.total > LARGE_ROWS
    if is_large and (unreached := out_of_reach(tournament, importing.rounds)):
        raise _refusal_of(importing.faults + unreached)
    importing.score()
    if is_large and (faults := importing.faults_so_far()):
        raise _refusal_of(faults)
    with changing(tournament_id) as tournament:
        stored = importing.store(tournament, changes_after(tournament_id, mark))
        if ask_first and stored.replaced:
            raise WouldReplace(stored.replaced)
        return stored


class _Import:
    def __init__(self, tournament: Tournament, sheets: Sheets, by: Actor, progress: Progress | None) -> None:
        self.tournament, self.by, self.progress = tournament, by, progress
        self.faults = list(sheets.faults)
        self.listed_players = sheets.players
        self.stored = StoredSheets()
        self.later = LaterChanges()
        self.has_paired = False
        self.names = dict(tournament.teams.values_list("pk", "name"))
        self.rounds = rounds_in(sheets, tournament, self.names, self.faults)
        self.unread = {fault.row for fault in self.faults}
        self.total = sum(len(rows) for round in self.rounds for rows in round.games.values())
        self.done: dict[Stage, int] = defaultdict(int)

    def _advance(self, stage: Stage, rows: int) -> None:
        self.done[stage] += rows
        if self.progress:
            self.progress(stage, self.done[stage], self.total)

    def _blame(self, rows: Iterable[int], cause: str) -> None:
        self.faults += [Fault(row, cause) for row in rows]

    def faults_so_far(self) -> list[Fault]:
        return self.faults + [fault for each in self.rounds for sheet in each.scored.values() for fault in sheet.faults]

    def score(self) -> None:
        known = {round.number: round for round in self.tournament.round_set.all()}
        for given in self.rounds:
            round = known.get(given.number) or Round(tournament=self.tournament, number=given.number)
            if round.published_at is None:
                round.target = given.target or round.target
            games = Game.objects.filter(match__round__tournament=self.tournament, match__round__number=given.number)
            begun = set(map(seating_of, games.exclude(state=Game.State.WAITING).select_related("match")))
            for seating, rows in given.games.items():
                if seating not in begun and given.results(seating):
                    given.scored[seating] = self._scored(round, given, seating)
                self._advance(Stage.SCORING, len(rows))

    def _scored(self, round: Round, given: FileRound, seating: Seating) -> ScoredSheet:
        sheet = given.scored.pop(seating, None)
        if sheet and sheet.scored_under == terms_of(round):
            return sheet
        return score_sheet(round, seating.rotation == DECIDING, given.results(seating), self.by, self.unread)

    def store(self, tournament: Tournament, later: LaterChanges) -> StoredSheets:
        self.tournament, self.later = tournament, later
        for given in self.rounds:
            if round := self._published(given):
                self._store_round(round, given)
            else:
                self.faults += [fault for sheet in given.scored.values() for fault in sheet.faults]
        if self.faults:
            raise _refusal_of(self.faults)
        if not (self.has_paired or self.stored.entered or self.stored.corrected):
            transaction.set_rollback(True)
        return self.stored

    def _published(self, given: FileRound) -> Round | None:
        if not given.matches:
            return None
        if round := self.tournament.round_set.published().filter(number=given.number).first():
            if given.target not in (None, round.game_rules.target):
                message = _("Round %(number)s is played to %(target)s.")
                self._blame([given.first_row], message % {"number": round.number, "target": round.game_rules.target})
            return round
        if given.number in self.later.rounds_taken_back:
            message = _("Round %(number)s was taken back after the file was sent.")
            self._blame([given.first_row], message % {"number": given.number})
            return None
        terms: dict[str, Any] = {"target": given.target} if given.target else {}
        try:
            round, _new = publish_round(self.tournament.pk, given.number, self.by, given.pairings(), **terms)
        except Refusal as refusal:
            # After a fault in an earlier round, that round is unfinished for no other reason.
            if not (self.faults and refusal.code in ("unfinished", "skipped", "tie_undecided")):
                self._blame([given.first_row], refusal.message)
            return None
        self.has_paired = True
        return round

    def _store_round(self, round: Round, given: FileRound) -> None:
        matches = {pairing_of(match): match for match in round.matches.all()}
        for pairing, rows in given.matches.items():
            if pairing not in matches:
                self._blame(rows, not_paired(round, pairing, matches, self.names))
            elif in_games := given.in_games.get(pairing):
                self.faults += store_match_rows(matches[pairing], in_games, self.by, self.later, self.stored)
        if self.listed_players:
            rows_of = {matches[pairing]: rows for pairing, rows in given.matches.items() if pairing in matches}
            self.faults += suspended_in_file(round, rows_of, self.listed_players)
        self._store_seatings(round, given, matches)

    def _store_seatings(self, round: Round, given: FileRound, matches: dict[Pairing, Match]) -> None:
        seatings = [seating for seating in given.games if seating.match in matches]
        for seating in seatings:
            if seating.rotation == DECIDING:
                with blamed_on(given.games[seating][0].row, self.faults):
                    if not round.knockout:
                        raise Refusal(_("Only a knockout has deciding games."))
                    match = matches[seating.match]
                    self.has_paired |= add_deciding_game(match, self.by, seating.home_pair, seating.away_pair)[1]
        games = {seating_of(game): game for game in Game.objects.filter(match__round=round).select_related("match")}
        for seating in seatings:
            if seating not in games and not (seating.rotation == DECIDING and not round.knockout):
                self._blame([row.row for row in given.games[seating]], not_seated(seating))
        played = sorted((s for s in seatings if s in games), key=lambda s: (s.rotation == DECIDING, s.rotation))
        for start in range(0, len(played), GAMES_AT_ONCE):
            self._store_games(round, given, {games[s].pk: s for s in played[start : start + GAMES_AT_ONCE]})
        if self.tournament.stop_when_decided:
            for pairing in matches.keys() & given.matches.keys():
                call_off_unneeded_games(matches[pairing], self.tournament)
        if round.knockout:
            open_games(Game.objects.filter(match__round=round, deciding=True))

    def _store_games(self, round: Round, given: FileRound, seatings: dict[int, Seating]) -> None:
        games = Game.objects.filter(pk__in=seatings)
        # A sheet that has been emptied goes through the doors too, since the file may bring back what was removed.
        blank = games.filter(state=Game.State.WAITING, hands=None, final_scores=None, penalties=None)
        empty = {game.pk: game for game in blank.select_related("match")}
        begun = {game.pk: Facts.of(game) for game in with_facts(games.exclude(pk__in=empty))}
        scored = []
        for game_id, seating in seatings.items():
            rows = given.results(seating)
            if rows and game_id in empty:
                scored.append((empty[game_id], sheet := self._scored(round, given, seating)))
                self.faults += sheet.faults
                self.stored.entered += len(rows)
            elif not rows or stands_so(begun[game_id], rows):
                self.stored.unchanged += len(rows)
            else:
                with blamed_on(rows[-1].row, self.faults):
                    self._correct(game_id, rows)
            self._advance(Stage.STORING, len(given.games[seating]))
        store_scored(round, scored, self.by)

    def _correct(self, game_id: int, rows: list[ResultRow]) -> None:
        with changing_game(game_id, self.by) as change:
            game, before = change.game, copy_of(change.facts)
            faults = correct_sheet(change, rows, self.stored, self.unread)
            replaced = list(replacements(before, change.facts))
        in_the_way = self.later.changed_games if replaced else self.later.rewritten_games
        if game.uuid in in_the_way and (change.changed or faults):
            message = _("%(game)s was changed after the file was sent, and the file would undo that.")
            faults = [Fault(rows[0].row, message % {"game": game})]
        self.faults += faults
        self.stored.replaced += replaced


def _refusal_of(faults: list[Fault]) -> Refusal:
    listed = sorted(faults, key=lambda fault: fault.row)
    if len(listed) > MOST_FAULTS + 1:
        listed[MOST_FAULTS:] = [Fault(listed[MOST_FAULTS].row, _("There are too many faults to list from here on."))]
    return RowsAtFault(listed)
