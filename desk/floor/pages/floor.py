"""The floor: every table at a glance, and the buttons on it."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

import live
from common.forms import posted, refusals_as_messages, refusals_on
from desk.backups import back_up_before_round, backup_failure
from desk.floor.alerts import AlertCard, alert_cards
from desk.floor.forms import ClockForm, GamePicker, SeenForm, as_seen, has_rotations, seen_games
from desk.floor.overview import SILENT_AFTER, Status, floor_of, further_obstacle, games_to_confirm
from desk.floor.restored import mark_restore_read
from desk.floor.table_runs import as_runs
from desk.rounds.table_plan import has_sittings, pads_in_use
from gameplay.alerts import open_alerts
from gameplay.choosing import choose_sheet
from gameplay.clocks import work_the_clock
from gameplay.comparison import Choice
from gameplay.confirmation import confirm_game, confirm_games
from gameplay.models import Alert
from gameplay.refused import keep_stored, use_entries, with_those_after
from scoring.scoreboard import scoreboard_of
from tournaments.access import as_director, desk_page, managed_by
from tournaments.models import Match, Round, Tournament

# More than a director can read at once. The next ones come up as these are settled.
ALERTS_SHOWN = 100
# Past this many tables the names of the teams give way, so that the hall still fits on a screen or two.
ROOM_FOR_NAMES = 36
# Silence grows with no change to announce it.
REFRESH_SECONDS = 20


@require_safe
@desk_page
def floor(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rounds = tournament.round_set.published()
    asked = next((round for round in rounds if str(round.number) == request.GET.get("round")), None)

    def context() -> dict[str, Any]:
        alerts, pending = open_alerts(tournament), games_to_confirm(tournament)
        cards = alert_cards(tournament, list(alerts.order_by("kind", "pk")[:ALERTS_SHOWN]))
        shared = {
            "tournament": tournament,
            "rounds": rounds,
            "asked": asked,
            "cards": [(card, _picker(tournament, card)) for card in cards],
            "more_alerts": max(alerts.count() - ALERTS_SHOWN, 0),
            **_what_names_a_game(tournament),
            "pending": pending,
            "all_pending": as_seen(pending),
            "now": timezone.now(),
        }
        if tournament.is_league and not (asked or pads_in_use(tournament)):
            return shared | {"no_hall": True}
        round = asked or _round_in_play(tournament)
        return shared | (_tables(round, request.GET.get("show", "")) if round else {})

    return live.page(request, "floor/floor.html", context, topic=tournament.pk, refresh=REFRESH_SECONDS)


@require_safe
@desk_page
def alert_count(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def count() -> int:
        return open_alerts(get_object_or_404(managed_by(request.user), pk=tournament.pk)).count()

    return live.stream(request, count, topic=tournament.pk)


@desk_page
def alert(request: HttpRequest, tournament: Tournament, alert_id: int) -> HttpResponse:
    """Takes an alert's buttons. It is a page only to show a refusal beside what was typed."""
    alert = get_object_or_404(tournament.alerts, pk=alert_id)
    if alert.settled_at:
        messages.info(request, _("This has been settled already."))
        return _back(request, tournament)
    card = alert_cards(tournament, with_those_after(alert) if alert.kind == Alert.Kind.REFUSED else [alert])[0]
    picker = _picker(tournament, card, **posted(request, "into"))
    if picker.is_bound:
        with refusals_on(picker):
            if picker.is_valid():
                game = picker.cleaned_data["game"]
                use_entries(_chosen(request, alert), as_director(request.user), game.pk)
                messages.success(request, _("It is now on the sheet of: %(game)s.") % {"game": game})
                return _back(request, tournament)
    elif request.method == "POST":
        with refusals_as_messages(request):
            _settle(request, alert)
        return _back(request, tournament)
    context = {"tournament": tournament, "card": card, "picker": picker, **_what_names_a_game(tournament)}
    return render(request, "floor/alert_page.html", context)


