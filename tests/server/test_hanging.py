"""Which processes the supervisor takes to hang. Its limits are counted in looks, so no test waits them out."""

import io
import os
import subprocess
import sys
from itertools import count

import pytest
from django.core import signals
from django.core.handlers.asgi import ASGIRequest

from capicua.server.cluster import pulse
from capicua.server.cluster.pulse import Pulse, Watch
from common.long_work import MAY_LEAVE, Leaving, following_work, wait_outside
from tests.paths import ROOT

SUPERVISING = """
import os, signal, time
from django.conf import settings
from capicua.server.cluster import pulse, supervisor

settings.configure()
pulse.LOOK_EVERY_SECONDS, pulse.SILENT, supervisor.SECONDS_BETWEEN_STARTS = 0, 10**6, 0
own, started = pulse.Pulse(), pulse.Pulse()

def waits_for_ever():
    started.beat()
    own.beat()
    if started.signs.beats == 2:
        os.kill(os.getppid(), signal.SIGTERM)
    time.sleep(100)

supervisor.Supervisor([supervisor.Part("web", waits_for_ever, pulse=own)]).run()
print(started.signs.beats)
"""


@pytest.fixture
def signs():
    return Pulse()


def verdict(signs, each_second, seconds):
    """Returns how the process was found to hang, and after how many seconds."""
    watch = Watch(signs, os.getpid())
    signs.beat()
    watch.look()
    for second in range(1, seconds + 1):
        each_second()
        if how := watch.look():
            return how, second
    return None


def test_a_silent_process_has_15_seconds_if_it_is_idle_and_120_if_it_works(signs, monkeypatch):
    monkeypatch.setattr(pulse, "_cpu_seconds", lambda process: 7)
    assert verdict(signs, lambda: None, 200) == ("silent", 16)
    used = count()
    monkeypatch.setattr(pulse, "_cpu_seconds", lambda process: next(used) / 10)
    assert verdict(signs, lambda: None, 200) == ("silent", 120)


def test_a_process_whose_threads_are_never_free_does_not_hang_while_requests_end(signs):
    def next_request():
        signs.request_finished()
        signs.request_started()
        signs.beat()

    assert verdict(signs, next_request, 1000) is None


def test_a_request_has_five_minutes_and_longer_while_a_side_process_works(signs, monkeypatch):
    signs.request_started()
    monkeypatch.setattr(pulse.psutil.Process, "children", lambda process: [process])
    monkeypatch.setattr(pulse, "_cpu_seconds", lambda process: 0)
    assert verdict(signs, signs.beat, 1000) == ("request", 300)
    used = count(1)
    monkeypatch.setattr(pulse, "_cpu_seconds", lambda process: next(used))
    assert verdict(signs, signs.beat, 1000) is None


@pytest.mark.django_db(transaction=True)
def test_a_request_that_has_left_its_thread_is_not_taken_to_hang_there(signs):
    signals.request_finished.connect(signs.request_finished)
    signs.request_started()
    request = ASGIRequest({"method": "GET", "path": "/", MAY_LEAVE: True}, io.BytesIO())
    with pytest.raises(Leaving):
        following_work(lambda request: wait_outside(until=bool))(request)

    assert verdict(signs, signs.beat, 400) is None


@pytest.mark.skipif(sys.platform != "linux", reason="the server set-up is tested on Linux only")
def test_a_part_that_hangs_is_replaced():
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    done = subprocess.run(
        [sys.executable, "-c", SUPERVISING], cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60
    )
    assert (done.stdout, done.stderr.splitlines()[0]) == ("2\n", "hangs")
