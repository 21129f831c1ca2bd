from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.forms import posted, refusals_as_messages, refusals_on
from desk.rounds.draft_changes import (
    check_as_shown,
    discard_draft,
    fingerprint_of,
    leave_out,
    move_match,
    pair_teams,
    swap_teams,
)
from desk.rounds.draft_checks import check_draft, missing_from
from desk.rounds.forms import MoveForm, RearrangeForm
from desk.rounds.pairing_up import step_aside_to_pair
from desk.rounds.publishing import draft_round
from tournaments.access import as_director, desk_page
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.models import Round, Tournament
from tournaments.pairing import stage_name
from tournaments.schedule import first_phase_rounds, planned_rounds


@desk_page
def draft(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = tournament.round_set.filter(number=number).first()
    if round and round.published_at:
        return redirect("desk_round", tournament.slug, number)
    # A second press of "Draft" must not undo the changes made since the first.
    if "again" in request.POST or ("draft" in request.POST and round is None):
        with refusals_as_messages(request):
            # Pairing takes too long to hold the lock for.
            check_as_shown(tournament, number, request.POST.get("draft_shown"))
            draft_round(tournament.pk, number, as_director(request.user))
        return redirect(request.path)
    if "without_missing" in request.POST:
        with refusals_as_messages(request):
            _leave_out_the_missing(tournament, round, number, as_director(request.user))
        return redirect(request.path)
    if "discard" in request.POST:
        with refusals_as_messages(request), as_shown(request, tournament, number):
            discard_draft(tournament.pk, number, as_director(request.user))
        return redirect(request.path)
    if round is None:
        return redirect("desk", tournament.slug)
    return redirect(request.path) if "draft" in request.POST else _check_and_change(request, round)


@contextmanager
def as_shown(request: HttpRequest, tournament: Tournament, number: int) -> Iterator[None]:
    step_aside_to_pair(tournament.pk)
    with changing(tournament.pk) as locked:
        check_as_shown(locked, number, request.POST.get("draft_shown"))
        yield


def _leave_out_the_missing(tournament: Tournament, draft: Round | None, number: int, by: Actor) -> None:
    draft = draft or draft_round(tournament.pk, number, by)
    leave_out(tournament.pk, number, [team.pk for team in missing_from(draft)], by)


def _check_and_change(request: HttpRequest, round: Round) -> HttpResponse:
    tournament, by = round.tournament, as_director(request.user)
    teams = list(tournament.teams.all())
    change = request.POST.get("change")
    rearrange = RearrangeForm(tournament, teams, needs_other=change in ("meet", "swap"), **posted(request, "change"))
    if rearrange.is_valid():
        with refusals_on(rearrange), as_shown(request, tournament, round.number):
            one, other = rearrange.cleaned_data["one"], rearrange.cleaned_data["other"]
            if change == "leave_out":
                leave_out(tournament.pk, round.number, [one], by)
            else:
                (pair_teams if change == "meet" else swap_teams)(tournament.pk, round.number, one, other, by)
            return redirect(f"{request.path}#team-{one}")
    move = MoveForm(teams, **posted(request, "move"))
    if move.is_valid():
        with refusals_on(move), as_shown(request, tournament, round.number):
            move_match(tournament.pk, round.number, by=by, **move.cleaned_data)
            return redirect(f"{request.path}#team-{move.cleaned_data['team']}")
    context = {
        "tournament": tournament,
        "round": round,
        "draft": check_draft(round),
        "fingerprint": fingerprint_of(round),
        "planned_rounds": planned_rounds(tournament),
        "stage": _stage_of(round) if round.knockout else None,
        "has_seeds": bool(round.seeds) or round.number == 1,
        "rearrange": rearrange,
        "move": move,
    }
    return render(request, "rounds/draft.html", context)


def _stage_of(round: Round) -> str:
    tournament = round.tournament
    before = first_phase_rounds(tournament)
    stage = (round.number - before - 1) // tournament.legs + 1
    # Teams that left after the draft was made can leave fewer stages than it reckoned with.
    return stage_name(stage, max(stage, (planned_rounds(tournament) - before) // tournament.legs))
