"""Whatever a team or a player is called, the sheets that Capicúa writes are read back with that name."""

import json
from random import Random

import pytest
from django.utils import translation

from desk.teams.entering import add_team
from files.reading import read_roster, read_sheets
from files.reading.own_words import TITLES
from files.rosters import store_roster
from files.writing.downloads import write_file
from tests import builders
from tests.files import events
from tournaments.names import clean_name, name_key
from tournaments.team_entries import PlayerEntry, TeamEntry

pytestmark = pytest.mark.django_db

SIGNS = "- -- — * ___ : ``` 0 1 007 1.0 1e3 x ? =x +1 @a '-x '=x ' \" \"\" , ; | & <b> _x0041_ #REF! #N/A ‹x› ‹ › sep=;"
WORDS = "bye Descanso libre home Away local visitante goście ambos yes Total suma team Equipo player Jugador Cup"
ODD = [
    *f"{SIGNS} {WORDS}".split(),
    *["wolny los", "Total 2", '="x"', '"Ana"', "Ana (suplente)", "Ana - reserva", "Ana / Luis", "Ana y Luis", "(1)"],
    *["Ana pagó", "Ana 20€", "Libre", "N/A"],
    *["PeÃ±a", "a\u200bb", "a\xadb", "O'Neill", "1. Ana", "*Ana*", "Equipo 1", "Jugador 2", "x" * 199 + "-", "-" * 200],
]


def names_for(seed):
    """Returns every odd name, and some that are made of two or three of them."""
    chance = Random(seed)
    joined = [chance.choice(["", " "]).join(chance.sample(ODD[:-2], chance.randint(2, 3))) for _name in range(30)]
    names = list({name_key(name): clean_name(name) for name in (*joined, *ODD)}.values())
    chance.shuffle(names)
    return names


@pytest.mark.parametrize(("seed", "language", "separator"), [(1, "en", "comma"), (2, "es", "semicolon")])
def test_every_name_comes_back_from_the_roster_and_the_score_sheets(seed, language, separator):
    names, cup = names_for(seed), builders.tournament(0, pairs_per_team=1, system="swiss", rounds=1)
    names = names[: len(names) - 1 + len(names) % 2]
    entered = {name: [name, names[at - 1]] for at, name in enumerate(names)}
    for name, players in entered.items():
        add_team(cup.pk, TeamEntry(name, [PlayerEntry(player) for player in players]), builders.director())
    round, won = builders.next_round(cup), {}
    for at, game in enumerate(builders.games_of(round)):
        builders.hand(game, winner := ("home", "away")[at % 2], 30)
        won[game.match.home.name, game.match.away.name] = winner
    with translation.override(language):
        book = write_file(cup.pk, "tournament.xlsx")
        for roster in write_file(cup.pk, "teams.csv", separator), book:
            assert {team.name: [player.name for player in team.players] for team in read_roster(roster)} == entered
        for data, sheet in (write_file(cup.pk, "hands.csv", separator), None), (book, str(TITLES["hands"])):
            sheets = read_sheets(data, sheet=sheet)
            *hands, bye = sheets.rows
            assert sheets.faults == ()
            assert {(row.home_team, row.away_team): json.loads(row.entry_json)["winner"] for row in hands} == won
            assert bye.team == round.matches.get(away=None).home.name


def test_teams_that_only_an_apostrophe_tells_apart_keep_their_own_results():
    cup = builders.tournament(0, pairs_per_team=1)
    for name in "O’Neill", "O'Neill", "-", "Bye":
        add_team(cup.pk, TeamEntry(name, [PlayerEntry("Ana"), PlayerEntry("-")]), builders.director())
    builders.play_round(builders.next_round(cup))
    games = write_file(cup.pk, "games.csv")
    assert "‹-›".encode() in games
    events.import_sheets(copy := events.empty_copy(cup), games)
    assert [team.name for team in copy.teams.order_by("number")] == ["O’Neill", "O'Neill", "-", "Bye"]
    assert events.scores(copy) == events.scores(cup)


def test_individuals_with_odd_names_come_back_with_their_partners_and_results():
    cup, names = builders.individual_event(0), ["-", "Bye", "Total", "Ana / Luis", "1. Ana", "=x", "Partner", "0", "?"]
    for name in names:
        add_team(cup.pk, TeamEntry(name, [PlayerEntry(name)]), builders.director())
    builders.play_round(builders.next_round(cup))
    for file, sheet in ("games.csv", None), ("tournament.xlsx", "Hands"):
        copy = builders.individual_event(0, slug=file.partition(".")[0])
        roster = write_file(cup.pk, file if sheet else "teams.csv")
        store_roster(copy.pk, read_roster(roster, size=1), builders.director())
        events.import_sheets(copy, write_file(cup.pk, file), sheet)
        assert [team.name for team in copy.teams.order_by("number")] == names
        assert write_file(copy.pk, "games.csv") == write_file(cup.pk, "games.csv")
