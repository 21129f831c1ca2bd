"""What a view hands over for its stream: how to render it, for whom, and how often."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import tzinfo
from enum import Enum, auto
from typing import Any, Protocol

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import get_script_prefix, set_script_prefix
from django.utils import timezone, translation

from live.events import Event, as_json, digest, message

Topic = int | str


class Gone(Exception):
    """A render raises this to end its stream for good. Http404 and PermissionDenied do the same."""


class State(Protocol):
    version: str

    def event(self, since: str) -> Event:
        """Returns the event for a viewer who has the version `since`."""


class Data:
    """Holds a JSON value, which is always sent whole."""

    def __init__(self, value: Any) -> None:
        line = as_json(value)
        self.version = digest(line)
        self.whole = message(self.version, line)

    def event(self, since: str) -> Event:
        return self.whole


class Pace(Enum):
    """Says which thread renders a stream. Each pace has its own, so a long table never keeps a player waiting."""

    PAGE = auto()
    DATA = auto()
    PROMPT = auto()


@dataclass(frozen=True)
class Source:
    topic: Topic
    key: Hashable
    render: Callable[[], State]
    pace: Pace
    every: float
    refresh: float | None
    language: str | None = field(default_factory=translation.get_language)
    zone: tzinfo = field(default_factory=timezone.get_current_timezone)
    prefix: str = field(default_factory=get_script_prefix)

    @property
    def audience(self) -> Hashable:
        """Returns a key that is equal for the viewers who share a render."""
        return self.topic, self.key, self.pace, self.language, str(self.zone)

    def state(self) -> State:
        try:
            with self._as_the_viewer():
                return self.render()
        except (Http404, PermissionDenied) as refusal:
            raise Gone from refusal

    @contextmanager
    def _as_the_viewer(self) -> Iterator[None]:
        set_script_prefix(self.prefix)
        with translation.override(self.language), timezone.override(self.zone):
            yield


@dataclass
class Handover:
    """Travels in the ASGI scope. A view fills it to have the wrapper hold its stream."""

    SCOPE_KEY = "live.handover"

    source: Source | None = None
    greeting: Event | None = None
