"""A round, a match and a game."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

import domino
from gameplay.facts import Facts, with_facts
from gameplay.models import SEATS, Game
from scoring.format import effectiveness_by_example, format_of
from scoring.lookups import match_or_404, round_or_404
from scoring.match_cards import card_on
from scoring.pages import watching
from scoring.pages.watching import Context, drawn, scoreboard_page, show
from scoring.pictures.race import race_of
from scoring.ranking import CRITERIA
from scoring.scoreboard import Scoreboard
from tournaments.models import GAME_TEAMS, Match, Tournament
from tournaments.variants import PRESET_LABELS


@scoreboard_page
def latest_round(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    if board.current_round:
        return redirect("round", board.tournament.slug, board.current_round.number)
    context = {"title": _("Rounds")}
    return show(request, board, "scoring/no_round.html", context.copy, topic=watching.programme(board))


@scoreboard_page
def round(request: HttpRequest, board: Scoreboard, number: int) -> HttpResponse:
    round = round_or_404(board, number)

    def context() -> Context:
        return {
            "title": str(round),
            "round": round,
            "rounds": board.programme.rounds.values(),
            "cards": [drawn_card(board, match) for match in board.programme.matches_in(round)],
        }

    return show(request, board, "scoring/round.html", context, topic=watching.any_change(board))


@scoreboard_page
def match(request: HttpRequest, board: Scoreboard, match_id: int) -> HttpResponse:
    match = match_or_404(board, match_id)

    def context() -> Context:
        card = card_on(board, match)
        rows = card.rotations if card.has_sheet else []
        rotations = [[(game, *board.programme.pairs_in(game)) for game in games] for games in rows]
        return {"title": str(match), "match": match, "card": drawn_card(board, match), "rotations": rotations}

    return show(request, board, "scoring/match.html", context, topic=watching.one_match(board, match_id))


@scoreboard_page
def game(request: HttpRequest, board: Scoreboard, game_id: int) -> HttpResponse:
    matches = [match for match, games in board.games.items() for game in games if game.id == game_id]
    if not matches:
        raise Http404

    def context() -> Context:
        found = game_context(board.tournament, game_id)
        race = None if found["facts"].final else race_of(found["sheet"])
        return found | {"title": str(found["game"]), "race": race}

    return show(request, board, "scoring/game.html", context, topic=watching.one_match(board, matches[0]))


@scoreboard_page
def rules(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    def context() -> Context:
        tournament = board.tournament
        return {
            "title": _("Rules"),
            "format": format_of(tournament),
            "preset": PRESET_LABELS[tournament.rules],
            "sentences": domino.describe(tournament.game_rules),
            "ranking": [CRITERIA[name] for name in tournament.ranking],
            "effectiveness": effectiveness_by_example(tournament),
        }

    return show(request, board, "scoring/rules.html", context, topic=watching.programme(board))


def drawn_card(board: Scoreboard, match: Match) -> SafeString:
    return drawn(
        board, "parts/match.html", match.pk, board.games.get(match.pk), lambda: {"card": card_on(board, match)}
    )


def game_context(tournament: Tournament, game_id: int) -> dict[str, Any]:
    games = with_facts(Game.objects.filter(match__round__tournament=tournament))
    game = get_object_or_404(games.select_related(*GAME_TEAMS, *SEATS), pk=game_id)
    facts = Facts.of(game)
    sheet = facts.sheet()
    names = [str(game.match.home_side), str(game.match.away_side)]
    lines = [(line, line.result.explain(names)) for line in sheet.lines]
    return {"tournament": tournament, "game": game, "facts": facts, "sheet": sheet, "lines": lines}
