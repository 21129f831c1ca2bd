"""The doors that change a draft: who meets whom, on which side, and at which tables. Teams are given by id."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from desk.rounds.next_round import check_chosen, check_teams, next_round_of
from desk.rounds.pairing_up import seeds_of
from desk.rounds.publishing import round_of
from desk.rounds.table_plan import check_seats, pins_of, seat, seated_matches, store_matches
from desk.rounds.tables_of_four import best_for_the_seat, partner_in, traded
from tournaments import limits
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.logged_matches import as_logged
from tournaments.models import Round, Tournament
from tournaments.pairing import BY_HAND, Pairing, SeatedMatch
from tournaments.pairing.reasons import Reason, because

CHANGED = action("draft.changed", gettext_lazy("Draft changed"))
MOVED = action("draft.moved", gettext_lazy("Match moved in the draft"))
DISCARDED = action("draft.discarded", gettext_lazy("Draft discarded"))


def fingerprint_of(draft: Round) -> str:
    places = [(match.pairing.teams, match.first_table, match.sitting) for match in seated_matches(draft)]
    return hashlib.sha256(repr(places).encode()).hexdigest()[:12]


def check_as_shown(tournament: Tournament, number: int, fingerprint: str | None) -> None:
    """Refuses a change from a page that showed other matches: a second swap would undo the first."""
    if fingerprint and fingerprint != fingerprint_of(round := round_of(tournament, number)):
        message = _("The draft was changed while this page was open. This is how it stands now.")
        if round.published_at and tournament.entrant.is_individual:
            message = _("The seats were changed while this page was open. This is how they stand now.")
        raise Conflict(message, code="changed_meanwhile")


def swap_teams(tournament_id: int, number: int, one: int, other: int, by: Actor) -> None:
    """Each takes the other's place. Two teams of one match swap home and away."""
    with _rearranging(tournament_id, number, by, one, other) as draft:
        draft.swap(one, other)


def pair_teams(tournament_id: int, number: int, one: int, other: int, by: Actor) -> None:
    """The two meet, and so do the opponents that they leave. Individuals become partners in the same way."""
    with _rearranging(tournament_id, number, by, one, other) as draft:
        if mate := draft.paired_with(one):
            if mate != other:
                draft.swap(mate, other)
        elif mate := draft.paired_with(other):
            draft.swap(mate, one)
        else:
            draft.add(one, other)


def leave_out(tournament_id: int, number: int, teams: Sequence[int], by: Actor) -> None:
    """Each one's place goes to a team that had a bye. If none had, those whom it leaves have one."""
    with _rearranging(tournament_id, number, by, *teams) as draft:
        for team in teams:
            draft.leave_out(team)


def move_match(tournament_id: int, number: int, team: int, first_table: int, sitting: int, by: Actor) -> None:
    """Moves the team's match. A match that starts at that table in that sitting takes the tables that it leaves."""
    with changing(tournament_id) as tournament:
        round = draft_of(tournament, number)
        matches = seated_matches(round)
        moved = next((match for match in matches if team in match.pairing.teams and match.first_table), None)
        if moved is None:
            raise Refusal(str(tournament.entrant.desk_words.has_no_match), field="team")
        if not 1 <= sitting <= limits.TEAMS // 2:
            raise Refusal(_("There is no sitting %(number)s.") % {"number": sitting}, field="sitting")
        here, there = (moved.first_table, moved.sitting), (first_table, sitting)
        places = [(match.first_table, match.sitting) for match in matches]
        matches = [
            SeatedMatch(match.pairing, *{here: there, there: here}.get(place, place))
            for match, place in zip(matches, places, strict=True)
        ]
        check_seats(tournament, matches)
        store_matches(round, sorted(matches, key=lambda m: (m.first_table is None, m.sitting, m.first_table or 0)))
        after = {"table": first_table, "sitting": sitting}
        log(tournament, by, MOVED, round_number=number, team_number=tournament.teams.get(pk=team).number, after=after)


def discard_draft(tournament_id: int, number: int, by: Actor) -> None:
    with changing(tournament_id) as tournament:
        if tournament.round_set.filter(number=number).exists():
            draft_of(tournament, number).delete()
            log(tournament, by, DISCARDED, round_number=number)


def draft_of(tournament: Tournament, number: int) -> Round:
    round = round_of(tournament, number)
    if round.published_at:
        raise Conflict(_("Round %(number)s has been published.") % {"number": number}, code="published")
    return round


