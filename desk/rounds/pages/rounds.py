"""The desk's pages for a published round, and for the time before round 1."""

from contextlib import nullcontext
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

import live
from common.forms import posted, refusals_as_messages, refusals_on
from common.refusals import Refusal
from desk.rounds.draft_checks import (
    check_in_warning,
    left_out_warning,
    not_checked_in,
    rematch_warning,
    unseen_warnings,
)
from desk.rounds.forms import LateMatchForm, RoundTermsForm
from desk.rounds.late_matches import free_to_meet, pair_late
from desk.rounds.next_round import next_round_of, number_due
from desk.rounds.pages.drafts import as_shown
from desk.rounds.publishing import (
    change_round,
    count_for_round,
    games_with_results,
    publish_round,
    publish_schedule,
    take_back_round,
)
from desk.rounds.round_seats import why_closed
from desk.rounds.seat_changes import absent_from
from desk.rounds.table_plan import pads_in_use
from desk.rounds.tables_of_four import AT_A_TABLE, best_table
from gameplay.match_results import takes_results_in_games
from gameplay.models import OPEN_STATES, UNFINISHED_STATES, Game
from gameplay.online.arrangements import games_on_screen
from scoring.bracket import bracket_of
from scoring.champions import champions_on, is_played_out, podiums_on
from scoring.match_cards import match_cards
from scoring.scoreboard import scoreboard_of
from scoring.single_match import match_score_on
from tournaments.access import as_director, desk_page
from tournaments.changes import saving
from tournaments.models import Match, Round, Team, Tournament
from tournaments.schedule import first_phase_rounds, planned_rounds
from tournaments.systems import system_of

# The draft lists them all.
WARNINGS_SHOWN = 3


