"""A pad's calls, without the phone."""

from itertools import count

from rest_framework.test import APIClient

from tournaments.models import Table

keys = (f"key-{number}" for number in count())


class Pad:
    def __init__(self, table=1, *, api=None, client=None, **headers):
        self.client = client or APIClient(**headers)
        self.api = api or f"/api/v1/pads/{Table.objects.get(number=table).code}/"

    def state(self):
        return self.client.get(self.api).json()

    def send(self, kind, game=None, *, to="entries", **fields):
        self.last = {"key": next(keys), "kind": kind, "game": game and str(game.uuid), **fields}
        return self.send_again(to=to)

    def send_again(self, entry=None, *, to="entries"):
        return self.client.post(f"{self.api}{to}/", entry or self.last, format="json")

    def hand(self, game, number, winner, points, kind="hand", **fields):
        return self.send(kind, game, number=number, end="domino", winner=winner, points=points, **fields)


def stored(game):
    return [(hand.home_points, hand.away_points) for hand in game.hands.current()]
