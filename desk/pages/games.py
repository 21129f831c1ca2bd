"""The page on which the director enters and corrects one game."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from desk.logbook import actor_names
from gameplay.forms import HandForm, ResultForm, as_typed
from gameplay.hands import correct_hand, record_hand, undo_hand
from gameplay.models import Game
from gameplay.results import clear_result, enter_result
from scoring.pages import game_context
from tournaments.access import as_director, desk_page
from tournaments.forms import posted, refusals_as_messages, refusals_on
from tournaments.models import Tournament


@desk_page
def game(request: HttpRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    context = game_context(tournament, game_id)
    game, final, by = context["game"], context["facts"].final, as_director(request.user)
    hand_form = HandForm(game, initial={"number": context["sheet"].next_number}, **posted(request, "save_hand"))
    if hand_form.is_valid():
        with hand_form.sending():
            record_hand(game.pk, hand_form.entry(), by)
            return redirect("desk_game", tournament.slug, game.pk)
    standing = {"home": game.home_points, "away": game.away_points} if game.finished and not game.absent else {}
    standing |= {"time_up": final.time_up, "absent": final.absent} if final else {}
    result_form = ResultForm(game, initial=standing, **posted(request, "save_result"))
    if result_form.is_valid():
        with result_form.sending():
            enter_result(game.pk, result_form.entry(), by, result_form.cleaned_data["reason"])
            return _after_a_result(request, game)
    if "clear_result" in request.POST:
        with refusals_as_messages(request):
            clear_result(game.pk, by, request.POST.get("result-reason", ""))
            return redirect("desk_game", tournament.slug, game.pk)
    context |= {"hand_form": hand_form, "result_form": result_form, "next_game": _next_open_game(game)}
    return render(request, "desk/game.html", context | _versions(game) | {"at_desk": True})


@desk_page
def hand(request: HttpRequest, tournament: Tournament, game_id: int, number: int) -> HttpResponse:
    context = game_context(tournament, game_id)
    game, hands, by = context["game"], context["facts"].hands, as_director(request.user)
    if not 1 <= number <= len(hands):
        raise Http404
    form = HandForm(game, initial=as_typed(hands[number - 1]), **posted(request))
    if form.is_valid() and "undo" in request.POST:
        with refusals_on(form):
            undo_hand(game.pk, number, by, form.cleaned_data["reason"])
            return _after_a_correction(request, game)
    elif form.is_valid():
        with form.sending():
            correct_hand(game.pk, form.entry(), by, form.cleaned_data["reason"])
            return _after_a_correction(request, game)
    context |= {"hand_form": form, "number": number, "is_last": number == len(hands), "at_desk": True}
    return render(request, "desk/hand.html", context)


def _next_open_game(game: Game) -> Game | None:
    """The first after this one in the order of a pile of sheets, starting again from the top."""
    to_enter = Game.objects.filter(match__round=game.match.round, state__in=[Game.State.WAITING, Game.State.PLAYING])
    others = to_enter.exclude(pk=game.pk).order_by("pk")
    return others.filter(pk__gt=game.pk).first() or others.first()


def _after_a_result(request: HttpRequest, was: Game) -> HttpResponse:
    game = Game.objects.get(pk=was.pk)
    saved = {"game": game, "home": game.home_points, "away": game.away_points}
    messages.success(request, _("%(game)s: %(home)s–%(away)s is saved.") % saved)
    if not was.finished and (following := _next_open_game(game)):
        return redirect("desk_game", game.tournament.slug, following.pk)
    return redirect("desk_round", game.tournament.slug, game.match.round.number)


def _after_a_correction(request: HttpRequest, was: Game) -> HttpResponse:
    game = Game.objects.get(pk=was.pk)
    if was.finished and not game.finished:
        message = _("Nobody has reached the target now, so the game is out of the standings until it is finished.")
        messages.warning(request, message)
    elif game.hands.current().filter(counted=False).exists():
        messages.warning(request, _("The game now ends earlier. The hands after its end are kept, and not counted."))
    else:
        messages.success(request, _("The correction is saved."))
    return redirect("desk_game", game.tournament.slug, game.pk)


def _versions(game: Game) -> dict[str, Any]:
    versions = sorted([*game.hands.all(), *game.final_scores.all()], key=lambda version: version.entered_at)
    names = actor_names(game.tournament, [version.entered_by for version in versions])
    return {"versions": [(version, names[version.entered_by]) for version in versions]}
