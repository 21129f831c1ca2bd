"""Whole events with random disruptions, through the doors. The test keeps its own account of what it entered."""

from collections import Counter
from random import Random

import pytest

from common.refusals import Conflict
from desk.recounting import count_again
from desk.rounds.draft_changes import swap_teams
from desk.rounds.match_changes import mark_absent, start_deciding_game
from desk.rounds.next_round import number_due
from desk.rounds.publishing import draft_round, publish_round, take_back_round
from desk.teams.adjustments import adjust
from desk.teams.entering import add_team, change_team
from desk.teams.players import substitute
from desk.teams.withdrawals import disqualify_team, return_team, withdraw_team
from gameplay.facts import Facts, with_facts
from gameplay.models import OPEN_STATES, Game
from gameplay.recount import stale_totals
from scoring.bracket import bracket_of
from scoring.champions import final_places_of, is_played_out
from tests.builders import director, result, table_of, team_entry, tournament
from tournaments.choices import Absent
from tournaments.models import Match
from tournaments.schedule import first_phase_rounds
from tournaments.team_entries import TeamEntry

SYSTEMS = {
    "round robin": (range(3, 7), {}),
    "double round robin": (range(3, 5), {"system": "double_round_robin"}),
    "groups and playoff": (range(5, 9), {"groups": 2, "playoff": 4, "third_place": True}),
    "swiss": (range(5, 9), {"system": "swiss", "rounds": 5}),
    "swiss and playoff": (range(5, 9), {"system": "swiss", "rounds": 3, "playoff": 3, "legs": 2}),
    "knockout": (range(3, 12), {"system": "knockout", "third_place": True}),
    "two legs": (range(3, 8), {"system": "knockout", "legs": 2}),
}
SHAPES = [
    {"pairs_per_team": 1},
    {"pairs_per_team": 1, "rotations": 3, "match_by": "games", "stop_when_decided": True},
    {"pairs_per_team": 2, "rotations": 1, "tables": 4},
]


class Event:
    def __init__(self, system, seed, systems=SYSTEMS):
        self.chance = Random(f"{system}/{seed}")
        sizes, settings = systems[system]
        self.cup = tournament(self.chance.choice(sizes), seed=seed, bye="rest", **settings, **SHAPES[seed % 3])
        self.by = director()
        self.scores, self.adjusted = {}, Counter()
        change_team(self.cup.pk, self.cup.teams.last().pk, TeamEntry(pinned_table=2), self.by)

    def games(self):
        return Game.objects.filter(match__round__tournament=self.cup).order_by("pk")

    def present(self):
        return list(self.cup.teams.filter(status="active").values_list("pk", flat=True))

    def play(self, game):
        self.scores[game.pk] = self.chance.choice([(200, 100), (100, 200), (230, 45), (0, 210)])
        result(game, *self.scores[game.pk])

    def disrupt(self):
        cup, chance = self.cup, self.chance
        team = chance.choice(list(cup.teams.all()))
        kind = chance.choice(["leave", "leave", "enter", "reserve", "adjust", "correct", "absent", "nothing"])
        if kind == "leave" and team.is_out:
            return_team(cup.pk, team.pk, self.by)
        elif kind == "leave" and len(self.present()) > 3:
            chance.choice([withdraw_team, withdraw_team, disqualify_team])(cup.pk, team.pk, self.by, "Left")
        elif kind == "enter" and cup.teams.count() < 9:
            self.enter()
        elif kind == "reserve":
            substitute(cup.pk, team.pk, team.lineup[0].pk, f"Reserve {chance.random()}", self.by)
        elif kind == "adjust":
            self.adjusted[team.pk] += adjust(cup.pk, team.pk, self.by, reason="Late", points=-25).points
        elif kind == "correct" and (played := list(self.games().filter(state="official", absent=""))):
            self.play(chance.choice(played))
        elif kind == "absent" and (game := self.games().filter(state="waiting", deciding=False).last()):
            mark_absent(cup.pk, game.match_id, chance.choice(list(Absent)), self.by)

    def enter(self):
        cup = self.cup
        sizes = Counter(cup.teams.values_list("group", flat=True)).values()
        latest = cup.round_set.published().last()
        full = not any(size % 2 for size in sizes) or (latest and latest.number == first_phase_rounds(cup))
        no_room = latest and (latest.knockout or ("round_robin" in cup.system and full))
        entry = team_entry(f"Late {cup.teams.count()}", 2 * cup.pairs_per_team)
        if no_room:
            with pytest.raises(Conflict):
                add_team(cup.pk, entry, self.by)
        else:
            add_team(cup.pk, entry, self.by)

    def publish(self, number):
        cup, chance = self.cup, self.chance
        if chance.random() < 0.3:
            draft = draft_round(cup.pk, number, self.by)
            if match := draft.matches.exclude(away=None).first():
                swap_teams(cup.pk, number, match.home_id, match.away_id, self.by)
        round, _new = publish_round(cup.pk, number, self.by)
        if chance.random() < 0.2:
            take_back_round(cup.pk, number, self.by)
            round, _new = publish_round(cup.pk, number, self.by)
        return round

    def settle(self):
        """Plays all that is open, and every deciding game that comes of it."""
        while True:
            if self.chance.random() < 0.15:
                self.disrupt()
            bracket = bracket_of(self.cup) if not self.games().filter(state__in=OPEN_STATES).exists() else None
            for tie in bracket.ties if bracket else ():
                if tie.needs_deciding_game:
                    start_deciding_game(self.cup.pk, tie.match_ids[-1], self.by)
            if not (game := self.games().filter(state__in=OPEN_STATES).first()):
                return
            self.play(game)


