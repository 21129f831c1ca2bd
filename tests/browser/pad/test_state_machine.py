"""Three pads at one table, and the desk, do things at random. No hand is lost, and none counts twice.

Every hand has a score of its own, by which it is found. The model knows only what people typed and took back.
"""

import os
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from gameplay.alerts import open_alerts
from gameplay.choosing import choose_sheet
from gameplay.comparison import compare
from gameplay.facts import Facts, with_facts
from gameplay.mixups import swap_games
from gameplay.models import Game, Hand
from gameplay.refused import runs_of
from tests import builders
from tests.browser.pad.backup import Backup
from tests.browser.pad.phone import Phone, address_of

DECKS = 2
# For a longer hunt: PAD_SEEDS=100 pytest tests/browser/pad/test_state_machine.py
SEEDS = range(int(os.environ.get("PAD_SEEDS", "2")))


class Pad:
    def __init__(self, page, address):
        page.add_init_script(path=Path(__file__).with_name("remote.js"))
        page.goto(address)
        Phone(page).has_sent_all()
        self.page, self.network, self.typing = page, "up", None

    def do(self, action, *arguments):
        return self.page.evaluate("([action, all]) => remote[action](...all)", [action, arguments])

    def look(self):
        return self.do("look", True)

    def wait(self):
        self.do("look", False)

    def switch(self, network):
        self.network = network
        self.do("set", network)

    def begin(self, score):
        self.do("touch", ".dock .home" if score[0] else ".dock .away")
        self.do("type", str(max(score)))
        self.typing = score

    def save(self):
        self.do("touch", "Save")
        self.typing = None
        self.wait()


