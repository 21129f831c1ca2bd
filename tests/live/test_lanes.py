import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from live.lanes import Lane


def test_a_lane_rests_in_proportion_to_its_work(monkeypatch):
    monkeypatch.setattr("live.lanes.close_old_connections", lambda: None)

    def work():
        time.sleep(0.05)
        return time.monotonic()

    async def pause_between_jobs():
        lane = Lane("test", rest=2)
        async with lane:
            finished = await lane.run(work)
        async with lane:
            started = await lane.run(time.monotonic)
        lane.close()
        return started - finished

    # Playwright keeps a loop of its own running in the main thread.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, pause_between_jobs()).result() > 0.08
