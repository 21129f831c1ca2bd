"""What a change of settings does to an event under way: the play before it, compared with the play after."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict
from desk.setup.dry_run import Rescored
from desk.setup.settings.declared import ON_THE_FORM
from gameplay.match_facts import last_round_played
from gameplay.models import FinalScore, Game, Hand
from scoring import ranking
from scoring.loading import results_of
from tournaments.models import Tournament
from tournaments.schedule import knockout_has_begun
from tournaments.systems import system_of

FINISHED = (Game.State.PENDING, Game.State.OFFICIAL)


class GameEffect(TextChoices):
    REOPENED = "reopened", gettext_lazy("Games that are open again")
    FINISHED = "finished", gettext_lazy("Games that are now over")
    RESCORED = "rescored", gettext_lazy("Games with a new score")
    CONFIRMED = "confirmed", gettext_lazy("Games that need no confirmation any more")
    CALLED_OFF = "called_off", gettext_lazy("Games that are no longer needed")
    CALLED_BACK = "called_back", gettext_lazy("Games that must be played after all")


@dataclass(frozen=True)
class StateOfPlay:
    games: dict[int, Any]
    ranks: dict[int, int]
    group_ranks: dict[int, int]
    # The winner of each knockout tie that one of its teams has gone on from.
    gone_through: dict[frozenset[int | None], int | None]

    @classmethod
    def of(
        cls, tournament: Tournament, rescored: Rescored | None = None, targets: Mapping[int, int] | None = None
    ) -> Self:
        """`rescored` and the rounds' `targets` take the place of what is stored."""
        matches, own_targets = rescored or {}, targets or {}
        stored = Game.objects.filter(match__round__tournament=tournament).order_by("match__round__number", "pk")
        columns = ("pk", "match__round__number", "table", "rotation", "state", "home_points", "away_points")
        games: dict[int, Any] = {game.pk: game for game in stored.values_list(*columns, named=True)}
        for _plain, totals in matches.values():
            for pk, (state, home, away) in totals.items():
                games[pk] = games[pk]._replace(state=state, home_points=home, away_points=away)

        def with_changes(results: ranking.Results) -> ranking.Results:
            changed = [replace(m, games=matches[m.id][0]) if m.id in matches else m for m in results.matches]
            return replace(results, matches=[replace(m, target=own_targets.get(m.round, m.target)) for m in changed])

        results = with_changes(results_of(tournament))
        ranks = {row.team: row.rank for row in ranking.standings(results)}
        groups = ranking.group_standings(results).values() if tournament.groups > 1 else None
        return cls(
            games,
            ranks,
            {row.team: row.rank for rows in groups for row in rows} if groups else ranks,
            _gone_through(with_changes(results_of(tournament, playoff=True))),
        )


@dataclass(frozen=True)
class ChangedGame:
    id: int
    round: int
    table: int
    rotation: int
    effect: GameEffect
    before: tuple[int, int]
    after: tuple[int, int]


@dataclass(frozen=True)
class MovedTeam:
    team: int
    name: str
    before: int
    after: int


@dataclass(frozen=True)
class Effects:
    # The settings that differ, as the log would have them.
    before: dict[str, Any]
    after: dict[str, Any]
    games: list[ChangedGame]
    ranks: list[MovedTeam]
    notes: list[str]
    # Set if a new target reaches rounds that have begun: the first round that it could be kept to.
    first_unplayed_round: int | None