class Hall:
    def __init__(self, random, pads, games):
        self.random, self.pads, self.games, self.cup = random, pads, games, games[0].tournament
        # None is high enough for the pad to ask about it.
        self.unused = [score for points in range(1, 55) for score in ((points, 0), (0, points))]
        random.shuffle(self.unused)
        self.typed, self.taken_back, self.story = Counter(), set(), []
        self.backup = Backup(self.cup)

    def deck(self):
        """Deals the steps from a shuffled deck, so that every seed has some of each."""
        times = {
            **{self.hand: 6, self.hand_on_two_phones: 2, self.begin_a_hand: 1, self.undo: 4, self.change: 2},
            **{self.hand_that_one_phone_misses: 2, self.undo_and_type_elsewhere: 1},
            **{self.cut: 1, self.lose_answers: 1, self.reconnect: 6},
            **{self.move: 1, self.back_up: 1, self.restore: 2, self.settle: 2},
        }
        return self.random.sample(list(times), sum(times.values()), counts=times.values())

    def step(self, action):
        pad = self.random.choice(self.pads)
        shown = pad.look()
        if pad.typing and action not in (self.cut, self.reconnect, self.move, self.back_up, self.restore, self.settle):
            action = self.finish_the_hand
        self.story.append(
            f"{self.pads.index(pad)} {pad.network} {action.__name__} {shown['game'][:4]} {shown['hands']}"
        )
        action(pad, shown)

    def begin_a_hand(self, pad, shown):
        pad.begin(self.unused.pop())

    def finish_the_hand(self, pad, shown):
        self.typed[pad.typing] += 1
        self.story.append(f"    {pad.typing}")
        pad.save()

    def hand(self, pad, shown):
        self.begin_a_hand(pad, shown)
        self.finish_the_hand(pad, shown)

    def hand_on_two_phones(self, pad, shown):
        score = self.unused.pop()
        others = [other for other in self.pads if other is not pad and not other.typing]
        both = [pad, *[other for other in others if other.look()["game"] == shown["game"]][:1]]
        for each in both:
            each.begin(score)
        for each in both:
            self.finish_the_hand(each, shown)

    def hand_that_one_phone_misses(self, pad, shown):
        self.bring_all_in()
        shown = pad.look()
        self.cut(pad, shown)
        self.hand(pad, shown)
        self.hand_on_two_phones(pad, shown)

    def undo_and_type_elsewhere(self, pad, shown):
        self.cut(pad, shown)
        score = self.unused[-1]
        self.hand(pad, shown)
        pad.do("touch", "Undo hand")
        others = [other for other in self.pads if other is not pad and not other.typing]
        if others:
            others[0].look()
            others[0].begin(score)
            self.finish_the_hand(others[0], shown)
        else:
            self.taken_back.add(score)

    def undo(self, pad, shown):
        if shown["hands"]:
            self.taken_back.add(tuple(shown["hands"][-1]))
            pad.do("touch", "Undo hand")
            pad.wait()

    def change(self, pad, shown):
        if shown["hands"]:
            self.taken_back.add(tuple(shown["hands"][-1]))
            pad.typing = score = self.unused.pop()
            pad.do("touch", "Change hand", f".body .side:nth-child({1 if score[0] else 2})")
            pad.do("type", str(max(score)))
            self.finish_the_hand(pad, shown)

    def cut(self, pad, shown):
        pad.switch("down")

    def lose_answers(self, pad, shown):
        if pad.network == "up":
            pad.switch("deaf")
            self.hand(pad, shown)
            pad.switch("down")

    def reconnect(self, pad, shown):
        pad.switch("up")
        pad.wait()

    def move(self, pad, shown):
        if Hand.objects.current().exists():
            swap_games(*(game.pk for game in self.games), builders.director())

    def back_up(self, pad, shown):
        self.backup = Backup(self.cup)

    def restore(self, pad, shown):
        for each in self.pads:
            each.switch("down")
        self.backup.restore()

    def settle(self, pad, shown):
        """The director knows what was played, and takes the first choice that leaves just that."""
        for run in runs_of(list(open_alerts(self.cup)))[:3]:
            comparison = compare(run, Facts.of(with_facts(Game.objects.all()).get(pk=run[0].game_id)))
            if comparison:
                stored = {line.result.score for line in comparison.stored.sheet().lines}
                sent = {score_of(alert.entry) for alert in run if "points" in alert.entry}
                for choice, outcome in comparison.offered.items():
                    if sorted(line.result.score for line in outcome.sheet().lines) == sorted(
                        (stored | sent) - self.taken_back
                    ):
                        self.story.append(f"    {choice}: {stored} and {sent}")
                        choose_sheet(run[0], choice, builders.director(), comparison.version)
                        break

    def check(self, *, all_are_in):
        stored = Counter((hand.home_points, hand.away_points) for hand in Hand.objects.current())
        kept = [alert.entry for alert in open_alerts(self.cup)]
        story = "\n".join(self.story)
        assert [score for score, times in stored.items() if times > 1] == [], story
        if all_are_in:
            in_conflict = {score_of(entry) for entry in kept if "points" in entry}
            assert set(self.typed) - self.taken_back - set(stored) - in_conflict == set(), story
            # A hand that a second phone typed too may rightly outlive the first phone's undo.
            unwanted = {score for score in self.taken_back if self.typed[score] == 1}
            assert (unwanted & set(stored)) - {tuple(entry.get("was", ())) for entry in kept} == set(), story

    def bring_all_in(self):
        for pad in self.random.sample(self.pads, len(self.pads)):
            self.story.append(f"{self.pads.index(pad)} comes in")
            self.reconnect(pad, None)
            if pad.typing:
                self.finish_the_hand(pad, None)


def score_of(entry):
    return (entry["points"], 0) if entry["winner"] == "home" else (0, entry["points"])


@pytest.mark.parametrize("seed", SEEDS)
def test_every_hand_is_found_once_or_in_an_open_conflict(site, open_page, seed):
    games = list(builders.first_game(options={"target": 5000}).match.games.filter(table=1)[:2])
    hall = Hall(Random(seed), [Pad(open_page(), address_of(site)) for _phone in range(3)], games)
    for _deck in range(DECKS):
        for action in hall.deck():
            hall.step(action)
            hall.check(all_are_in=False)
        hall.bring_all_in()
        hall.check(all_are_in=True)
    assert len(hall.typed) > 10
