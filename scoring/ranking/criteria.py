"""The ranking criteria. To add one, write one decorated function here."""

from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.refusals import Refusal
from scoring.ranking.records import MISSED, RecordLine, Records, Source, TeamRecord
from scoring.ranking.tally import Tally

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise as Text


class Term(NamedTuple):
    """One addend of a team's value on a criterion."""

    round: int
    source: Source
    opponents: tuple[int, ...]
    match: int | None
    adjustment: int | None
    value: int
    cut: bool = False  # shown, but left out of the sum
    factors: tuple[int, int] | None = None  # where the value is a product

    @property
    def opponent(self) -> int | None:
        return self.opponents[0] if self.opponents else None

    @property
    def opponent_partner(self) -> int | None:
        return self.opponents[1] if len(self.opponents) > 1 else None


class Field(NamedTuple):
    """Every team's record, and the teams that the earlier criteria left level with the one in question."""

    records: Records
    level: Set[int] = frozenset()
    all_met: bool = False


Figure = Callable[[Tally], int]
Terms = Callable[[TeamRecord, Field], list[Term]]


@dataclass(frozen=True, slots=True)
class Criterion:
    name: str
    label: "Text"
    heading: "Text"
    help: "Text"
    terms: Terms = field(repr=False)
    figure: Figure | None = field(default=None, repr=False)  # set where the value can be read from a tally
    fewer_is_better: bool = False
    among_level: bool = False  # has a value only among teams that are level
    of_games: bool = False  # needs no matches or opponents, so it can rank pairs and players too
    of_points: bool = False  # a result in games alone adds nothing to it
    with_two_opponents: "Text | str" = ""  # stands in for `help` where partners change

    def value(self, team: TeamRecord, field: Field) -> int:
        if self.figure:
            return self.figure(team.total)
        return sum([term.value for term in self.terms(team, field) if not term.cut])


CRITERIA: dict[str, Criterion] = {}


def criteria_named(names: Iterable[str]) -> list[Criterion]:
    """A name that is repeated counts where it first stands."""
    try:
        return [CRITERIA[name] for name in dict.fromkeys(names)]
    except KeyError as unknown:
        message = gettext("There is no ranking criterion called “%(name)s”.") % {"name": unknown.args[0]}
        raise Refusal(message, code="unknown_criterion", field="ranking") from None


def total(label: "Text", heading: "Text", help: "Text", **traits: Any) -> Callable[[Figure], Figure]:
    """Registers a criterion that is a team's own figure, added up over its rounds."""

    def register(figure: Figure) -> Figure:
        def terms(team: TeamRecord, field: Field) -> list[Term]:
            lines = (line for line in team.lines if line.source is not Source.ADJUSTMENT or figure(line.tally))
            return [_term(line, figure(line.tally)) for line in lines]

        CRITERIA[figure.__name__] = Criterion(figure.__name__, label, heading, help, terms, figure, **traits)
        return figure

    return register


def tie_break(label: "Text", heading: "Text", help: "Text", **traits: Any) -> Callable[[Terms], Terms]:
    """Registers a criterion that looks at other teams. Its value is the sum of the terms that are not cut."""

    def register(terms: Terms) -> Terms:
        CRITERIA[terms.__name__] = Criterion(terms.__name__, label, heading, help, terms, None, **traits)
        return terms

    return register


@total(_("Points"), _("Pts"), _("The points scored in all games, won or lost."), of_games=True, of_points=True)
def points(tally: Tally) -> int:
    return tally.points


@total(
    _("Points against"),
    _("Against"),
    _("The points that its opponents scored; fewer is better."),
    of_games=True,
    of_points=True,
    fewer_is_better=True,
)
def points_against(tally: Tally) -> int:
    return tally.points_against


@total(_("Point difference"), _("Diff"), _("Points scored less points against."), of_games=True, of_points=True)
def difference(tally: Tally) -> int:
    return tally.points - tally.points_against


@total(_("Games won"), _("GW"), _("The games won, walkovers included."), of_games=True)
def games_won(tally: Tally) -> int:
    return tally.games_won


@total(_("Game difference"), _("GD"), _("Games won less games lost."), of_games=True)
def game_difference(tally: Tally) -> int:
    return tally.games_won - tally.games_lost