@desk_page
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Opens on the round in play."""
    if current := scoreboard_of(tournament).current_round:
        return redirect("desk_round", tournament.slug, current.number)
    if tournament.round_set.exists():
        return redirect("desk_draft", tournament.slug, 1)
    context = {
        "tournament": tournament,
        "team_count": tournament.teams.count(),
        "check_in_warning": check_in_warning(not_checked_in(tournament)),
        "unequal": system_of(tournament).leaves_unequal_matches(tournament),
        "rematch_warning": rematch_warning(tournament),
    }
    return render(request, "rounds/before_round_one.html", context | _next_step(tournament, 1))


@desk_page
def round(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = get_object_or_404(tournament.round_set, number=number)
    if round.published_at is None:
        return redirect("desk_draft", tournament.slug, number)
    return live.page(request, "rounds/round.html", lambda: _round_context(round), topic=tournament.pk)


@require_POST
@desk_page
def publish(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    by, had_draft = as_director(request.user), tournament.round_set.filter(number=number).exists()
    with refusals_as_messages(request):
        # With no draft the round is paired first, which takes too long to hold the lock for.
        with as_shown(request, tournament, number) if "draft_shown" in request.POST else nullcontext():
            round, _new = publish_round(tournament.pk, number, by, even_if_outdated="outdated" in request.POST)
        if not had_draft:
            _warn_of(request, unseen_warnings(round))
        return redirect("desk_round", tournament.slug, number)
    return redirect("desk_draft", tournament.slug, number)


@require_POST
@desk_page
def schedule(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with refusals_as_messages(request):
        publish_schedule(tournament.pk, as_director(request.user))
        messages.success(request, _("Every round is published. Open a match to give it a date and a venue."))
    return redirect("desk", tournament.slug)


@require_POST
@desk_page
def take_back(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    with refusals_as_messages(request):
        take_back_round(tournament.pk, number, as_director(request.user))
        messages.success(request, _("Round %(number)s is a draft again.") % {"number": number})
    return redirect("desk_draft", tournament.slug, number)


@require_POST
@desk_page
def pair(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    form = LateMatchForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(tournament.entrant.desk_words.choose_two))
        return redirect("desk_round", tournament.slug, number)
    with refusals_as_messages(request):
        pair_late(tournament.pk, number, by=as_director(request.user), **form.cleaned_data)
        messages.success(request, _("The match is seated. No other table has changed."))
    return redirect("desk_round", tournament.slug, number)


@desk_page
def terms(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = get_object_or_404(tournament.round_set, number=number)
    form = RoundTermsForm(tournament, instance=round, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            ahead = count_for_round(tournament.pk, number, form.cleaned_data)
            with saving(form, tournament.pk):
                change_round(tournament.pk, number, form.cleaned_data, as_director(request.user), ahead)
            return redirect("desk_round", tournament.slug, number)
    context = {"tournament": tournament, "round": round, "form": form, "begun": games_with_results(round).exists()}
    return render(request, "rounds/terms.html", context)


def _warn_of(request: HttpRequest, warnings: list[str]) -> None:
    for warning in warnings[:WARNINGS_SHOWN]:
        messages.warning(request, warning)
    if warnings:
        messages.info(request, _("To change the matches, take the round back, under “More for this round”."))


def _round_context(round: Round) -> dict[str, Any]:
    tournament = round.tournament
    rounds = list(tournament.round_set.published())
    cards = match_cards(tournament, round.matches.all())
    games = [(card.match, game) for card in cards for rotation in card.rotations for game in rotation]
    open_games = [game for _match, game in games if game.state in OPEN_STATES]
    unconfirmed = {card.match: card for card in cards if card.facts.awaits_confirmation}
    begun, has_pads = games_with_results(round).exists(), pads_in_use(tournament)
    bracket = bracket_of(tournament) if rounds[-1].knockout else None
    ties = bracket.ties if bracket else []
    settled = {match for tie in ties if tie.decided for match in tie.match_ids}
    board = scoreboard_of(tournament)
    # On an earlier round's page, "Publish" would look like the next thing to do while a later round is in play.
    due = number_due(tournament) if round == rounds[-1] else None
    is_open = bool(open_games) and not tournament.finished_at
    free = free_to_meet(round) if is_open or (not games and not tournament.finished_at) else []
    seats = _seat_notices(round, games, free) if tournament.entrant.is_individual and not tournament.finished_at else {}
    return (
        _next_step(tournament, due)
        | seats
        | {
            "tournament": tournament,
            "round": round,
            "rounds": rounds,
            "cards": cards,
            "at_desk": True,
            "on_screen": games_on_screen(round),
            "planned_rounds": planned_rounds(tournament),
            "matches": sum(not card.match.is_bye for card in cards),
            "matches_played": sum(card.outcome.finished and not card.match.is_bye for card in cards),
            "games": len(games),
            "finished": sum(game.state not in OPEN_STATES and match not in unconfirmed for match, game in games),
            "step": _step(tournament, begun, has_pads) if is_open else None,
            "has_pads": has_pads,
            "in_games": _in_games(tournament),
            "results_to_confirm": list(unconfirmed.values()),
            "free_to_meet": free,
            "nearly_over": 2 * len(open_games) <= len(games),
            "needless": [
                match
                for match, game in games
                if game.deciding and game.state == Game.State.WAITING and match.pk in settled
            ],
            "may_take_back": round == rounds[-1] and not begun,
            "stage": next((s for s in bracket.stages if round.number in s.round_numbers), None) if bracket else None,
            "ties": [tie for tie in ties if tie.overturned or tie.needs_deciding_game],
            "podiums": podiums_on(board),
            "score": match_score_on(board),
            "champions": champions_on(board),
            "may_finish": not tournament.finished_at and is_played_out(tournament),
        }
    )


def _seat_notices(round: Round, games: list[tuple[Match, Game]], free: list[list[Team]]) -> dict[str, Any]:
    unfinished = dict.fromkeys(match for match, game in games if game.state in UNFINISHED_STATES)
    is_closed = bool(why_closed(round))
    absent = [] if is_closed else absent_from(round)
    notices: dict[str, Any] = {
        "absent": absent,
        "left_out": "" if is_closed else left_out_warning(round, besides=absent),
        "left_at_tables": [(team, match.first_table) for match in unfinished for team in match.teams if team.is_out],
    }
    if free:
        table = best_table(round, [team.pk for team in free[0][-AT_A_TABLE:]])
        labels = _("Player"), _("Partner"), _("Opponent"), _("Opponent's partner")
        notices["late_table"] = list(
            zip(("one", "one_partner", "other", "other_partner"), labels, table.teams, strict=True)
        )
    return notices


def _in_games(tournament: Tournament) -> bool:
    return takes_results_in_games(tournament) and tournament.games_per_match > 1


def _step(tournament: Tournament, begun: bool, has_pads: bool) -> str:
    """What the director does next in a round that has games left."""
    if tournament.is_league and _in_games(tournament):
        return "results"
    if not (begun or tournament.is_league or tournament.is_single_match):
        return "print"
    return "watch" if has_pads else "type"


def _next_step(tournament: Tournament, number: int | None) -> dict[str, Any]:
    if number is None or tournament.finished_at:
        return {}
    try:
        next_round_of(tournament, number)
    except Refusal as refusal:
        return {"next_round": number, "obstacle": refusal.message}
    return {
        "next_round": number,
        "drafted": tournament.round_set.filter(number=number).exists(),
        "may_publish_all": system_of(tournament).is_scheduled and number < first_phase_rounds(tournament),
    }
