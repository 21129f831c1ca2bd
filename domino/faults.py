"""What can be wrong with a play. `place` counts the written plays from 1."""

from domino.errors import FalsePass, IllegalPlay, MalformedRecord
from domino.messages import Message, gettext_noop, say
from domino.tiles import tile_of


def _illegal(code: str, template: str, place: int, **params: str | int | Message) -> IllegalPlay:
    return IllegalPlay(code, say(template, play=place, **params), place, "plays")


def hand_over(place: int) -> IllegalPlay:
    return _illegal("hand_over", gettext_noop("Play %(play)s comes after the end of the hand."), place)


def not_held(place: int, seat: int, play: str) -> IllegalPlay:
    template = gettext_noop("Play %(play)s: it is the turn of seat %(seat)s, which does not hold %(tile)s.")
    return _illegal("not_held", template, place, seat=seat, tile=tile_of(play))


def already_played(place: int, play: str) -> IllegalPlay:
    template = gettext_noop("Play %(play)s: the tile %(tile)s is already on the table.")
    return _illegal("not_held", template, place, tile=tile_of(play))


def must_open_double_six(place: int) -> IllegalPlay:
    template = gettext_noop("Play %(play)s: the first hand of a game opens with the double six.")
    return _illegal("must_open_double_six", template, place)


def no_match(place: int, play: str, ends: tuple[int, int]) -> IllegalPlay:
    template = gettext_noop(
        "Play %(play)s: %(tile)s does not fit the ends, %(left)s and %(right)s. The half that touches comes first."
    )
    return _illegal("no_match", template, place, tile=play, left=ends[0], right=ends[1])


def false_pass(place: int, seat: int, could_play: str) -> FalsePass:
    template = gettext_noop("Play %(play)s: seat %(seat)s passes, but could play %(tile)s.")
    return FalsePass("false_pass", say(template, play=place, seat=seat, tile=tile_of(could_play)), place, "plays")


def unfinished() -> MalformedRecord:
    return MalformedRecord("unfinished", say(gettext_noop("The plays stop before the hand is over.")), field="plays")


def nothing_to_solve() -> IllegalPlay:
    return IllegalPlay("hand_over", say(gettext_noop("The hand is over, so there is no play to find.")), field="plays")
