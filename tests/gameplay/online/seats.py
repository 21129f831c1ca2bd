"""A game on screen, played through its calls. The tests run the tasks themselves."""

from rest_framework.test import APIClient

from common.background import DUE_WORK
from gameplay.online import tasks
from gameplay.online.models import OnlineTable
from tests import builders


def run_what_is_due():
    ours = [work for work in DUE_WORK if work.task.name.startswith(tasks.__name__)]
    while due := [(work, due_id) for work in ours for due_id in work.find()]:
        for work, due_id in due:
            work.task.apply([due_id], throw=True)


class Chair:
    def __init__(self, key):
        self.key, self.api, self.client = key, f"/api/v1/seats/{key}/", APIClient()

    def view(self):
        return self.client.get(self.api).json()

    def post(self, call, **body):
        return self.client.post(f"{self.api}{call}/", body)

    def play(self, play=None, **body):
        return self.post("plays", play=play or self.view()["legal"][0], **body)


class Screen:
    def __init__(self, game=None, **arrangement):
        self.game = game or builders.first_game(pairs_per_team=1)
        self.api, self.desk = f"/api/v1/games/{self.game.pk}/online/", builders.api_as(builders.DIRECTOR)
        answer = self.desk.post(self.api, arrangement)
        assert answer.status_code == 201, answer.json()
        self.links = answer.json()["seats"]
        self.chairs = {link["seat"]: Chair(link["key"]) for link in self.links}

    @property
    def table(self):
        return OnlineTable.objects.get(game=self.game)

    def change(self, **body):
        return self.desk.patch(self.api, body)

    def watch(self):
        return self.desk.get(f"/api/v1/games/{self.game.pk}/table/").json()

    def in_turn(self):
        return self.chairs.get(None) or self.chairs[self.table.hand().turn]

    def play(self):
        run_what_is_due()
        if hand := self.table.hand():
            assert self.in_turn().play(hand.legal[0]).status_code == 200
        run_what_is_due()

    def play_hand(self):
        number = len(self.table.hand_scores)
        while len(self.table.hand_scores) == number:
            self.play()
        self.game.refresh_from_db()

    def play_game(self):
        while self.table.state == "playing":
            self.play()
        self.game.refresh_from_db()


def long_game(**settings):
    """One that no few hands can end."""
    return builders.first_game(pairs_per_team=1, options={"target": 5000}, **settings)


def short_game(**settings):
    return builders.first_game(pairs_per_team=1, options={"target": 1}, **settings)