def effects_of(tournament: Tournament, changed: dict[str, Any], before: StateOfPlay, after: StateOfPlay) -> Effects:
    """Compares the two states of play. `tournament` has the new settings, and need not be saved."""
    names = dict(tournament.teams.values_list("pk", "name"))
    games = [game for pk, old in before.games.items() if (game := _changed_game(old, after.games[pk]))]
    moved = [
        MovedTeam(team, names[team], before.group_ranks[team], rank)
        for team, rank in after.group_ranks.items()
        if rank != before.group_ranks[team]
    ]
    new = changed.get("after", {})
    begun = last_begun_round(tournament)
    new_target = "target" in new.get("options", {}) and "rounds_keeping_target" not in new
    reaches_back = new_target and tournament.round_set.filter(target=None, number__lte=begun).exists()
    notes = _notes(tournament, new, reaches_back=reaches_back)
    return Effects(changed.get("before", {}), new, games, moved, notes, begun + 1 if reaches_back else None)


def last_begun_round(tournament: Tournament) -> int:
    return last_round_played(Game.objects.filter(match__round__tournament=tournament))


def check_knockout_stands(tournament: Tournament, before: StateOfPlay, after: StateOfPlay) -> None:
    """A league's later rounds survive a new table. A bracket does not: the wrong teams would be in it."""
    if before.gone_through != after.gone_through:
        message = _("This would change who won a knockout match-up, and the next stage has been published.")
        raise Conflict(message, code="changes_knockout")
    if not system_of(tournament).places_by_stage and knockout_has_begun(tournament):
        first_phase = set(tournament.round_set.filter(knockout=False).values_list("number", flat=True))
        reopened = any(
            old.state in FINISHED and after.games[pk].state not in FINISHED
            for pk, old in before.games.items()
            if old.match__round__number in first_phase
        )
        if reopened or (before.ranks, before.group_ranks) != (after.ranks, after.group_ranks):
            message = _("This would change the standings that the playoff was seeded from. Take it back first.")
            raise Conflict(message, code="changes_knockout")


def _gone_through(knockout: ranking.Results) -> dict[frozenset[int | None], int | None]:
    ties: dict[frozenset[int | None], list[ranking.Match]] = defaultdict(list)
    last_round: dict[int | None, int] = {}
    for match in knockout.matches:
        last_round[match.home] = last_round[match.away] = match.round
        if match.away is not None:
            ties[frozenset((match.home, match.away))].append(match)
    return {
        teams: ranking.tie_outcome(legs, knockout.settings).winner
        for teams, legs in ties.items()
        if any(last_round[team] > legs[-1].round for team in teams)
    }


def _changed_game(old: Any, new: Any) -> ChangedGame | None:
    before, after = (old.home_points, old.away_points), (new.home_points, new.away_points)
    if (old.state in FINISHED) != (new.state in FINISHED):
        effect = GameEffect.FINISHED if new.state in FINISHED else GameEffect.REOPENED
    elif before != after:
        effect = GameEffect.RESCORED
    elif old.state == new.state:
        return None
    elif new.state == Game.State.OFFICIAL:
        effect = GameEffect.CONFIRMED
    else:
        effect = GameEffect.CALLED_OFF if new.state == Game.State.UNNEEDED else GameEffect.CALLED_BACK
    return ChangedGame(old.pk, old.match__round__number, old.table, old.rotation, effect, before, after)


def _notes(tournament: Tournament, new: dict[str, Any], *, reaches_back: bool) -> list[str]:
    """Lists what a director might expect of the change, and would not get."""
    notes = []
    played = {"game__match__round__tournament": tournament}
    if reaches_back:
        message = _(
            "The target of %(target)s would also hold for the rounds already played. "
            "To use it only from now on, let those rounds keep the old one as a target of their own."
        )
        notes.append(message % {"target": tournament.game_rules.target})
    rescoring = set(new.get("options", ())) - {"target"}
    if (rescoring or reaches_back) and FinalScore.objects.current().filter(absent="", **played).exists():
        notes.append(_("A final score from a paper sheet stays as it was typed, and its game stays finished."))
    if rescoring and Hand.objects.current().filter(entry__has_key="points", **played).exists():
        notes.append(_("A hand that was entered as points has no pips to count again."))
    return notes + list(dict.fromkeys(str(each.note) for each in ON_THE_FORM if each.note and each.name in new))
