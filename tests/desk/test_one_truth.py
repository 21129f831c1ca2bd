"""Random events with random disruptions show the same round and the same places wherever one looks."""

from collections import defaultdict

import pytest

from desk.rounds.match_changes import plan_match
from desk.rounds.next_round import number_due
from desk.teams.withdrawals import disqualify_team, withdraw_team
from tests.desk import test_random_events as events
from tests.scoring import surfaces
from tests.scoring.test_round_in_play import rounds_named
from tournaments.schedule import first_phase_rounds

SYSTEMS = events.SYSTEMS | {"groups alone": ([5, 7], {"groups": 2})}
UNPLAYED = ("waiting", "playing")


class Event(events.Event):
    def disrupt(self):
        super().disrupt()
        cup, chance = self.cup, self.chance
        if chance.random() < 0.15 and len(self.present()) > 3:
            leave = chance.choice([withdraw_team, disqualify_team])
            leave(cup.pk, chance.choice(self.present()), self.by, "Left", annul=True)

    def play_a_little(self):
        """Plays or puts off some of the games, in any round that is published."""
        for game in self.games().filter(state__in=UNPLAYED, deciding=False):
            game.refresh_from_db()
            luck = self.chance.random()
            if luck < 0.4 and game.state in UNPLAYED:
                self.play(game)
            elif luck < 0.6 and game.state in UNPLAYED:
                plan_match(self.cup.pk, game.match_id, {"postponed": True}, self.by)

    def round_in_play(self):
        to_play = self.games().filter(state__in=UNPLAYED, match__postponed=False)
        return min((game.match.round.number for game in to_play), default=self.cup.round_set.published().count())

    def placed(self):
        return self.cup.teams.exclude(status="disqualified").filter(annulled=False)


def check_numbering(event, places):
    """Nobody is missing, and each place is one more than the number of teams ahead. The title alone can be vacant."""
    assert sorted(places) == sorted(team.name for team in event.placed())
    contests = defaultdict(list)
    for team in event.placed():
        contests[None if event.cup.playoff else team.group].append(places[team.name])
    for numbers in contests.values():
        for place in numbers:
            ahead = sum(other < place for other in numbers)
            assert place == ahead + 1 or (place, ahead) == (2, 0)


@pytest.mark.django_db
@pytest.mark.parametrize(("seed", "system"), list(enumerate(SYSTEMS)))
def test_every_surface_gives_the_same_round_and_the_same_places(desk, api, system, seed):
    event = Event(system, seed, SYSTEMS)
    cup = event.cup
    while number := number_due(cup):
        round = event.publish(number)
        event.disrupt()
        if "round_robin" in cup.system and number < first_phase_rounds(cup) and event.chance.random() < 0.5:
            continue
        event.play_a_little()
        if event.games().filter(state__in=UNPLAYED).exists() and (number == 2 or event.chance.random() < 0.4):
            assert rounds_named(desk, api, round.knockout) == {event.round_in_play()}
            assert surfaces.on_the_standings(desk) == surfaces.on_the_print(desk)
        event.settle()

    places = surfaces.by_call(desk)
    check_numbering(event, places)
    surfaces.check_final_places(desk, cup, places)
