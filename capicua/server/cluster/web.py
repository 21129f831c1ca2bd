"""What a web process has on a server, and not on a laptop."""

from collections.abc import Callable

import live
from capicua.server.cluster import news
from capicua.server.handler import ThreadedHandler
from live.protocol import Application, Receive, Scope, Send

HEALTH_CHECKS_AT_ONCE = 3


def on_a_server(site: Application, body_limit: Callable[[str], int]) -> Application:
    news.listen(live.wake)
    # When the database hangs, so do all of the site's threads, and that is when this answer is wanted.
    health = live.Gate(ThreadedHandler(HEALTH_CHECKS_AT_ONCE), body_limit)

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        await (health if scope.get("path") == "/healthz" else site)(scope, receive, send)

    return application
