"""Plays a change of settings through in memory, so that to look at it takes no lock."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from django.utils import timezone

from gameplay.changes import WHO_IS_ABSENT
from gameplay.facts import Facts
from gameplay.models import UNFINISHED_STATES, FinalScore, Game
from gameplay.recount import call_off_in_memory, game_totals
from gameplay.rescoring import counted_in_memory
from scoring import ranking
from scoring.scoreboard import plain_games
from tournaments.models import Round, Team

# By match: its games as the standings take them, and the state and the score of each game, even one that is called off.
Rescored = dict[int, tuple[list[ranking.Game], dict[int, tuple[str, int, int]]]]


def rescored(rounds: Sequence[Round], *, confirming: bool) -> Rescored:
    """Returns the games of these rounds as `rescore` would leave them. A test compares the two."""
    return {
        games[0].match_id: (plain_games(games), {game.pk: (game.state, *game.score) for game in games})
        for round in rounds
        for games in _by_match(round, confirming)
    }


def _by_match(round: Round, confirming: bool) -> Iterator[list[Game]]:
    tournament = round.tournament
    out = set(tournament.teams.exclude(status=Team.Status.ACTIVE).values_list("pk", flat=True))
    counted = (facts for facts, _mark, _stale in counted_in_memory(round, confirming=confirming))
    for match, of_match in groupby(counted, lambda facts: facts.game.match):
        sheets = list(of_match)
        games = [facts.game for facts in sheets]
        call_off_in_memory(games, tournament)
        home_is_out, away_is_out = (not out.isdisjoint(side) for side in match.side_ids)
        # As in `give_walkovers`, individuals get none.
        is_given = (home_is_out or away_is_out) and match.home_partner_id is None
        while is_given and (unfinished := [f for f in sheets if f.game.state in UNFINISHED_STATES]):
            _give_walkover(unfinished[0], WHO_IS_ABSENT[home_is_out, away_is_out])
            call_off_in_memory(games, tournament)
        yield games


def _give_walkover(facts: Facts, absent: str) -> None:
    facts.final, facts.game.confirmed_at = FinalScore(absent=absent), timezone.now()
    vars(facts.game).update(game_totals(facts, facts.sheet()))
