"""The page on which the director enters and corrects one game."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common.forms import posted, refusals_on
from desk.floor.alerts import alert_cards
from desk.floor.forms import SeenForm, SwapForm, WithdrawalForm, has_rotations
from desk.log.versions import history_of
from desk.rounds.table_plan import has_sittings
from gameplay.confirmation import confirm_game, dispute_game
from gameplay.forms import CorrectionForm, HandForm, PenaltyForm, ResultForm
from gameplay.hands import correct_hand, record_hand, undo_hand
from gameplay.mixups import swap_games, swap_sides
from gameplay.models import SEATS, UNFINISHED_STATES, Game
from gameplay.penalties import give_penalty, withdraw_penalty
from gameplay.results import clear_result, enter_result, given_for_leaving
from scoring.pages import game_context
from tournaments.access import as_director, desk_page
from tournaments.actors import Actor
from tournaments.models import Tournament
from tournaments.systems import system_of_round


@desk_page
def game(request: HttpRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    context = game_context(tournament, game_id)
    game, by = context["game"], as_director(request.user)
    hand_form = HandForm(game, initial={"number": context["sheet"].next_number}, **posted(request, "save_hand"))
    if hand_form.is_valid():
        with hand_form.sending():
            record_hand(game.pk, hand_form.entry(), by)
            return redirect("desk_game", tournament.slug, game.pk)
    result_form = ResultForm(game, **(posted(request, "save_result") or posted(request, "clear_result")))
    if result_form.is_valid():
        with result_form.sending():
            if result_form.clears:
                clear_result(game.pk, by, result_form.cleaned_data["reason"])
                _tell_of_a_walkover(request, game)
                return redirect("desk_game", tournament.slug, game.pk)
            enter_result(game.pk, result_form.entry(), by, result_form.cleaned_data["reason"])
            return _after_a_result(request, game)
    rulings = _ruling_forms(request, game)
    for button, form in rulings.items():
        if form.is_valid():
            with refusals_on(form):
                messages.success(request, _rule(game, button, form, by))
                return redirect("desk_game", tournament.slug, game.pk)
    context |= {
        "hand_form": hand_form,
        "result_form": result_form,
        "rulings": rulings,
        "next_game": _next_open_game(game),
        "same_pairs": _other_games_of_its_pairs(game),
        "history": history_of(game),
        "alerts": alert_cards(tournament, list(game.alerts.filter(settled_at=None))),
        "has_rotations": has_rotations(game.tournament),
        "has_sittings": has_sittings(game.match.round.matches.all()),
        "at_desk": True,
    }
    return render(request, "floor/game.html", context)


@desk_page
def hand(request: HttpRequest, tournament: Tournament, game_id: int, number: int) -> HttpResponse:
    context = game_context(tournament, game_id)
    game, hands, by = context["game"], context["facts"].hands, as_director(request.user)
    if not 1 <= number <= len(hands):
        raise Http404
    form = CorrectionForm(game, hands[number - 1], **posted(request))
    if form.is_valid() and "undo" in request.POST:
        with form.sending():
            undo_hand(game.pk, number, by, form.cleaned_data["reason"])
            return _after_a_correction(request, game)
    elif form.is_valid():
        with form.sending():
            correct_hand(game.pk, form.entry(), by, form.cleaned_data["reason"])
            return _after_a_correction(request, game)
    context |= {"hand_form": form, "number": number, "is_last": number == len(hands), "at_desk": True}
    return render(request, "floor/hand.html", context)


def _ruling_forms(request: HttpRequest, game: Game) -> dict[str, forms.Form]:
    """Returns the forms by the name of the button that sends each."""

    def sent(button: str) -> dict[str, Any]:
        return {"prefix": button, **posted(request, button)}

    return {
        "penalty": PenaltyForm(game, **sent("penalty")),
        "withdraw": WithdrawalForm(**sent("withdraw")),
        "swap": SwapForm(game, **sent("swap")),
        **{button: SeenForm(**sent(button)) for button in ("confirm", "dispute", "sides")},
    }


def _rule(game: Game, button: str, form: Any, by: Actor) -> str:
    """Goes through the form's door, and returns what to tell the director."""
    data = form.cleaned_data
    match button:
        case "penalty":
            give_penalty(game.pk, form.entry(), by)
            return _("The penalty is on the sheet.")
        case "withdraw":
            withdraw_penalty(game.pk, data["penalty"], by, data["reason"])
            return _("The penalty is withdrawn.")
        case "swap":
            swap_games(game.pk, data["game"].pk, by, data["reason"], data["seen"])
            if data["game"].state == Game.State.WAITING:
                return _("It is now on the sheet of: %(game)s.") % {"game": data["game"]}
            return _("This sheet has changed places with that of: %(game)s.") % {"game": data["game"]}
        case "sides":
            swap_sides(game.pk, by, data["reason"], data["seen"])
            return _("The sides are swapped.")
        case "dispute":
            dispute_game(game.pk, by, data["reason"])
            return _("The game is out of the standings until you confirm or correct it.")
    confirm_game(game.pk, by, data["seen"], data["reason"])
    return _("The game is confirmed.") if game.finished else _("The dispute is closed.")


def _other_games_of_its_pairs(game: Game) -> QuerySet[Game]:
    either = Q(home_pair=game.home_pair) | Q(away_pair=game.away_pair)
    return game.match.games.filter(either).exclude(pk=game.pk).select_related(*SEATS).order_by("table", "rotation")


def _next_open_game(game: Game) -> Game | None:
    """Returns the next one in the order of a pile of sheets, starting again from the top."""
    to_enter = Game.objects.filter(match__round=game.match.round, state__in=UNFINISHED_STATES)
    others = to_enter.exclude(pk=game.pk).order_by("pk")
    return others.filter(pk__gt=game.pk).first() or others.first()


def _after_a_result(request: HttpRequest, was: Game) -> HttpResponse:
    game = Game.objects.get(pk=was.pk)
    saved = {"game": game, "home": game.home_points, "away": game.away_points}
    messages.success(request, _("%(game)s: %(home)s–%(away)s is saved.") % saved)
    _tell_what_follows(request, was)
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
        _tell_what_follows(request, was)
    if not was.absent:
        _tell_of_a_walkover(request, game)
    return redirect("desk_game", game.tournament.slug, game.pk)


def _tell_of_a_walkover(request: HttpRequest, game: Game) -> None:
    if Game.objects.filter(given_for_leaving(), pk=game.pk).exists():
        messages.warning(request, _("One side has left the tournament, so the game is a walkover until it returns."))


def _tell_what_follows(request: HttpRequest, was: Game) -> None:
    """Only a Swiss has paired its later rounds by this result. A knockout's round says what follows for itself."""
    round, tournament = was.match.round, was.tournament
    by_standings = system_of_round(round).follows_standings
    if was.finished and by_standings and tournament.round_set.published().filter(number__gt=round.number).exists():
        messages.info(request, _("The standings are up to date. The rounds that are already paired stay as they are."))
