"""The keyboard grid for a round's paper sheets. Its script saves each row as it is left, or one button saves all."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from common.refusals import Refusal
from common.sendings import repeatable
from desk.floor.grid import GridScore, enter_row, stored_row
from desk.floor.overview import games_of
from desk.rounds.table_plan import has_sittings
from gameplay.match_facts import with_match_facts
from gameplay.models import FinalScore, Game
from gameplay.online.arrangements import games_on_screen
from tournaments.access import as_director, desk_page
from tournaments.models import Round, Tournament

# The orders in which a pile of sheets comes to the desk.
ORDERS = {
    "table": lambda game: (game.match.sitting, game.table, game.rotation),
    "match": lambda game: (game.match.sitting, game.match.first_table, game.rotation, game.table),
    "rotation": lambda game: (game.match.sitting, game.rotation, game.table),
}


@dataclass(frozen=True)
class GridLine:
    game: Game
    typed: GridScore
    # The row as it was stored when the typist saw it.
    shown: str
    fault: str = ""

    @property
    def note(self) -> str:
        game = self.game
        if game.state == Game.State.PLAYING:
            return _("Under way: %(home)s–%(away)s") % {"home": game.home_points, "away": game.away_points}
        return "" if game.state == Game.State.WAITING and not game.disputed else game.badge[1]


# Each row is saved by itself and says what it saw, so a sending that an outage cut short can go on.
@repeatable
@never_cache
@desk_page
def grid(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    rounds = tournament.round_set.published()
    round = get_object_or_404(rounds, number=number)
    usual = "match" if tournament.is_league or tournament.is_single_match else "table"
    order = request.GET["by"] if request.GET.get("by") in ORDERS else usual
    lines = _lines(round, games_of(round, with_sheets_due=True))
    if request.method == "POST":
        lines = [_save(request, line) for line in lines]
        if not any(line.fault for line in lines):
            messages.success(request, _("The scores are saved."))
            return redirect(request.get_full_path())
        messages.error(request, _("The marked rows are not saved. All the others are."))
    context = {
        "tournament": tournament,
        "round": round,
        "rounds": rounds,
        "order": order,
        "on_screen": games_on_screen(round),
        "lines": sorted(lines, key=lambda line: ORDERS[order](line.game)),
        "has_sittings": has_sittings(round.matches.all()),
    }
    return render(request, "floor/grid.html", context)


@require_POST
@desk_page
def row(request: HttpRequest, tournament: Tournament, number: int, game_id: int) -> HttpResponse:
    round = get_object_or_404(tournament.round_set.published(), number=number)
    game = get_object_or_404(with_match_facts(Game.objects.all()), match__round=round, pk=game_id)
    line = _save(request, _lines(round, [game])[0], even_if_unchanged=True)
    answer: dict[str, Any] = {"home": line.typed.home, "away": line.typed.away, "shown": line.shown}
    return JsonResponse(answer | {"fault": line.fault, "note": line.note})


def _lines(round: Round, games: list[Game]) -> list[GridLine]:
    finals = FinalScore.objects.current().filter(time_up=True)
    finals = finals.filter(game=games[0]) if len(games) == 1 else finals.filter(game__match__round=round)
    timed_out = {final.game_id: final for final in finals}
    rows = [(game, stored_row(game, timed_out.get(game.pk))) for game in games]
    return [GridLine(game, row, str(row)) for game, row in rows]


def _save(request: HttpRequest, line: GridLine, *, even_if_unchanged: bool = False) -> GridLine:
    game = line.game
    home, away, shown = (request.POST.get(f"{name}_{game.pk}") for name in ("home", "away", "shown"))
    if home is None or away is None or shown is None:
        return line
    typed = GridScore(home.strip(), away.strip())
    if str(typed) == shown and not even_if_unchanged:
        return line
    try:
        enter_row(game.pk, typed, shown, as_director(request.user))
    except Refusal as refusal:
        return GridLine(game, typed, shown, refusal.message)
    game.refresh_from_db(fields=["state", "home_points", "away_points", "absent", "disputed"])
    return _lines(game.match.round, [game])[0]
