"""Tournaments whose every name is as long as a name can be."""

from desk.teams.entering import add_team
from tests import builders
from tournaments.team_entries import PlayerEntry, TeamEntry

WORDS = " María de los Ángeles Peña Wiśniewska-Ibáñez"
# The widest letter, with no space to break a line at.
WIDEST = "W"


def long_name(start, filling=WORDS, length=200):
    return (start + filling * length)[: length - 1] + "!"


def long_named(teams, filling=WORDS, **settings):
    cup = builders.tournament(0, name=long_name("Cup", filling), venue=long_name("Hall", filling), **settings)
    for team in range(teams):
        players = [PlayerEntry(long_name(f"P{team}.{seat}", filling)) for seat in range(2 * cup.pairs_per_team)]
        add_team(cup.pk, TeamEntry(long_name(f"T{team}", filling), players), builders.director())
    return cup
