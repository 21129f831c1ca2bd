"""Seeded events with byes, absences, draws, open games and adjustments. Few scores are possible, so ties are common."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from scoring.ranking import CRITERIA, Adjustment, GameState, pair_standings, ranks_by_round, standings, why_rank
from tests.scoring.ranking.builders import bye, column, game, match, results, waiting, walkover
from tests.scoring.ranking.recount import Recount
from tournaments.choices import Bye, MatchBy


def random_game(chance, target, walkover_score, absent, open_games):
    if absent or chance.random() < 0.1:
        return walkover(absent or chance.choice(["home", "away", "both"]), walkover_score or (target, 0))
    score = chance.choice([(target, 50), (50, target), (target + 31, 0), (target, target + 31), (70, 70)])
    if open_games and chance.random() < 0.5:
        return chance.choice([waiting(), game(*score, GameState.PENDING), game(30, 45, GameState.PLAYING)])
    return game(*score)


def random_event(seed):
    chance = Random(seed)
    teams, rotations = chance.randint(2, 7), chance.randint(1, 3)
    walkover_score = chance.choice([None, (0, 0), (151, 40), (250, 0)])
    matches = []
    for number in range(1, chance.randint(2, 8)):
        target, open_games = chance.choice([200, 200, 175]), chance.random() < 0.25
        present = [team for team in chance.sample(range(1, teams + 1), teams) if chance.random() < 0.9]
        if len(present) % 2:
            matches.append(bye(number, present.pop(), target))
        for home, away in zip(present[::2], present[1::2], strict=True):
            absent = chance.choice([None] * 15 + ["home", "away", "both"])
            games = [random_game(chance, target, walkover_score, absent, open_games) for _ in range(rotations)]
            matches.append(match(number, home, away, *games, target=target))
    chance.shuffle(matches)
    adjustments = [
        Adjustment(
            team=chance.randint(1, teams), round=chance.randint(0, 6), points=-50, match_points=chance.randint(-1, 1)
        )
        for _ in range(chance.randint(0, 2))
    ]
    start = chance.choice([[], ["matches_won"], ["matches_won", "head_to_head"], ["head_to_head"]])
    return results(
        teams,
        *matches,
        adjustments=adjustments,
        ranking=list(dict.fromkeys(start + chance.sample(sorted(CRITERIA), chance.randint(1, 4)))),
        cap=chance.random() < 0.5,
        match_by=chance.choice(list(MatchBy)),
        match_points=chance.choice([(2, 1, 0), (3, 1, 0), (4, 2, 1)]),
        bye=chance.choice(list(Bye)),
        walkover_score=walkover_score,
        pairs_per_team=1,
        rotations=rotations,
        all_meet=chance.random() < 0.5,
    )


@pytest.fixture(scope="module")
def events():
    return {seed: random_event(seed) for seed in range(400)}


def test_ranks_and_values_equal_a_recount(events):
    for seed, event in events.items():
        rows, recount = standings(event), Recount(event)
        table = [(row.rank, row.team, [row.values[name] for name in event.settings.ranking]) for row in rows]
        assert table == recount.table(), seed
        for row in rows:
            total = recount.totals[row.team]
            assert (row.won, row.drawn, row.lost) == (total["matches_won"], total["drawn"], total["lost"]), seed
            for name in CRITERIA.keys() - event.settings.ranking:
                assert row.values[name] == recount.value(row.team, name), (seed, name)


def test_standings_after_a_round_are_those_of_an_event_that_ended_there(events):
    for seed, event in events.items():
        for number, ranks in ranks_by_round(event).items():
            shorter = replace(
                event,
                matches=[each for each in event.matches if each.round <= number],
                adjustments=[each for each in event.adjustments if each.round <= number],
            )
            rows = standings(shorter)
            assert standings(event, after_round=number) == rows, seed
            assert ranks == {row.team: row.rank for row in rows}, seed


def test_the_arithmetic_for_neighbours_adds_up_to_the_table(events):
    for seed, event in events.items():
        for above, below in pairwise(standings(event)):
            why = why_rank(event, below.team, above.team)
            assert (why.parted_by and why.parted_by.criterion) == below.parted_by, seed
            for step in filter(None, [*why.level_on, why.parted_by]):
                for row, working in ((above, step.above), (below, step.below)):
                    added = sum(term.value for term in working.terms if not term.cut)
                    assert (working.team, working.value, added) == (row.team, *[row.values[step.criterion]] * 2), seed


def test_pairs_add_up_to_their_team_but_for_byes_and_adjustments(events):
    for seed, event in events.items():
        plain = replace(event, settings=replace(event.settings, bye=Bye.REST), adjustments=())
        pairs = pair_standings(event)
        for name in ("points", "points_against", "game_difference", "effectiveness"):
            added = {team.id: sum(row.values[name] for row in pairs if row.team == team.id) for team in event.teams}
            assert added == column(plain, name), (seed, name)