@dataclass
class _Draft:
    round: Round
    matches: list[SeatedMatch]

    def paired_with(self, team: int) -> int | None:
        both = next((match.pairing.teams for match in self.matches if team in match.pairing.teams), ())
        return next((other for other in both if other != team), None)

    def swap(self, one: int, other: int) -> None:
        """Matches keep their tables, unless a pinned team has to take its table with it."""
        if not any({one, other} & set(match.pairing.teams) for match in self.matches):
            raise Refusal(str(self.round.tournament.entrant.desk_words.neither_plays), field="teams")
        sides_only = self.paired_with(one) == other
        for index, match in enumerate(self.matches):
            if {one, other} & set(match.pairing.teams):
                why = match.pairing.why if sides_only else BY_HAND
                self.matches[index] = replace(match, pairing=traded(match.pairing, one, other, why))
        if not sides_only and pins_of(self.round.tournament).keys() & {one, other}:
            self.seat_again([match.pairing for match in self.matches])

    def add(self, one: int, other: int) -> None:
        kept = [match.pairing for match in self.matches if match.pairing.home not in (one, other)]
        self.seat_again(sorted([*kept, Pairing(one, other)], key=lambda pairing: pairing.away is None))

    def leave_out(self, team: int) -> None:
        opponent = self.paired_with(team)
        resting = [match.pairing.home for match in self.matches if match.pairing.away is None]
        if opponent and resting and self.round.tournament.groups == 1:
            self.swap(team, resting[0])
            opponent = None
        self.matches = [match for match in self.matches if team not in match.pairing.teams]
        if opponent:
            self.matches.append(SeatedMatch(Pairing(opponent, None)))

    def seat_again(self, pairings: list[Pairing]) -> None:
        self.matches = list(seat(self.round.tournament, pairings, keep_sides=False))


class _DraftOfIndividuals(_Draft):
    def paired_with(self, team: int) -> int | None:
        return next(filter(None, (partner_in(match.pairing, team) for match in self.matches)), None)

    def add(self, one: int, other: int) -> None:
        """Two who have no seat make a table with two more who are free, the resting first."""
        tables = [match.pairing for match in self.matches if match.pairing.away is not None]
        seated = {one, other, *(team for table in tables for team in table.teams)}
        playing = self.round.tournament.teams.playing().values_list("pk", flat=True)
        free = [team for team in dict.fromkeys([*self.resting(), *playing]) if team not in seated]
        if len(free) < 2:
            message = _(
                "Neither has a seat, and no two others are free to play them. Swap one of them into a table first."
            )
            raise Refusal(message, code="four_to_a_table", field="teams")
        table = Pairing(one, free[0], home_partner=other, away_partner=free[1])
        rests = [match.pairing for match in self.matches if match.pairing.away is None]
        self.seat_again([*tables, table, *(rest for rest in rests if rest.home not in table.teams)])

    def leave_out(self, team: int) -> None:
        table = next((match.pairing for match in self.matches if partner_in(match.pairing, team)), None)
        if table and (resting := self.resting()):
            self.swap(team, best_for_the_seat(self.round, table, team, resting))
            table = None
        self.matches = [match for match in self.matches if team not in match.pairing.teams]
        others = [other for other in table.teams if other != team] if table else []
        self.matches += [SeatedMatch(Pairing(other, None, because(Reason.NO_FOURTH))) for other in others]

    def resting(self) -> list[int]:
        playing = set(self.round.tournament.teams.playing().values_list("pk", flat=True))
        return [
            each.pairing.home for each in self.matches if each.pairing.away is None and each.pairing.home in playing
        ]


@contextmanager
def _rearranging(tournament_id: int, number: int, by: Actor, *teams: int) -> Iterator[_Draft]:
    with changing(tournament_id) as tournament:
        round = draft_of(tournament, number)
        check_chosen(tournament, teams)
        draft = (_DraftOfIndividuals if tournament.entrant.is_individual else _Draft)(round, seated_matches(round))
        before = [match.pairing for match in draft.matches]
        yield draft
        after = [match.pairing for match in draft.matches]
        if after == before:
            return
        check_teams(tournament, after)
        if round.knockout:
            after = list(next_round_of(tournament, number, seeds_of(round)).accept(after))
        store_matches(round, [replace(match, pairing=new) for match, new in zip(draft.matches, after, strict=True)])
        changed = {
            when: as_logged(tournament, [each for each in now if each not in other])
            for when, now, other in (("before", before, after), ("after", after, before))
        }
        log(tournament, by, CHANGED, reason="", round_number=number, **changed)
