import gzip
import json
import re
import signal
import sys
import zlib

import pytest

import live
from tests.live.running import PATIENCE, eventually, next_event, running

ROWS = [[1, "Ana"], [2, "Luis"], [3, "Marta"]]


def test_a_stream_starts_with_the_current_state_and_is_not_to_be_buffered(site, name):
    site.store(name, text="one\r\n\ndata: two\u2028ñ")
    stream = site.watch(f"/data/{name}/")
    assert next_event(stream)["data"] == {"text": "one\r\n\ndata: two\u2028ñ"}
    assert stream.headers["Content-Type"] == "text/event-stream; charset=utf-8"
    assert stream.headers["X-Accel-Buffering"] == "no"
    assert "no-store" in stream.headers["Cache-Control"]
    assert stream.headers["Content-Security-Policy"] == "default-src 'self'"
    assert "Content-Length" not in stream.headers


def test_a_refusal_by_the_view_is_an_ordinary_answer(site):
    assert site.watch("/data/missing/").status == 404


def test_a_change_by_another_process_is_seen(site, name):
    site.store(name, score=1)
    stream = site.watch(f"/data/{name}/")
    next_event(stream)
    site.store(name, score=2)
    assert next_event(stream)["data"] == {"score": 2}


def test_a_wake_alone_tells_of_a_change(site, name):
    site.store(name, score=1)
    stream = site.watch(f"/data/{name}/")
    next_event(stream)
    site.ask(f"/save/{name}/", '{"score": 2}')
    assert next_event(stream)["data"] == {"score": 2}


def test_waking_is_harmless_without_a_server():
    assert live.wake("unwatched") is None


def test_viewers_share_a_render_and_hold_no_thread(site, name):
    site.store(name, score=1)
    streams = [site.watch(f"/data/{name}/") for _ in range(40)]
    for stream in streams:
        next_event(stream)
    before = site.figures()["renders"][name]
    site.store(name, score=2)
    assert [next_event(stream)["data"] for stream in streams] == [{"score": 2}] * 40
    assert site.figures()["renders"][name] == before + 1
    assert site.figures()["threads"] < 15


def test_a_burst_of_changes_is_sent_as_its_last_state(site, name):
    site.store(name, score=0)
    stream = site.watch(f"/data/{name}/?every=1.5")
    next_event(stream)
    for score in (1, 2, 3):
        site.ask(f"/save/{name}/", json.dumps({"score": score}))
    assert next_event(stream)["data"] == {"score": 3}


def test_each_viewer_gets_their_own_language_and_time_zone(site, name):
    site.store(name, viewer=True)
    viewers = [["es", "America/Caracas"], ["pl", "America/Caracas"], ["pl", "Europe/Warsaw"]]
    streams = [site.watch(f"/data/{name}/", Accept_Language=language, Zone=zone) for language, zone in viewers]
    assert [next_event(stream)["data"] for stream in streams] == viewers


def test_refresh_renders_again_without_a_change(site, name):
    site.store(name, counter=True)
    stream = site.watch(f"/data/{name}/?refresh=0.1")
    assert [next_event(stream)["data"] for _ in range(3)] == [1, 2, 3]


def test_an_idle_stream_carries_only_heartbeats(site, name):
    site.store(name, score=1)
    stream = site.watch(f"/data/{name}/")
    next_event(stream)
    site.store(name, score=1)
    assert stream.read(6) == b":\n\n:\n\n"


@pytest.mark.parametrize("route", ["data", "board"])
def test_a_stream_ends_when_its_subject_is_gone(site, name, route):
    site.store(name, rows=ROWS)
    stream = site.watch(f"/{route}/{name}/")
    while "id" not in next_event(stream):
        pass
    site.delete(name)
    assert next_event(stream)["event"] == "gone"
    assert next_event(stream) is None


def test_a_render_that_keeps_failing_ends_the_stream_without_saying_gone(site, name):
    site.store(name, broken=True)
    assert next_event(site.watch(f"/data/{name}/")) is None
    assert "This board is broken on purpose." in site.log.read_text()


def test_a_page_is_sent_only_what_changed_since_it_was_loaded(site, name):
    site.store(name, rows=ROWS)
    version = re.search(r'data-live-version="(\w+)"', site.ask(f"/board/{name}/").read().decode())[1]
    site.store(name, rows=[[1, "Ana"], [2, "Luisa"], [3, "Marta"]])
    stream = site.watch(f"/board/{name}/", Last_Event_ID=version)
    assert next_event(stream)["event"] == "csrf"
    (change,) = next_event(stream)["data"]["changes"]
    assert change["id"] == "row-2"
    assert "Luisa" in change["html"]


def test_a_compressed_stream_is_readable_event_by_event_and_whole(site, name):
    site.store(name, text="capicúa " * 1000)
    stream = site.watch(f"/data/{name}/", Accept_Encoding="gzip, deflate")
    assert stream.headers["Content-Encoding"] == "gzip"
    decompressor, raw, text = zlib.decompressobj(31), b"", b""
    while not text.endswith(b"}\n\n"):
        raw += (chunk := stream.read1())
        text += decompressor.decompress(chunk)
    site.delete(name)
    raw += stream.read()
    assert gzip.decompress(raw).decode().count("capicúa") == 1000
    assert len(raw) < 500


def test_gzip_with_no_weight_is_not_used(site, name):
    site.store(name)
    assert "Content-Encoding" not in site.watch(f"/data/{name}/", Accept_Encoding="gzip;q=0, br").headers


def test_a_viewer_who_leaves_is_forgotten(site, name):
    site.store(name)
    stream = site.watch(f"/data/{name}/")
    next_event(stream)
    assert site.figures()["feeds"] > 0
    stream.close()
    eventually(lambda: site.figures()["feeds"] == 0)


def test_a_viewer_who_does_not_read_is_dropped(site, name):
    site.store(name, text="x" * 8_000_000)
    site.dial(f"GET /data/{name}/ HTTP/1.1\r\nHost: hall\r\n\r\n")
    eventually(lambda: name in site.figures()["renders"])
    eventually(lambda: site.figures()["feeds"] == 0)
    assert "without completing" not in site.log.read_text()


def test_a_stream_ends_after_its_lifetime(tmp_path):
    with running(tmp_path, "streams.LIFETIME_SECONDS=0.3") as site:
        site.store("board")
        assert b"gone" not in site.watch("/data/board/").read()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process.")
def test_open_and_stalled_streams_do_not_block_ctrl_c(tmp_path):
    with running(tmp_path, "streams.STALLED_SECONDS=600", "streams.HEARTBEAT_SECONDS=0.05") as site:
        site.store("large", text="x" * 8_000_000)
        site.store("small")
        site.dial("GET /data/large/ HTTP/1.1\r\nHost: hall\r\n\r\n")
        eventually(lambda: "large" in site.figures()["renders"])
        stream = site.watch("/data/small/")
        next_event(stream)
        site.process.send_signal(signal.SIGINT)
        assert next_event(stream) is None
        site.process.wait(PATIENCE)
        assert "ERROR" not in site.log.read_text()