def can_be_paired(teams, met):
    """By trying every way. `None` stands for the bye."""
    if not teams:
        return True
    one, *others = teams
    return any(
        frozenset((one, other)) not in met and can_be_paired([team for team in others if team != other], met)
        for other in others
    )


def check_round(event, round):
    cup = event.cup
    matches = [frozenset(both) for both in round.matches.values_list("home", "away")]
    teams = [team for both in matches for team in both if team]
    assert len(set(teams)) == len(teams)
    seats = list(event.games().filter(match__round=round).values_list("match__sitting", "rotation", "table"))
    assert len(set(seats)) == len(seats)
    assert all(table <= (cup.tables or 99) for *_when, table in seats)
    earlier = Match.objects.filter(round__tournament=cup, round__number__lt=round.number)
    met = Counter(frozenset(both) for both in earlier.values_list("home", "away"))
    if round.knockout:
        return
    if "round_robin" in cup.system:
        assert all(met[both] < (2 if cup.system == "double_round_robin" else 1) for both in matches if None not in both)
        return
    present = event.present()
    assert sorted(teams) == sorted(present)
    if can_be_paired(present + [None] * (len(present) % 2), met):
        assert not any(met[both] for both in matches)


def recount(event):
    """Each team's points in the first phase, from what the test entered and who was absent."""
    points = Counter(event.adjusted)
    walkovers = {"home": (0, 200), "away": (200, 0), "both": (0, 0)}
    games = event.games().filter(match__round__knockout=event.cup.system == "knockout", deciding=False)
    for game in games.select_related("match"):
        home, away = walkovers[game.absent] if game.absent else event.scores.get(game.pk, (0, 0))
        points[game.match.home_id] += home
        points[game.match.away_id] += away
    return points


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", SYSTEMS)
def test_an_event_with_random_disruptions_is_paired_soundly_and_adds_up(system, seed):
    event = Event(system, seed)
    cup = event.cup
    while number := number_due(cup):
        check_round(event, event.publish(number))
        event.disrupt()
        event.settle()

    assert is_played_out(cup)
    points = recount(event)
    assert {row["team"]: row["points"] for row in table_of(cup).values()} == {
        t.pk: points[t.pk] for t in cup.teams.all()
    }
    for facts in map(Facts.of, with_facts(event.games())):
        assert list(stale_totals(facts, facts.sheet())) == []
    assert count_again(cup.pk).findings == []
    placed = final_places_of(cup)
    assert sorted(each.team.pk for each in placed) == [t.pk for t in cup.teams.exclude(status="disqualified")]
    assert [each.place for each in placed] == sorted(each.place for each in placed)
