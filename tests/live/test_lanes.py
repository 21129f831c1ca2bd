import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from live.lanes import Lane, give_way, right_of_way


@pytest.fixture(autouse=True)
def _no_database(monkeypatch):
    monkeypatch.setattr("live.lanes.close_old_connections", lambda: None)


async def two_jobs(lane):
    """The pause between them."""

    def work():
        time.sleep(0.05)
        return time.monotonic()

    async with lane:
        finished = await lane.run(work)
    async with lane:
        started = await lane.run(time.monotonic)
    lane.close()
    return started - finished


def run(work):
    # Playwright keeps a loop of its own running in the main thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def test_beside_a_request_a_lane_rests_in_proportion_to_its_work():
    with right_of_way():
        assert run(two_jobs(Lane("test", rest=2))) > 0.08


def test_with_no_request_to_give_way_to_a_lane_leaves_its_rest_untaken():
    lane = Lane("test", rest=2)
    run(two_jobs(lane))
    assert lane.rest_due >= 0.05


def test_a_long_job_gives_way_in_its_middle_and_still_ends():
    def work():
        time.sleep(0.05)
        asked = time.monotonic()
        give_way()
        return time.monotonic() - asked

    async def one_job(lane):
        async with lane:
            return await lane.run(work)

    with right_of_way():
        assert run(one_job(Lane("test", rest=2))) > 0.08