@require_POST
@desk_page
def confirm(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    seen = seen_games(request.POST.get("games", ""))
    with refusals_as_messages(request):
        report_confirmed(request, len(confirm_games(tournament.pk, seen, as_director(request.user))), len(seen))
    return _back(request, tournament)


@require_POST
@desk_page
def clock(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = get_object_or_404(tournament.round_set.published(), number=number)
    form = ClockForm(request.POST)
    if form.is_valid():
        with refusals_as_messages(request):
            work_the_clock(round, as_director(request.user), **form.cleaned_data)
    else:
        messages.error(request, _("Type the minutes as a whole number."))
    return _back(request, tournament)


@require_POST
@desk_page
def restore_read(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    mark_restore_read(tournament)
    return _back(request, tournament)


@require_POST
@desk_page
def back_up_again(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if backup_failure() is not None:
        back_up_before_round(tournament, tournament.round_set.published().count() + 1)
    if backup_failure() is None:
        messages.success(request, _("The backup is made."))
    return _back(request, tournament)


def report_confirmed(request: HttpRequest, confirmed: int, asked: int) -> None:
    if confirmed:
        message = ngettext("%(count)s game is confirmed.", "%(count)s games are confirmed.", confirmed)
        messages.success(request, message % {"count": confirmed})
    if passed_over := asked - confirmed:
        message = ngettext(
            "%(count)s game had changed meanwhile, and was left as it is.",
            "%(count)s games had changed meanwhile, and were left as they are.",
            passed_over,
        )
        messages.warning(request, message % {"count": passed_over})


def _round_in_play(tournament: Tournament) -> Round | None:
    """Reads the round afresh, since the scoreboard's own is shared between threads."""
    round = scoreboard_of(tournament).current_round
    return round and tournament.round_set.filter(pk=round.pk).first()


def _tables(round: Round, show: str) -> dict[str, Any]:
    floor = floor_of(round)
    show = show if show in Status.values else ""
    return {
        "round": round,
        "floor": floor,
        "obstacle": further_obstacle(floor),
        "show": show,
        "tables": [table for table in floor.tables if show in ("", table.status)],
        "dense": len(floor.tables) > ROOM_FOR_NAMES and not show,
        "unfinished_tables": {rotation: as_runs(tables) for rotation, tables in floor.unfinished_tables.items()},
        "silent_minutes": SILENT_AFTER.seconds // 60,
    }


def _picker(tournament: Tournament, card: AlertCard, **sent: Any) -> GamePicker:
    game, entry = card.game, card.alert.entry
    initial = {"round": game.match.round.number} if game else {key: entry.get(key) for key in ("round", "rotation")}
    initial = {key: value for key, value in initial.items() if isinstance(value, int)}
    return GamePicker(tournament, auto_id=f"alert_{card.alert.pk}_%s", initial=initial, **sent)


def _what_names_a_game(tournament: Tournament) -> dict[str, bool]:
    matches = Match.objects.filter(round__tournament=tournament)
    return {"has_sittings": has_sittings(matches), "has_rotations": has_rotations(tournament)}


def _chosen(request: HttpRequest, alert: Alert) -> list[Alert]:
    """Takes as many of the later entries as the page showed, since more may have come in."""
    later = request.POST.get("later", "")
    return with_those_after(alert)[: 1 + int(later[:6])] if later.isdecimal() else [alert]


def _settle(request: HttpRequest, alert: Alert) -> None:
    by = as_director(request.user)
    if alert.kind == Alert.Kind.DISPUTE and alert.game_id:
        form = SeenForm(request.POST)
        if not form.is_valid():
            raise Http404
        confirm_game(alert.game_id, by, **form.cleaned_data)
    elif choice := next((choice for choice in Choice if choice in request.POST), None):
        choose_sheet(alert, choice, by, request.POST.get("version", ""))
    elif "use" in request.POST or "follow" in request.POST:
        use_entries(_chosen(request, alert), by, alert.game_id if "follow" in request.POST else None)
    else:
        keep_stored(_chosen(request, alert), by)


def _back(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Returns to the floor as it was shown: the forms carry its query."""
    query = request.GET.urlencode()
    return redirect(reverse("desk_floor", args=[tournament.slug]) + (f"?{query}" if query else ""))