@total(_("Matches won"), _("MW"), _("The matches won."))
def matches_won(tally: Tally) -> int:
    return tally.won


@total(_("Match points"), _("MP"), _("What each match won, drawn or lost has earned."))
def match_points(tally: Tally) -> int:
    return tally.match_points


@total(
    _("Effectiveness"),
    _("Eff"),
    _("Its score less the opponents' in each game, counting no score above the target."),
    of_games=True,
    of_points=True,
)
def effectiveness(tally: Tally) -> int:
    return tally.effectiveness


@tie_break(
    _("Head to head"),
    _("H2H"),
    _("Match points in the matches among those still level, if all of them have met."),
    with_two_opponents=_(
        "Match points against those still level, if all of them have met as opponents. A match against two of"
        " them counts twice."
    ),
    among_level=True,
)
def head_to_head(team: TeamRecord, field: Field) -> list[Term]:
    return [_term(line, line.tally.match_points) for line in meetings(team, field.level) if field.all_met]


@tie_break(
    _("Head-to-head points"),
    _("H2H pts"),
    _("Points in the matches among those still level, if all of them have met."),
    with_two_opponents=_(
        "Points in the matches among those still level, if all of them have met as opponents. A match against"
        " two of them counts twice."
    ),
    among_level=True,
    of_points=True,
)
def head_to_head_points(team: TeamRecord, field: Field) -> list[Term]:
    return [_term(line, line.tally.points) for line in meetings(team, field.level) if field.all_met]


@tie_break(
    _("Buchholz"),
    _("Bh"),
    _("The sum of its opponents' match points."),
    with_two_opponents=_("The sum of the match points of both opponents of each round."),
)
def buchholz(team: TeamRecord, field: Field) -> list[Term]:
    return [_term(line, worth) for line, worth in _opponents(team, field)]


@tie_break(
    _("Buchholz cut 1"),
    _("Bh-1"),
    _("Buchholz without a round that it missed, or else without its weakest opponent."),
    with_two_opponents=_(
        "Buchholz without a round that the player missed, or else without the weakest pair of opponents."
    ),
)
def buchholz_cut1(team: TeamRecord, field: Field) -> list[Term]:
    terms = buchholz(team, field)
    if terms:
        missed = [term for term in terms if term.source in MISSED - team.meeting_sources]
        cut = min(missed or terms, key=lambda term: term.value)
        terms[terms.index(cut)] = cut._replace(cut=True)
    return terms


@tie_break(
    _("Sonneborn-Berger"),
    _("SB"),
    _("The sum of each opponent's match points times the match points that the team took from it."),
    with_two_opponents=_(
        "For each round, both opponents' match points times the match points that the player took from them."
    ),
)
def sonneborn_berger(team: TeamRecord, field: Field) -> list[Term]:
    return [
        _term(line, worth * line.tally.match_points, factors=(worth, line.tally.match_points))
        for line, worth in _opponents(team, field)
    ]


def meetings(team: TeamRecord, others: Set[int]) -> list[RecordLine]:
    """Lists the team's finished matches against `others`. A match against two of them is a meeting with each."""
    return [
        line if len(line.opponents) == 1 else line._replace(opponents=(opponent,))
        for line in team.lines
        if not others.isdisjoint(line.opponents) and line.source is not Source.UNFINISHED
        for opponent in line.opponents
        if opponent in others
    ]


def _opponents(team: TeamRecord, field: Field) -> list[tuple[RecordLine, int]]:
    """Gives each finished round its opponents' match points. A round without play stands for equal opponents."""
    rounds = []
    for line in team.lines:
        if line.source in team.meeting_sources and line.opponents:
            worth = 0
            for opponent in line.opponents:
                worth += field.records[opponent].worth_as_opponent
            rounds.append((line, worth))
        elif line.source not in (Source.UNFINISHED, Source.ADJUSTMENT, Source.ANNULLED):
            rounds.append((line, team.opponents_per_match * team.total.match_points))
    return rounds


def _term(line: RecordLine, value: int, factors: tuple[int, int] | None = None) -> Term:
    return Term(line.round, line.source, line.opponents, line.match, line.adjustment, value, False, factors)
