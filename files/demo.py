"""A made-up tournament, played by bots."""

import json
from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

import domino
from common.refusals import Refusal
from desk.rounds.publishing import publish_round
from desk.setup.tournaments import create_tournament, free_slug
from desk.teams.entering import add_team
from files.reading import HandRow, Sheets
from files.sheets.importing import GAMES_AT_ONCE, store_sheets
from gameplay.models import Game
from tournaments import limits
from tournaments.actors import PROGRAM
from tournaments.choices import System
from tournaments.models import GAME_TEAMS, Round, Tournament
from tournaments.models.tournament import new_seed
from tournaments.pairing import round_robin_length
from tournaments.schedule import planned_rounds
from tournaments.team_entries import PlayerEntry, TeamEntry

TEAMS = 6
ROUND_ROBIN_TEAMS = 10

# Made up: any likeness to real people or clubs is chance.
TEAM_NAMES = "Doble Seis, La Salida, El Tranque, Blanca Doble, Los Pases, La Pollona, Siete Fichas, El Cierre"
FIRST_NAMES = "Ana Andrés Belén Carmen Dolores Emilio Héctor Inés Iván Julián Lucía Marta Óscar Pilar Ramón Rocío Tomás"
SURNAMES = "Acosta Báez Castaño Díaz Espinal Ferrer Gil Ibáñez León Marín Núñez Ortiz Peña Quirós Reyes Solís Vélez"


def play_demo(
    *, teams: int = TEAMS, rounds: int | None = None, seed: int | None = None, under_way: bool = False
) -> Tournament:
    """`under_way` stops in the middle of the last round."""
    if not 2 <= teams <= limits.TEAMS:
        raise Refusal(_("A demo has 2 to %(limit)s teams.") % {"limit": limits.TEAMS}, field="teams")
    if rounds is not None and not 1 <= rounds <= limits.ROUNDS:
        raise Refusal(_("A demo has 1 to %(limit)s rounds.") % {"limit": limits.ROUNDS}, field="rounds")
    seed = new_seed() if seed is None else seed % 2**31
    chance = Random(seed)
    with transaction.atomic():
        settings = {"name": _("Demo cup"), "slug": free_slug("demo"), "seed": seed}
        tournament = create_tournament(settings | _system_for(teams, rounds), PROGRAM, demo=True)
        _enter_teams(tournament, teams, chance)
        last = planned_rounds(tournament)
        if rounds and rounds > last:
            message = _("With %(teams)s teams there can be no more rounds than %(rounds)s.")
            raise Refusal(message % {"teams": teams, "rounds": last}, field="rounds")
    for number in range(1, last + 1):
        round, _new = publish_round(tournament.pk, number, PROGRAM)
        _play_round(round, chance, half_way=under_way and number == last)
    return tournament


def _system_for(teams: int, rounds: int | None) -> dict[str, Any]:
    """A round robin, unless it would be long or the rounds asked for are at most half of it."""
    whole = round_robin_length([range(teams)])
    if rounds is None and teams > ROUND_ROBIN_TEAMS:
        return {"system": System.SWISS, "rounds": (teams - 1).bit_length() + 1}
    if rounds and 2 * rounds <= whole:
        return {"system": System.SWISS, "rounds": rounds}
    return {"rounds": rounds}


def _enter_teams(tournament: Tournament, teams: int, chance: Random) -> None:
    names = TEAM_NAMES.split(", ")
    people = [" ".join(name) for name in product(FIRST_NAMES.split(), SURNAMES.split(), SURNAMES.split())]
    for index in range(teams):
        lap, place = divmod(index, len(names))
        name = f"{names[place]} {lap + 1}" if lap else names[place]
        players = [PlayerEntry(person) for person in chance.sample(people, tournament.entrant.size)]
        add_team(tournament.pk, TeamEntry(name, players), PROGRAM)


def _play_round(round: Round, chance: Random, half_way: bool) -> None:
    """The bots play while nothing is locked, and hand in their sheets, so that a running server goes on as usual."""
    games = list(Game.objects.filter(match__round=round).select_related(*GAME_TEAMS).order_by("pk"))
    for start in range(0, len(games), GAMES_AT_ONCE):
        rows: list[HandRow] = []
        for game in games[start : start + GAMES_AT_ONCE]:
            if not half_way or game.rotation == 1:
                rows += _play(round, game, chance, limits.HANDS_PER_GAME)
            elif game.rotation == 2:
                rows += _play(round, game, chance, chance.randint(2, 6))
        store_sheets(round.tournament_id, Sheets(tuple(rows), (), ()), PROGRAM)


def _play(round: Round, game: Game, chance: Random, most_hands: int) -> Iterator[HandRow]:
    bots, so_far = [domino.BOTS["club"]] * 2, domino.Game(round.game_rules)
    seating = (
        game.rotation,
        str(game.match.home_side),
        game.home_pair,
        str(game.match.away_side),
        game.away_pair,
        game.table,
    )
    while not so_far.finished and so_far.number <= most_hands:
        record = domino.play_hand(so_far, bots, chance)
        yield HandRow(so_far.number, round.number, *seating, json.dumps({"record": record.to_json()}), so_far.number)
        so_far = so_far.after(domino.replay(record))
