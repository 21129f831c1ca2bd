"""Loads what stands for a whole match: its result in games, and its award.

While either stands, the match's unbegun games are called off, so nothing that waits for games waits for this match.
"""

from dataclasses import dataclass
from typing import Any, Self

from django.db.models import BooleanField, Exists, ExpressionWrapper, Max, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from gameplay.models import UNBEGUN_STATES, Award, Game, MatchResult
from tournaments.actors import Actor
from tournaments.changes import log
from tournaments.models import Match

# These select games by what stands for their match.
IN_GAMES = Exists(MatchResult.objects.current().filter(match=OuterRef("match")))
AWARDED = Exists(Award.objects.current().filter(match=OuterRef("match")))
SETTLED = ExpressionWrapper(IN_GAMES | AWARDED, BooleanField())
BEGUN_OR_SETTLED = ~Q(state__in=UNBEGUN_STATES) | SETTLED
# What to prefetch for `MatchFacts.of`.
MATCH_FACTS = ("results", "awards")


@dataclass(frozen=True)
class MatchFacts:
    result: MatchResult | None = None
    award: Award | None = None

    @classmethod
    def of(cls, match: Match) -> Self:
        versions: tuple[Any, ...] = match.results.all(), match.awards.all()
        return cls(*(next((each for each in kind if not each.replaced_at), None) for kind in versions))

    @property
    def awaits_confirmation(self) -> bool:
        return bool(self.result and not self.result.confirmed_at and not self.award)

    @property
    def is_disputed(self) -> bool:
        return bool(self.result and self.result.disputed and not self.award)


NO_FACTS = MatchFacts()


def facts_by_match(**matches: Any) -> dict[int, MatchFacts]:
    """Returns the facts of the matches that have any, as in `facts_by_match(round=round)`."""
    chosen = {f"match__{path}": value for path, value in matches.items()}
    results = {each.match_id: each for each in MatchResult.objects.current().filter(**chosen)}
    awards = {each.match_id: each for each in Award.objects.current().filter(**chosen)}
    return {match: MatchFacts(results.get(match), awards.get(match)) for match in results | awards}


def with_match_facts(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.annotate(in_games=IN_GAMES, awarded=AWARDED)  # type: ignore[no-redef]


def results_to_confirm(tournament_id: int) -> QuerySet[MatchResult]:
    """Selects the captains' results that do not count yet, the disputed among them. An award has overruled its own."""
    waiting = MatchResult.objects.current().filter(~AWARDED, match__round__tournament=tournament_id, confirmed_at=None)
    return waiting.select_related("match__round").order_by("match__round__number", "match__number")


def confirmation_notice(result: MatchResult) -> str:
    message = _("%(round)s: the result of %(match)s awaits confirmation.")
    return message % {"round": result.match.round, "match": result.match}


def last_round_played(games: QuerySet[Game]) -> int:
    """Returns the latest round in which one of these games was played, or 0. A walkover may be given in advance."""
    played = games.filter(BEGUN_OR_SETTLED, absent="")
    return int(played.aggregate(last=Max("match__round__number"))["last"] or 0)


def log_match(match: Match, by: Actor, action: str, **facts: Any) -> None:
    """The log names a match by its round and its home team."""
    log(match.round.tournament, by, action, round_number=match.round.number, team_number=match.home.number, **facts)
