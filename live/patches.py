"""What a browser must change to get from one version of a page to another."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from live.events import Event, as_json, digest, message
from live.parts import Part, every_part, find_regions, text_of

# About 10 MB: a few minutes of a busy 120-row table.
REMEMBERED_PARTS = 30_000


@dataclass(frozen=True)
class Outline:
    """Holds a version of a page without its text, which is enough to tell what a viewer of that version lacks."""

    version: str
    regions: tuple[Part, ...]
    size: int


class Outlines:
    """Keeps the recent outlines, and any older one that a viewer still holds."""

    def __init__(self) -> None:
        self.known: WeakValueDictionary[str, Outline] = WeakValueDictionary()
        self.recent: OrderedDict[str, Outline] = OrderedDict()
        self.size = 0
        self.lock = threading.Lock()

    def remember(self, outline: Outline) -> Outline:
        with self.lock:
            outline = self.known.setdefault(outline.version, outline)
            if self.recent.pop(outline.version, None) is None:
                self.size += outline.size
            self.recent[outline.version] = outline
            while self.size > REMEMBERED_PARTS:
                self.size -= self.recent.popitem(last=False)[1].size
            return outline


outlines = Outlines()


class Snapshot:
    """Holds one render of a page. Its version comes from its text, so it means the same in every process."""

    def __init__(self, html: str) -> None:
        self.html = html
        self.regions = find_regions(html)
        self.version = digest("".join(text_of(html, region) for region in self.regions))
        size = sum(1 for region in self.regions for _ in every_part(region))
        self.outline = outlines.remember(Outline(self.version, self.regions, size))
        self.events: dict[str, Event] = {}

    def stamped(self) -> str:
        """Returns the whole page, with its version on each region for the browser to send back."""
        html = self.html
        for region in reversed(self.regions):
            after_name = region.start + len(html[region.start : region.start + 100].split(maxsplit=1)[0])
            html = f'{html[:after_name]} data-live-version="{self.version}"{html[after_name:]}'
        return html

    def event(self, since: str) -> Event:
        old = outlines.known.get(since)
        key = since if old else ""
        if key not in self.events:
            self.events[key] = message(self.version, as_json(self._patch(old)))
        return self.events[key]

    def _patch(self, old: Outline | None) -> dict[str, Any]:
        ids = [region.id for region in self.regions]
        if old is None or [region.id for region in old.regions] != ids:
            return {"regions": ids, "changes": [self._whole(region) for region in self.regions]}
        pairs = zip(old.regions, self.regions, strict=True)
        return {"changes": [change for before, now in pairs for change in self._changes(before, now)]}

    def _whole(self, part: Part) -> dict[str, Any]:
        return {"id": part.id, "html": text_of(self.html, part)}

    def _changes(self, old: Part, new: Part) -> Iterator[dict[str, Any]]:
        if old.frame != new.frame:
            yield self._whole(new)
            return
        for old_run, run in zip(old.runs, new.runs, strict=True):
            had = {part.id: part for part in old_run.parts}
            for part in run.parts:
                if part.id in had:
                    yield from self._changes(had[part.id], part)
            if list(had) != [part.id for part in run.parts]:
                places = {name: place for place, name in enumerate(had)}
                # A part that stays is named by its old place; a new one comes as HTML.
                order = [places[part.id] if part.id in had else text_of(self.html, part) for part in run.parts]
                yield {"id": old_run.parts[0].id, "count": len(had), "order": order, "spaced": run.spaced}
