import os
import threading

import pytest

from capicua.server import dispatcher
from common import background
from common.refusals import Conflict
from common.side_process import SideProcess


@pytest.fixture
def due_work(monkeypatch):
    """Keeps the site's own tasks out, and the tests' tasks from staying."""
    dispatcher.autodiscover_modules("tasks")
    work = []
    monkeypatch.setattr(background, "DUE_WORK", work)
    monkeypatch.setattr(dispatcher, "DUE_WORK", work)
    monkeypatch.setattr(dispatcher, "LOOK_EVERY_SECONDS", 0.01)


def test_each_due_id_is_run_once_and_a_failing_one_holds_up_no_other(due_work):
    due, tried, done = [1, 2, 3], [], threading.Event()

    @background.runs_when_due(lambda: list(due))
    def work_off(number):
        tried.append(number)
        if number == 1:
            raise ValueError("This one always fails.")
        due.remove(number)
        if due == [1]:
            done.set()

    with dispatcher.Dispatcher():
        assert done.wait(30)
    assert tried[:3] == [1, 2, 3]


def refuse():
    raise Conflict("Not now.", code="busy", field="number")


def test_a_side_process_is_another_process_and_passes_refusals_back():
    side = SideProcess()

    assert side.run(os.getpid) != os.getpid()
    with pytest.raises(Conflict) as refused:
        side.run(refuse)
    assert (refused.value.message, refused.value.code, refused.value.field) == ("Not now.", "busy", "number")
