"""Whole individual events with random disruptions, through the doors. The test keeps a tally of its own."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from common.refusals import Conflict
from desk.rounds.draft_changes import leave_out, swap_teams
from desk.rounds.next_round import number_due
from desk.rounds.publishing import draft_round, publish_round
from desk.rounds.seat_changes import mark_player_absent, mark_player_present, swap_seats
from desk.teams.entering import add_team
from desk.teams.withdrawals import return_team, withdraw_team
from gameplay.models import Game
from tests import builders
from tests.builders import director
from tests.desk.individuals.seats import figures_of, is_sound, seats_of
from tournaments.team_entries import TeamEntry

FORMATS = [
    {"rounds": 3},
    {"rounds": 3, "partners": "by_rank", "tables": 2},
    {"rounds": 3, "system": "round_robin"},
    {"rounds": 2, "rotations": 2, "clubs_apart": 2},
]


class Event:
    def __init__(self, players):
        self.chance = Random(players)
        self.cup = builders.individual_event(players, "ABCDE", seed=players, **FORMATS[players % 4])
        self.scores, self.absent = {}, []

    def anybody(self, count):
        return self.chance.sample(list(self.cup.teams.playing().values_list("pk", flat=True)), count)

    def play(self, round, most=None):
        for game in Game.objects.filter(match__round=round, state="waiting").order_by("pk")[:most]:
            score = [self.chance.randint(200, 260), self.chance.randint(0, 199)]
            self.chance.shuffle(score)
            self.scores[game.pk] = score
            builders.result(game, *score)

    def disrupt(self, number):
        cup, by, (one, other) = self.cup, director(), self.anybody(2)
        kind = self.chance.choice(["leave", "leave", "return", "enter", "absent", "present", "swap"])
        with suppress(Conflict):
            if kind == "leave" and cup.teams.playing().count() > 4:
                withdraw_team(cup.pk, one, by)
            elif kind == "return" and (out := cup.teams.filter(status="withdrawn").first()):
                return_team(cup.pk, out.pk, by, from_round=number)
            elif kind == "enter":
                add_team(cup.pk, TeamEntry(f"P{cup.teams.count() + 1}"), by)
            elif kind == "absent":
                mark_player_absent(cup.pk, number, one, by)
                self.absent.append(one)
            elif kind == "present" and self.absent:
                mark_player_present(cup.pk, number, self.absent.pop(), by)
            elif kind == "swap" and (match := cup.round_set.get(number=number).matches.first()):
                swap_seats(cup.pk, number, match.home_id, other if other != match.home_id else one, by)

    def run_round(self, number):
        draft = draft_round(self.cup.pk, number, director())
        paired = [player for each in seats_of(self.cup, number) for player in each]
        assert sorted(paired) == list(self.cup.teams.playing().values_list("number", flat=True))
        swap_teams(self.cup.pk, number, *self.anybody(2), director())
        if self.chance.random() < 0.3:
            leave_out(self.cup.pk, number, self.anybody(1), director())
        publish_round(self.cup.pk, number, director())
        for _step in range(2):
            self.disrupt(number)
            self.disrupt(number)
            self.play(draft, most=1)
        self.play(draft)

    def tally(self):
        """Counts games won, effectiveness and points, with a rest as each game won by 100 with 200 points."""
        totals = {team.name: Counter() for team in self.cup.teams.all()}
        for round in self.cup.round_set.all():
            seats = seats_of(self.cup, round.number)
            assert {len(each) for each in seats} <= {1, 4}
            assert set(Counter(player for each in seats for player in each).values()) == {1}
            for match in round.matches.filter(away=None):
                games = self.cup.rotations or 1
                totals[match.home.name].update(won=games, effectiveness=100 * games, points=200 * games)
        for game in Game.objects.filter(match__round__tournament=self.cup):
            home, away = self.scores[game.pk]
            for seat, player in enumerate(game.seats):
                own, others = (away, home) if seat % 2 else (home, away)
                totals[player.name].update(won=own > others, effectiveness=min(own, 200) - min(others, 200), points=own)
        return {name: (total["won"], total["effectiveness"], total["points"]) for name, total in totals.items()}


# Every size has its pairing tested on plain values. These are one of each format and of each remainder.
@pytest.mark.parametrize("players", [4, 9, 10, 15])
def test_totals_equal_an_own_tally_whatever_befalls_the_players(db, players):
    event = Event(players)
    while number := number_due(event.cup):
        event.run_round(number)
    assert event.cup.round_set.count() >= 2
    assert figures_of(event.cup) == event.tally()
    assert is_sound(event.cup)
