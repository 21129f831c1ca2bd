from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from desk.rounds import publish_round
from gameplay.models import OPEN_STATES, Game
from scoring.champions import champions_of
from scoring.pages import round_context
from tournaments.access import as_director, desk_page
from tournaments.forms import refusals_as_messages
from tournaments.models import Tournament
from tournaments.pairing import leaves_unequal_matches
from tournaments.schedule import cycles_of, groups_of, planned_rounds


@desk_page
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Opens on the round that is being played, or else the latest."""
    open_games = Game.objects.filter(match__round__tournament=tournament, state__in=OPEN_STATES)
    rounds = tournament.round_set.published()
    if current := rounds.filter(matches__games__in=open_games).first() or rounds.last():
        return redirect("desk_round", tournament.slug, current.number)
    planned = planned_rounds(tournament)
    context = {
        "tournament": tournament,
        "team_count": tournament.teams.count(),
        "planned_rounds": planned,
        "unequal": tournament.is_round_robin
        and leaves_unequal_matches(groups_of(tournament), planned, cycles=cycles_of(tournament)),
    }
    return render(request, "desk/before_round_one.html", context)


@desk_page
def round(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    context = round_context(tournament, number)
    games = [game for card in context["cards"] for rotation in card.rotations for game in rotation]
    open_games = sorted((game for game in games if game.state in OPEN_STATES), key=lambda g: (g.rotation, g.table))
    published, planned = context["rounds"].count(), planned_rounds(tournament)
    context |= {
        "at_desk": True,
        "games": len(games),
        "finished": len(games) - len(open_games),
        "next_game": open_games[0] if open_games else None,
        "next_round": published + 1 if published < planned else None,
        "planned_rounds": planned,
        "champions": champions_of(tournament),
    }
    return render(request, "desk/round.html", context)


@require_POST
@desk_page
def publish(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    with refusals_as_messages(request):
        publish_round(tournament.pk, number, as_director(request.user))
        return redirect("desk_round", tournament.slug, number)
    return redirect("desk", tournament.slug)
