"""Talks to a running site as a script or a phone does."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from tests.live.running import next_event

PATIENCE = 90


class Client:
    def __init__(self, port, token=None):
        self.port = port
        self.headers = {"Authorization": f"Token {token}"} if token else {}

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    @contextmanager
    def opened(self, path, body=None, **headers):
        headers = self.headers | {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(self.connect()) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            yield connection.getresponse()

    def ask(self, path, body=None, **headers):
        with self.opened(path, body, **headers) as response:
            response.text = response.read().decode()
            return response

    def api(self, path, data=None):
        answer = self.ask(
            f"/api/v1/{path}", None if data is None else json.dumps(data), Content_Type="application/json"
        )
        assert answer.status < 300, answer.text
        return json.loads(answer.text)

    @contextmanager
    def watching(self, path):
        """Yields the data of the stream's events."""
        with self.opened(f"/api/v1/{path}", Accept="text/event-stream") as stream:
            assert stream.status == 200
            yield (event["data"] for event in iter(lambda: next_event(stream), None))

    def first_game(self, slug):
        """Of a new tournament with two teams."""
        self.api("tournaments/", {"slug": slug, "name": slug})
        for team in ("Norte", "Sur"):
            self.api(f"tournaments/{slug}/teams/", {"name": team, "players": [f"{team} {n}" for n in range(6)]})
        return self.api(f"tournaments/{slug}/rounds/", {"number": 1})["matches"][0]["games"][0]["id"]

    def enter_hand(self, game, number):
        hand = {"key": f"hand-{number}", "number": number, "end": "domino", "winner": "home", "pips": [5, 20]}
        return self.api(f"games/{game}/hands/", hand)
