"""Holds the sentences for doubts that are raised in more than one place."""

from django.utils.translation import gettext as _

from files.reading.faults import excerpt


def taken_for_a_note(line: str) -> str:
    return _("“%(line)s” was taken for a note.") % {"line": excerpt(line)}


def part_taken_for_a_note(line: str, note: str) -> str:
    return _("In “%(line)s”, “%(note)s” was taken for a note.") % {"line": excerpt(line), "note": excerpt(note)}


def taken_for_a_club(line: str, club: str) -> str:
    return _("In “%(line)s”, “%(club)s” was taken for a club.") % {"line": excerpt(line), "club": excerpt(club)}


def taken_for_several_players(line: str) -> str:
    return _("“%(line)s” was taken for several players.") % {"line": excerpt(line)}


def seems_not_to_play(line: str) -> str:
    return _("“%(line)s” seems to name someone who is not playing.") % {"line": excerpt(line)}


def stands_under(heading: str) -> str:
    return _("It stands under “%(heading)s”.") % {"heading": excerpt(heading)}


def is_left_out(line: str, why: str) -> str:
    return _("“%(line)s” is left out.") % {"line": excerpt(line)} + " " + why
