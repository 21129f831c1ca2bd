import hashlib
import json
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from common.forms import posted, refusals_on
from common.refusals import Conflict, Refusal
from desk.log.facts import Wording
from desk.setup.forms import CopyForm, LengthForm, TournamentForm
from desk.setup.setting_effects import ChangedGame, Effects, GameEffect
from desk.setup.settings_change import LABELS_ONLY
from desk.setup.single_match import SingleMatchForm, start_single_match
from desk.setup.starting_points import STARTING_POINTS, USUAL_START, copy_tournament, settings_to_copy
from desk.setup.tournaments import change_settings, count_for_settings, create_tournament, try_settings
from gameplay.models import Game
from gameplay.rescoring import Ahead
from scoring.champions import final_places_of
from tournaments.access import as_director, desk_page, managed_by
from tournaments.changes import saving
from tournaments.models import GAME_TEAMS, Tournament

MOST_LISTED = 60


@login_required
def new_tournament(request: HttpRequest) -> HttpResponse:
    if not getattr(request.user, "is_director", False):
        raise PermissionDenied
    earlier = managed_by(request.user)
    # PostgreSQL fails on a NUL, where it should find nothing.
    slug = request.GET.get("copy", "").replace("\0", " ")
    source = get_object_or_404(earlier, slug=slug) if slug else None
    start = asked if (asked := request.GET.get("start", "")) in STARTING_POINTS else USUAL_START
    if source:
        form: TournamentForm = CopyForm(
            has_places=bool(final_places_of(source)), start=settings_to_copy(source), **posted(request)
        )
    else:
        settings = STARTING_POINTS[start].settings
        form = (SingleMatchForm if settings.get("single_match") else TournamentForm)(start=settings, **posted(request))
    if form.is_valid():
        by = as_director(request.user)
        with refusals_on(form):
            if isinstance(form, SingleMatchForm):
                return redirect("desk", start_single_match(form.settings(), form.teams(), by).slug)
            if source:
                taken = {name: form.cleaned_data[name] for name in ("with_teams", "final_order")}
                made = copy_tournament(source, form.settings(), by, **taken)
            else:
                made = create_tournament(form.settings(), by)
            return redirect("desk_teams", made.slug)
    context = {
        "form": form,
        "starting_points": STARTING_POINTS,
        "start": None if source else start,
        "summary": STARTING_POINTS[start].summary,
        "source": source,
        "earlier": earlier,
    }
    return render(request, "setup/new_tournament.html", context)


@desk_page
def settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    length = "length" in request.GET
    form = (LengthForm if length else TournamentForm)(tournament, **posted(request))
    context: dict[str, Any] = {"tournament": tournament, "form": form, "folded": length}
    if form.is_valid():
        by, wanted = as_director(request.user), form.settings()
        # The buttons under a preview carry its mark, so that a field changed since then is shown first too.
        from_now_on = request.POST.get("from_now_on") == _mark_of(wanted)
        seen = from_now_on or request.POST.get("seen") == _mark_of(wanted)
        with refusals_on(form):
            if not seen and tournament.round_set.published().exists():
                context |= _preview(tournament, wanted)
            if "previews" not in context:
                ahead: Ahead = {}
                # The door has the last word, once the form is merged with what others have changed.
                with suppress(Refusal):
                    ahead = count_for_settings(tournament.pk, wanted, keep_played_targets=from_now_on)
                with saving(form, tournament.pk):
                    changed = change_settings(
                        tournament.pk, form.settings(), by, keep_played_targets=from_now_on, ahead=ahead
                    )
                messages.success(request, _("The settings are saved."))
                return redirect("desk" if length else "desk_settings", changed.slug)
    return render(request, "setup/settings.html", context)


def _preview(tournament: Tournament, wanted: dict[str, Any]) -> dict[str, Any]:
    """Works out what the change would do, if anything. A new target has two readings, each with its own button."""
    previews = []
    try:
        effects = try_settings(tournament.pk, wanted)
    except Conflict as conflict:
        # What the rounds already played cannot bear may still do from the next one on.
        effects = try_settings(tournament.pk, wanted, keep_played_targets=True)
        previews = [_shown(effects, "from_now_on", refused=conflict.message)]
    else:
        if set(effects.after) <= LABELS_ONLY:
            return {}
        if effects.first_unplayed_round:
            previews.append(_shown(try_settings(tournament.pk, wanted, keep_played_targets=True), "from_now_on"))
        previews.append(_shown(effects, "seen", throughout=bool(previews)))
    after = {name: value for name, value in effects.after.items() if name != "rounds_keeping_target"}
    if tournament.is_league:
        previews = [preview | {"games": _by_their_matches(preview["games"])} for preview in previews]
    return {"previews": previews, "changes": Wording().lines(effects.before, after), "mark": _mark_of(wanted)}


def _by_their_matches(listed: list[tuple[Any, int, list[ChangedGame]]]) -> list[tuple[Any, int, list[dict[str, Any]]]]:
    """Adds each game's name, since a league knows no game by its table."""
    ids = [game.id for *_heading, games in listed for game in games]
    stored = Game.objects.select_related("match__round__tournament", *GAME_TEAMS).in_bulk(ids)
    return [(label, count, [vars(g) | {"name": stored.get(g.id)} for g in games]) for label, count, games in listed]


def _shown(effects: Effects, button: str, **context: Any) -> dict[str, Any]:
    by_effect = [(effect.label, [game for game in effects.games if game.effect == effect]) for effect in GameEffect]
    return context | {
        "button": button,
        "effects": effects,
        "games": [(label, len(games), games[:MOST_LISTED]) for label, games in by_effect if games],
        "ranks": effects.ranks[:MOST_LISTED],
        "first_round": max(effects.after.get("rounds_keeping_target", [0])) + 1,
    }


def _mark_of(wanted: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(wanted, sort_keys=True).encode()).hexdigest()[:16]
