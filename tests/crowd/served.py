"""The site's handler on an event loop of its own, with no socket, and a list of what reaches Django."""

import asyncio
import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.test import Client

from capicua.server.crowd.admission import Admission
from tests import builders
from tests.server.services import wait_for
from tournaments.accounts.credentials import director_named

PATIENCE = 60


@dataclass
class Answer:
    status: int
    headers: dict
    content: bytes

    @property
    def text(self):
        return self.content.decode()

    @property
    def data(self):
        return json.loads(self.content)

    @property
    def is_public(self):
        return "public" in self.headers["cache-control"]


class Served(Admission):
    def __init__(self):
        super().__init__()
        # The lane of each request that has reached Django.
        self.answered = []
        self.after_answering = lambda: None
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *error):
        self.close()
        self.shared.side_process.end()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def answer(self, request):
        response = super().answer(request)
        self.answered.append(threading.current_thread().name.removeprefix("live-").partition("_")[0])
        self.after_answering()
        return response

    def ask(self, *arguments, **headers):
        return self.begin(*arguments, **headers).result(PATIENCE)

    def lane_of(self, *arguments, **headers):
        self.answered.clear()
        self.ask(*arguments, **headers)
        return self.answered[-1]

    def begin(self, address, method="GET", body=b"", client="127.0.0.1", **headers):
        path, _mark, query = address.partition("?")
        headers = {"host": "hall.test", "content_length": str(len(body))} | headers
        scope = {"type": "http", "method": method, "path": path, "query_string": query.encode(), "client": (client, 1)}
        scope["headers"] = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
        return asyncio.run_coroutine_threadsafe(self._exchange(scope, body), self.loop)

    async def _exchange(self, scope, body):
        sent = []

        async def receive():
            return {"type": "http.request", "body": body}

        async def send(message):
            sent.append(message)

        await self(scope, receive, send)
        headers = {name.decode().lower(): value.decode() for name, value in sent[0]["headers"]}
        return Answer(sent[0]["status"], headers, b"".join(each["body"] for each in sent[1:]))

    @contextmanager
    def taken(self, lane):
        """Keeps a lane's one thread busy."""
        begun, done = threading.Event(), threading.Event()
        asyncio.run_coroutine_threadsafe(lane.run(lambda: (begun.set(), done.wait(PATIENCE))), self.loop)
        assert begun.wait(PATIENCE)
        try:
            yield
        finally:
            done.set()

    def until_waiting(self, count):
        """Waits until so many visitors have read their edition and asked for an answer."""
        wait_for(lambda: self.seeking >= count, "the visitors")

    def count_seekers(self):
        made_for, self.seeking = self.shared._made_for, 0

        async def counted(*arguments, **options):
            self.seeking += 1
            return await made_for(*arguments, **options)

        self.shared._made_for = counted


def session_of(name=builders.DIRECTOR):
    client = Client()
    client.force_login(director_named(name), backend="django.contrib.auth.backends.ModelBackend")
    return f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"
