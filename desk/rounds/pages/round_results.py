"""A round's results in games alone: two boxes for each match, and one button."""

from collections.abc import Mapping

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from common.forms import posted, refusals_on
from common.refusals import Conflict, Refusal
from desk.rounds.result_forms import ResultsForm, games_seen
from gameplay.match_results import confirm_match_result, set_match_result, takes_results_in_games
from scoring.match_cards import MatchCard, match_cards
from tournaments.access import as_director, desk_page
from tournaments.changes import saving
from tournaments.models import Match, Tournament


@desk_page
def results(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    rounds = tournament.round_set.published()
    round = get_object_or_404(rounds, number=number)
    cards = match_cards(tournament, round.matches.exclude(away=None))
    # A match whose sheet came in while the page was open keeps its boxes, so that the door can say so.
    boxed = [card.match for card in cards if _takes_boxes(card) or ResultsForm.was_sent(card.match, request.POST)]
    form = ResultsForm(boxed, **posted(request))
    if form.is_valid():
        with refusals_on(form), saving(form, tournament.pk):
            _save(request, tournament, form)
            messages.success(request, _("The results are saved."))
            warn_of_fewer_games(request, tournament, form.changed())
            return redirect("desk_round", tournament.slug, number)
    lines = [(card, form[form.name_of(card.match)] if card.match in boxed else None) for card in cards]
    context = {"tournament": tournament, "round": round, "rounds": rounds, "form": form, "lines": lines}
    context |= {"in_games": takes_results_in_games(tournament), "ticked": request.POST.getlist("confirm")}
    return render(request, "rounds/results.html", context)


def warn_of_fewer_games(
    request: HttpRequest, tournament: Tournament, entered: Mapping[Match, tuple[int, int] | None]
) -> None:
    """Fewer games may have been played, but it is more often a slip."""
    for match, games in entered.items():
        if games and sum(games) < tournament.games_per_match and not tournament.stop_when_decided:
            message = _("%(match)s is saved as %(home)s–%(away)s, though a match has %(count)s games. Is it right?")
            facts = {"match": match, "home": games[0], "away": games[1], "count": tournament.games_per_match}
            messages.warning(request, message % facts)


def _takes_boxes(card: MatchCard) -> bool:
    return not card.facts.award and bool(card.facts.result or not card.outcome.finished)


def _save(request: HttpRequest, tournament: Tournament, form: ResultsForm) -> None:
    """Stores all or nothing, and marks every match that is at fault."""
    by, changed = as_director(request.user), form.changed()
    ticked = dict(tick.partition(":")[::2] for tick in request.POST.getlist("confirm"))
    for name, match in form.matches.items():
        try:
            if match in changed:
                set_match_result(tournament.pk, match.pk, changed[match], by)
            elif str(match.pk) in ticked:
                confirm_match_result(tournament.pk, match.pk, by, games_seen(ticked[str(match.pk)]))
        except Refusal as refusal:
            form.add_error(name, refusal.message)
    if form.errors:
        raise Conflict(_("Nothing is saved yet. See the marked fields."))
