"""Sends what changed to those who are watching it. See docs/live.md."""

from live.answers import is_redraw, page, stream
from live.executors import yield_to_requests
from live.feeds import close, wake
from live.gate import Gate
from live.sources import Gone, Topic
from live.streams import Streams

__all__ = ["Gate", "Gone", "Streams", "Topic", "close", "is_redraw", "page", "stream", "wake", "yield_to_requests"]
