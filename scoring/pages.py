"""The public pages of a tournament."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_tables2 import RequestConfig

import domino
from gameplay.models import SEATS, Game
from gameplay.recount import Facts, with_facts
from scoring.matches import match_cards
from scoring.ranking import CRITERIA
from scoring.standings import champions_of, standings_of
from scoring.tables import standings_table
from tournaments.access import public_page
from tournaments.models import Match, Tournament
from tournaments.schedule import planned_rounds
from tournaments.variants import PRESET_LABELS


@public_page
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rows = standings_of(tournament)
    context = {
        "tournament": tournament,
        "table": RequestConfig(request, paginate=False).configure(standings_table(tournament, rows)),
        "champions": champions_of(tournament, rows),
        "round": tournament.round_set.published().last(),
        "planned_rounds": planned_rounds(tournament),
        "ranking": [CRITERIA[name] for name in tournament.ranking],
    }
    return render(request, "scoring/standings.html", context)


@public_page
def latest_round(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if latest := tournament.round_set.published().last():
        return redirect(latest)
    return render(request, "scoring/no_round.html", {"tournament": tournament})


@public_page
def round(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    return render(request, "scoring/round.html", round_context(tournament, number))


@public_page
def match(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    matches = Match.objects.filter(round__in=tournament.round_set.published(), pk=match_id)
    games = get_object_or_404(matches).games.select_related(*SEATS)
    context = {"tournament": tournament, "card": match_cards(tournament, matches)[0], "games": games}
    return render(request, "scoring/match.html", context)


@public_page
def game(request: HttpRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    return render(request, "scoring/game.html", game_context(tournament, game_id))


@public_page
def team(request: HttpRequest, tournament: Tournament, team_id: int) -> HttpResponse:
    team = get_object_or_404(tournament.teams, pk=team_id)
    matches = Match.objects.filter(Q(home=team) | Q(away=team), round__in=tournament.round_set.published())
    lineup, seats = team.lineup, 2 * tournament.pairs_per_team
    context = {
        "tournament": tournament,
        "team": team,
        "row": next(standing.row for standing in standings_of(tournament) if standing.team == team),
        "pairs": [lineup[seat : seat + 2] for seat in range(0, seats, 2)],
        "reserves": lineup[seats:],
        "cards": match_cards(tournament, matches.order_by("-round__number")),
    }
    return render(request, "scoring/team.html", context)


@public_page
def rules(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    context = {
        "tournament": tournament,
        "preset": PRESET_LABELS[tournament.rules],
        "sentences": domino.describe(tournament.game_rules),
        "ranking": [CRITERIA[name] for name in tournament.ranking],
    }
    return render(request, "scoring/rules.html", context)


def round_context(tournament: Tournament, number: int) -> dict[str, Any]:
    rounds = tournament.round_set.published()
    round = get_object_or_404(rounds, number=number)
    cards = match_cards(tournament, round.matches.all())
    return {"tournament": tournament, "round": round, "rounds": rounds, "cards": cards}


def game_context(tournament: Tournament, game_id: int) -> dict[str, Any]:
    games = with_facts(Game.objects.filter(match__round__tournament=tournament))
    game = get_object_or_404(games.select_related("match__home", "match__away", *SEATS), pk=game_id)
    facts = Facts.of(game)
    sheet = facts.sheet()
    names = [str(game.match.home), str(game.match.away)]
    lines = [(line, line.result.explain(names)) for line in sheet.lines]
    return {"tournament": tournament, "game": game, "facts": facts, "sheet": sheet, "lines": lines}
