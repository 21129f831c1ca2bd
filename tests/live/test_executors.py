import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from live.executors import LowPriorityExecutor, request_at_work, yield_to_requests


@pytest.fixture(autouse=True)
def _no_database(monkeypatch):
    monkeypatch.setattr("live.executors.close_old_connections", lambda: None)


async def two_jobs(executor):
    """The pause between them."""

    def work():
        time.sleep(0.05)
        return time.monotonic()

    async with executor:
        finished = await executor.run(work)
    async with executor:
        started = await executor.run(time.monotonic)
    executor.close()
    return started - finished


def run(work):
    # Playwright keeps a loop of its own running in the main thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def test_beside_a_request_an_executor_rests_in_proportion_to_its_work():
    with request_at_work():
        assert run(two_jobs(LowPriorityExecutor("test", rest=2))) > 0.08


def test_with_no_request_to_yield_to_requests_to_an_executor_leaves_its_rest_untaken():
    executor = LowPriorityExecutor("test", rest=2)
    run(two_jobs(executor))
    assert executor.rest_due >= 0.05


def test_a_long_job_gives_way_in_its_middle_and_still_ends():
    def work():
        time.sleep(0.05)
        asked = time.monotonic()
        yield_to_requests()
        return time.monotonic() - asked

    async def one_job(executor):
        async with executor:
            return await executor.run(work)

    with request_at_work():
        assert run(one_job(LowPriorityExecutor("test", rest=2))) > 0.08
