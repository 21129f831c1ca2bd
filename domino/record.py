"""A hand written down: its rules, its deal and its plays."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from domino.errors import MalformedRecord, malformed
from domino.messages import Message, gettext_noop, quoted, say
from domino.reading import MOST_POINTS, a_list, an_object, pip_counts, seat_number, whole_number, yes_or_no
from domino.rules import DEFAULT_PRESET, Rules, nearest_preset, rules_for
from domino.tiles import PASS, PLAYS, tile_of

Tiles = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Record:
    """A hand, finished or not. Reading one checks its shape; `replay` checks its tiles and plays.

    Somebody who noted the plays without seeing the deal gives, in place of `deal`, the tiles `left` or their `pips`.
    """

    rules: Rules
    opener: int
    deal: Tiles | None
    plays: tuple[str, ...] = ()
    number: int = 1
    first_pass_paid: bool = False
    left: Tiles | None = None
    pips: tuple[int, ...] | None = None

    @classmethod
    def from_json(cls, written: Mapping[str, Any]) -> "Record":
        given = {key: value for key, value in an_object(written, "record").items() if value is not None}
        rules = rules_for(given.get("rules", DEFAULT_PRESET), given.get("options"))
        number = whole_number(given.get("number", 1), "number", 1, MOST_POINTS)
        return read_record(given, rules, number, yes_or_no(given.get("first_pass_paid", False), "first_pass_paid"))

    def to_json(self) -> dict[str, Any]:
        preset, options = nearest_preset(self.rules)
        written = {
            "rules": preset,
            "options": options or None,
            "number": self.number,
            "first_pass_paid": self.first_pass_paid or None,
            "opener": self.opener,
            "deal": self.deal and [list(tiles) for tiles in self.deal],
            "plays": list(self.plays),
            "left": self.left and [list(tiles) for tiles in self.left],
            "pips": self.pips and list(self.pips),
        }
        return {key: value for key, value in written.items() if value is not None}


def read_record(written: object, rules: Rules, number: int, first_pass_paid: bool) -> Record:
    """A record in a known game: what it says of its own rules and number is not even read."""
    given = an_object(written, "record")
    opener = seat_number(given.get("opener"), "opener")
    plays = tuple(_play(play, place) for place, play in enumerate(a_list(given.get("plays"), "plays"), 1))
    deal = left = pips = None
    if given.get("deal") is not None:
        deal = _tiles(given["deal"], "deal")
    elif given.get("left") is not None:
        left = _tiles(given["left"], "left")
    elif given.get("pips") is not None:
        pips = pip_counts(given["pips"])
    else:
        raise malformed("deal", say(gettext_noop("A record needs its “deal”, or the tiles “left”, or their “pips”.")))
    return Record(rules, opener, deal, plays, number, first_pass_paid, left, pips)


def _play(value: object, place: int) -> str:
    if isinstance(value, str) and (value == PASS or value in PLAYS):
        return value
    raise unreadable_play(value, place)


def unreadable_play(value: object, place: int) -> MalformedRecord:
    template = gettext_noop("Play %(play)s: “%(value)s” is neither a tile, such as 6-3, nor “pass”.")
    return malformed("plays", say(template, play=place, value=quoted(value)), place)


def _tiles(value: object, field: str) -> Tiles:
    seats = tuple(tuple(a_list(tiles, field)) for tiles in a_list(value, field))
    for tiles in seats:
        for tile in tiles:
            if not isinstance(tile, str) or tile not in PLAYS:
                raise malformed(field, say(gettext_noop("“%(value)s” is no tile. Write 6-3."), value=quoted(tile)))
    return seats


def bad_deal(field: str, message: Message) -> MalformedRecord:
    return MalformedRecord("bad_deal", message, field=field)


def masks_of(rules: Rules, seats: Tiles, field: str) -> list[int]:
    """Each seat's tiles as a set, if there are four seats and every tile is in the set just once."""
    if len(seats) != 4:
        raise bad_deal(field, say(gettext_noop("“%(field)s” must list the tiles of four seats."), field=field))
    masks, seen = [0, 0, 0, 0], 0
    for seat, tiles in enumerate(seats):
        for tile in tiles:
            if tile not in PLAYS or max(PLAYS[tile][:2]) > rules.highest:
                raise bad_deal(field, say(gettext_noop("The set has no tile %(tile)s."), tile=quoted(tile)))
            bit = PLAYS[tile][2]
            if seen & bit:
                raise bad_deal(field, say(gettext_noop("The tile %(tile)s is there twice."), tile=tile_of(tile)))
            seen |= bit
            masks[seat] |= bit
    return masks
