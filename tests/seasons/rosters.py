"""Builds seasons whose events have only their entries. Every name is made up."""

from decimal import Decimal

from desk.setup.tournaments import create_tournament
from desk.teams.entering import add_team
from seasons.desk.event_list import put_event
from seasons.desk.lifecycle import create_season
from seasons.register.decisions import join_people, keep_apart
from seasons.register.gathering import register_of
from seasons.register.members import change_member
from tests.builders import director
from tournaments.team_entries import PlayerEntry, TeamEntry


def event(slug, *teams, by=None, **settings):
    """Each team is written as "Club: Name, Name#licence", and is called after its club."""
    cup = create_tournament({"name": slug.title(), "slug": slug, "pairs_per_team": 1, **settings}, by or director())
    for team in teams:
        enter(cup, team)
    return cup


def enter(cup, team):
    club, _colon, names = team.partition(": ")
    players = [PlayerEntry(*name.split("#")) for name in names.split(", ")]
    return add_team(cup.pk, TeamEntry(club, players, club), director())


def season_of(*events, name="Year", **options):
    season = create_season({"name": name}, director(), **options)
    for cup in events:
        put_event(season.pk, cup.pk, director())
    return season


def key(season, name):
    return next(person.key for person in register_of(season).people if person.name == name)


def who_is_who(season):
    """Each person's name, with the teams that they were on."""
    people = register_of(season).people
    return sorted((person.name, *(each.team_name for each in person.appearances)) for person in people)


def season_around(cup):
    """The season of the format's fixture, with two people kept apart and two joined."""
    season, by = season_of(cup), director()
    first, second = ([f"p{player.pk}" for player in team.lineup] for team in cup.teams.all()[:2])
    put_event(season.pk, cup.pk, by, Decimal("1.5"))
    keep_apart(season.pk, first[1], second[1], by)
    join_people(season.pk, first[2], second[2], by)
    change_member(season.pk, first[2], {"name": "Inés Ñúñez", "tags": ["u21"]}, by)
    return season
