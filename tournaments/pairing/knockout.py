"""A knockout's rounds, the names of its stages, and the places that it ends in."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from common.refusals import Conflict, Refusal
from tournaments.pairing.history import History, Pairing, Past, meetings_in
from tournaments.pairing.reasons import Reason, because
from tournaments.pairing.ties import Knockout, Tie, Winners, bracket


def knockout_round(knockout: Knockout, history: History, winners: Winners) -> tuple[Pairing, ...]:
    """The round after `history`, down the bracket. The better seed is at home in a tie's last leg."""
    if len(history) >= knockout.rounds:
        raise Conflict(_("Every round of the knockout has been paired."), code="no_rounds_left")
    stages_done, legs_done = divmod(len(history), knockout.legs)
    ties = bracket(knockout, history, winners)
    if not legs_done and not all(tie.decided for tie in ties if tie.stage == stages_done):
        raise Conflict(_("The next stage cannot be paired until every match-up has a winner."), code="tie_undecided")
    seed_of = {team: seed for seed, team in enumerate(knockout.seeds, start=1)}
    past = Past(history)
    pairings = []
    for tie in ties:
        if tie.stage != stages_done + 1 or not tie.teams:
            continue
        where = {"stage": tie.stage, "position": tie.position, "leg": legs_done + 1}
        teams = sorted(tie.teams, key=seed_of.__getitem__)
        if len(teams) == 1:
            pairings.append(Pairing(teams[0], None, because(Reason.BRACKET_BYE, seed=seed_of[teams[0]], **where)))
            continue
        reason = Reason.SECOND_LEG if legs_done else Reason.THIRD_PLACE if tie.third_place else Reason.BRACKET
        why = because(reason, higher=seed_of[teams[0]], lower=seed_of[teams[1]], **where)
        home, away = teams if legs_done + 1 == knockout.legs else reversed(teams)
        pairings.append(Pairing(*past.return_sides(home, away), why))
    return tuple(pairings)


def check_knockout_round(knockout: Knockout, history: History, winners: Winners, pairings: Sequence[Pairing]) -> None:
    """Refuses a round made by hand that the bracket could not go on from. Its byes may be left out."""
    due = knockout_round(knockout, history, winners)
    if len(history) % knockout.legs and meetings_in(pairings) != meetings_in(due):
        raise Refusal(_("A second leg must have the same opponents as the first."), code="other_opponents")
    if not _teams_in(pairings) <= _teams_in(due):
        raise Refusal(_("Only teams that are still in the knockout can be paired."), code="not_in_knockout")
    # More matches only put byes off to a later stage. Fewer would leave more teams than that stage has lines for.
    if len(meetings_in(pairings)) < len(meetings_in(due)):
        message = _("The number of matches at this stage of the knockout must be %(matches)d.")
        raise Refusal(message % {"matches": len(meetings_in(due))}, code="wrong_number_of_ties")
    if len(history) // knockout.legs + 1 == knockout.stages and meetings_in(pairings) != meetings_in(due):
        raise Refusal(_("The final is between the winners of the semi-finals."), code="other_finalists")


def _teams_in(pairings: Sequence[Pairing]) -> set[int]:
    return {team for pairing in pairings for team in (pairing.home, pairing.away) if team is not None}


def stage_name(stage: int, stages: int, *, third_place: bool = False) -> str:
    if third_place:
        return _("Third place")
    names = (_("Final"), _("Semi-finals"), _("Quarter-finals"))
    to_go = stages - stage
    return names[to_go] if to_go < len(names) else _("Round of %(teams)d") % {"teams": 2 ** (to_go + 1)}


def stage_places(ties: Sequence[Tie]) -> dict[int, int]:
    """Gives the bracket's place for each team whose knockout is over. Each stage has one: 1, 2, 3, 3, 5..."""
    stages = ties[-1].stage
    last_tie = {team: tie for tie in ties for team in tie.teams}
    places = {}
    for team, tie in last_tie.items():
        if not tie.decided:
            continue
        if tie.stage < stages:
            places[team] = 2 ** (stages - tie.stage) + 1
        else:
            places[team] = (3 if tie.third_place else 1) + (team != tie.winner)
    return dict(sorted(places.items(), key=lambda entry: entry[1]))
