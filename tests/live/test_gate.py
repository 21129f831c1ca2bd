import json
import random
import sys

import pytest

from tests.live.running import next_event, running
from tests.live.site import BODY_LIMIT, UPLOAD_LIMIT


def upload_head(length):
    return f"POST /upload/ HTTP/1.1\r\nHost: hall\r\nContent-Length: {length}\r\n\r\n"


def test_slow_uploads_slow_readers_and_streams_hold_nobody_up(site, name):
    site.store(name)
    for _ in range(5):
        site.dial(upload_head(100) + "half")
        site.dial("GET /large/ HTTP/1.1\r\nHost: hall\r\n\r\n")
        next_event(site.watch(f"/data/{name}/"))
    assert site.ask("/echo/").read() == b"Accepted"


def test_a_body_at_the_limit_arrives_whole(site):
    content = random.Random(1).randbytes(UPLOAD_LIMIT)
    assert site.ask("/upload/", content).read() == content


def test_a_body_declared_too_large_is_refused_before_it_is_sent(site):
    assert site.dial(upload_head(UPLOAD_LIMIT + 1)).recv(12) == b"HTTP/1.1 413"


def test_a_client_that_sends_everything_first_still_reads_the_refusal(site):
    answer = site.ask("/upload/", b"x" * 20_000_000)
    assert answer.status == 413
    assert json.load(answer) == {
        "code": "too_large",
        "detail": "This is too large to send. The limit is 1.9\xa0MB.",
    }


def test_a_body_of_undeclared_length_is_refused_at_its_paths_limit(site):
    answer = site.ask("/echo/", iter([b"x" * BODY_LIMIT, b"x"]), Accept="text/html")
    assert (answer.status, answer.read().decode()) == (413, "This is too large to send. The limit is 1000\xa0bytes.")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_an_upload_that_the_disk_has_no_room_for_is_refused_with_the_cause(tmp_path):
    import resource

    with running(tmp_path) as site:
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (300_000, 300_000))
        answer = site.ask("/upload/", b"x" * 900_000)
        assert (answer.status, json.load(answer)["code"]) == (503, "disk_failed")
        assert site.ask("/echo/").read() == b"Accepted"


def test_an_upload_that_stops_is_given_up(tmp_path):
    with running(tmp_path, "gate.STALLED_SECONDS=0.1") as site:
        assert site.dial(upload_head(100) + "half").recv(12) == b"HTTP/1.1 408"
