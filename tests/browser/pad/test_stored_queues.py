"""Hands that an earlier release's pad left waiting on a phone are sent by this one."""

import json

import pytest

from tests.browser.pad.phone import Phone
from tests.browser.pad.stored_queues import QUEUES, TABLE, serve_the_oldest_database
from tests.server.client import Client


@pytest.mark.parametrize("queue", sorted(QUEUES.glob("*.json")), ids=lambda queue: queue.stem)
def test_a_queue_of_each_release_is_stored_whole(queue, installation, open_page):
    serve_the_oldest_database(installation)
    kept = [{"name": name, "value": value} for name, value in json.loads(queue.read_text("utf-8")).items()]
    storage = {"origins": [{"origin": installation.address, "localStorage": kept}]}

    phone = Phone(open_page(installation.address + TABLE, storage_state=storage))

    phone.has_sent_all()
    desk = Client(installation.port, installation.run("token", "Directora").stdout.strip())
    # To 50–0 came 15 that were undone, and then 34 for the visitors.
    assert desk.api("games/5/")["score"] == [50, 34]
