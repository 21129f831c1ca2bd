"""Sends what changed to those who are watching it. See docs/live.md."""

from live.answers import is_redraw, page, stream
from live.executors import LowPriorityExecutor, after_requests, request_at_work, yield_to_requests
from live.feeds import close, wake
from live.gate import Gate
from live.sources import Gone, Topic
from live.streams import Streams

__all__ = [
    "Gate",
    "Gone",
    "LowPriorityExecutor",
    "Streams",
    "Topic",
    "after_requests",
    "close",
    "is_redraw",
    "page",
    "request_at_work",
    "stream",
    "wake",
    "yield_to_requests",
]
