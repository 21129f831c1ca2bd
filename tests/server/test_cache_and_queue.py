"""The cache and the queue against a Redis of their own, which these tests may end."""

import shutil
from types import SimpleNamespace

import pytest

from capicua.server.cluster import beat, cache, claims
from capicua.server.cluster.connection import shared_redis
from common.background import DueWork
from tests.server.services import Redis, wait_for


@pytest.fixture
def redis(settings):
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed (redis-server)")
    with Redis() as running:
        settings.REDIS_URL = running.url
        shared_redis.cache_clear()
        yield running
    shared_redis.cache_clear()


@pytest.mark.parametrize("failure", ["kill", "freeze"])
def test_counting_goes_on_without_redis_and_is_shared_again_after(redis, monkeypatch, failure):
    monkeypatch.setattr(cache, "TRY_AGAIN_SECONDS", 0.05)
    counters = cache.SoftCache(redis.url, {"KEY_PREFIX": failure})
    counters.add("tries", 5)
    assert counters.shared.get("tries") == 5

    getattr(redis, failure)()
    assert [counters.incr("tries"), counters.incr("tries"), counters.get("tries")] == [1, 2, 2]

    redis.thaw()
    redis.start()
    wait_for(lambda: counters.set("shared", 7) or counters.shared.get("shared") == 7, "the cache to go back")


@pytest.fixture
def queued(redis, monkeypatch):
    """What is queued of a hundred due jobs, of a kind that runs two at once."""
    sent = []
    task = SimpleNamespace(name="chore", apply_async=sent.extend)
    monkeypatch.setattr(beat, "DUE_WORK", [DueWork(task, lambda: range(100), at_once=2)])
    return sent


def test_beat_queues_a_job_once_and_no_more_than_the_workers_take(queued):
    queuer = beat.Queuer()

    queuer.look(workers=0)
    assert queued == []
    for _look in range(5):
        queuer.look(workers=1)
    assert queued == [0, 1]
    queuer.look(workers=2)
    assert queued == [0, 1, 2, 3]


def test_nothing_is_added_to_a_queue_that_the_workers_do_not_empty(queued):
    shared_redis().rpush(beat.QUEUE, "a job", "another")

    beat.Queuer().look(workers=1)

    assert queued == []


def test_a_failed_job_rests_and_holds_up_no_other(queued):
    queuer = beat.Queuer()
    queuer.look(workers=1)

    with pytest.raises(ZeroDivisionError), claims.held("chore", 0):
        raise ZeroDivisionError
    queuer.look(workers=1)

    assert queued == [0, 1, 2]


def test_a_job_that_is_still_due_after_its_task_is_queued_again(queued):
    queuer = beat.Queuer()
    queuer.look(workers=1)

    with claims.held("chore", 1):
        queuer.look(workers=1)
    queuer.look(workers=1)

    assert queued == [0, 1, 1]
