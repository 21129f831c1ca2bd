"""Sends what changed to those who are watching it. See docs/live.md."""

from live.answers import is_redraw, page, stream
from live.feeds import close, wake
from live.gate import Gate
from live.lanes import give_way
from live.sources import Gone, Topic
from live.streams import Streams

__all__ = ["Gate", "Gone", "Streams", "Topic", "close", "give_way", "is_redraw", "page", "stream", "wake"]
