"""Counts a whole tournament again from what was entered, and says where what is stored differs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Refusal
from desk.rounds.integrity import broken_rounds
from gameplay.facts import Facts, with_facts
from gameplay.models import Game, Hand
from gameplay.recount import call_off_in_memory, stale_totals
from gameplay.rescoring import count_ahead, recount_round, terms_by_round, terms_of
from scoring import ranking
from scoring.loading import plain_game, results_of
from scoring.standings import columns_of
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Tournament
from tournaments.snapshot import snapshot_of

MENDED = action("tournament.recounted", gettext_lazy("Totals mended by a recount"))

Counted = dict[int, list[ranking.Game]]


@dataclass
class Recount:
    """Holds what a recount has found, each finding as a sentence."""

    rounds: int = 0
    games: int = 0
    hands: int = 0
    # Totals that are stored wrongly, and what that does to the standings. These can be mended.
    totals: list[str] = field(default_factory=list)
    standings: list[str] = field(default_factory=list)
    # What was entered is itself incomplete, so no counting can put it right.
    damage: list[str] = field(default_factory=list)

    @property
    def findings(self) -> list[str]:
        return self.damage + self.totals + self.standings


def count_again(tournament_id: int) -> Recount:
    """Reads the tournament at one moment, and holds up nobody who is writing."""
    with snapshot_of(tournament_id) as tournament:
        found = Recount(rounds=tournament.round_set.published().count(), damage=list(broken_rounds(tournament)))
        counted = _count_games(tournament, found)
        if found.totals:
            found.standings += _standings_that_differ(tournament, counted)
        return found


def mend_totals(tournament_id: int, by: Actor) -> None:
    """Stores the totals that the recount gives, and changes nothing that was entered."""
    with snapshot_of(tournament_id) as tournament:
        ahead = count_ahead(list(tournament.round_set.published()), terms_by_round(tournament))
    with changing(tournament_id, even_if_finished=True) as tournament:
        for round in tournament.round_set.published():
            recount_round(round, terms_of(round), ahead)
        log(tournament, by, MENDED)


def _count_games(tournament: Tournament, found: Recount) -> Counted:
    """Returns each match's games as they should be stored."""
    counted: Counted = defaultdict(list)
    games = with_facts(Game.objects.filter(match__round__tournament=tournament))
    in_order = games.order_by("match__round__number", "match_id", "rotation", "table").iterator(chunk_size=500)
    for match_id, of_match in groupby(in_order, lambda game: game.match_id):
        stored = {game: game.state for game in of_match}
        for game in stored:
            _count_game(Facts.of(game), found)
        call_off_in_memory(stored, tournament)
        for game, state in stored.items():
            if game.state != state:
                found.totals.append(_differs(str(game), "state", state, game.state))
            if game.state != Game.State.UNNEEDED:
                counted[match_id].append(plain_game(game))
    return counted


def _count_game(facts: Facts, found: Recount) -> None:
    """Leaves the right totals on the game, unsaved."""
    game = facts.game
    found.games += 1
    found.hands += len(facts.hands)
    if [hand.number for hand in facts.hands] != list(range(1, len(facts.hands) + 1)):
        found.damage.append(f"{game}: " + _("The hands that stand must count from 1, each once."))
    try:
        stale = list(stale_totals(facts, facts.sheet()))
    except Refusal as refusal:
        found.damage.append(f"{game}: {refusal.message}")
        return
    for row, totals in stale:
        place = str(game)
        if isinstance(row, Hand):
            place = _("%(game)s, hand %(number)s") % {"game": game, "number": row.number}
        for name, value in totals.items():
            # The state depends on the match's other games too.
            if name != "state":
                found.totals.append(_differs(place, name, getattr(row, name), value))
            setattr(row, name, value)


def _standings_that_differ(tournament: Tournament, counted: Counted) -> Iterator[str]:
    stored = results_of(tournament)
    right = replace(stored, matches=[replace(match, games=counted[match.id]) for match in stored.matches])
    shown = {row.team: row for row in ranking.standings(stored)}
    names = dict(tournament.teams.values_list("pk", "name"))
    for row in ranking.standings(right):
        was = {"rank": shown[row.team].rank, **shown[row.team].values}
        now = {"rank": row.rank, **row.values}
        for column in ("rank", *columns_of(tournament)):
            if was[column] != now[column]:
                yield _differs(_("Standings, %(team)s") % {"team": names[row.team]}, column, was[column], now[column])


def _differs(place: str, name: str, stored: Any, counted: Any) -> str:
    stored, counted = ("—" if value == "" else value for value in (stored, counted))
    facts = {"place": place, "name": name, "stored": stored, "counted": counted}
    return _("%(place)s: %(name)s is %(stored)s, and the recount gives %(counted)s.") % facts
