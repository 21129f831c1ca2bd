"""What stays the same while games are played: who takes part, and who meets whom. A draft is never read."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import Any

from common.memo import Memo
from gameplay.match_facts import MatchFacts, facts_by_match
from gameplay.suspended import Barred, barred
from scoring.ranking import round_date
from tournaments.calendars import has_calendar
from tournaments.models import MATCH_TEAMS, Adjustment, Match, Player, Round, Team, Tournament
from tournaments.schedule import planned_rounds


class Programme:
    """Each part is loaded when first asked for, in one query."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.memo = Memo()

    @cached_property
    def teams(self) -> dict[int, Team]:
        return self.tournament.teams.in_bulk()

    @cached_property
    def players(self) -> dict[int, Player]:
        return Player.objects.filter(team__tournament=self.tournament).order_by("position").in_bulk()

    @cached_property
    def lineups(self) -> dict[int, list[Player]]:
        lineups = defaultdict(list)
        for player in self.players.values():
            if player.position:
                lineups[player.team_id].append(player)
        return dict(lineups)

    @cached_property
    def rounds(self) -> dict[int, Round]:
        """Holds the published rounds by their number."""
        return {round.number: round for round in self.tournament.round_set.published()}

    @cached_property
    def planned_rounds(self) -> int:
        return planned_rounds(self.tournament)

    @cached_property
    def has_calendar(self) -> bool:
        return has_calendar(self.tournament)

    @cached_property
    def matches(self) -> dict[int, Match]:
        """Holds the matches in the order of play, each with its round and its teams."""
        rounds = {round.pk: round for round in self.rounds.values()}
        matches = {}
        for match in Match.objects.filter(round__in=rounds).defer("why").order_by("round__number", "number"):
            # A team may have been entered since the teams were read. The next revision will have it.
            if all(team in self.teams for team in match.team_ids):
                match.round = rounds[match.round_id]
                for column in MATCH_TEAMS:
                    setattr(match, column, self.teams.get(getattr(match, f"{column}_id")))
                matches[match.pk] = match
        return matches

    @cached_property
    def match_facts(self) -> dict[int, MatchFacts]:
        """Holds the results in games and the awards, by match."""
        return facts_by_match(round__tournament=self.tournament)

    @cached_property
    def round_dates(self) -> dict[int, datetime | None]:
        of_matches = defaultdict(list)
        for match in self.matches.values():
            if not match.is_bye and not match.postponed:
                of_matches[match.round.number].append(match.starts_at)
        return {number: round_date(round.starts_at, of_matches[number]) for number, round in self.rounds.items()}

    @cached_property
    def matches_of_team(self) -> dict[int, list[Match]]:
        matches: dict[int, list[Match]] = defaultdict(list)
        for match in self.matches.values():
            for team in match.team_ids:
                matches[team].append(match)
        return dict(matches)

    @cached_property
    def adjustments(self) -> dict[int, Adjustment]:
        return Adjustment.objects.current().filter(team__tournament=self.tournament).order_by("pk").in_bulk()

    @cached_property
    def suspended(self) -> Barred:
        return barred(player__team__tournament=self.tournament)

    @cached_property
    def has_club_table(self) -> bool:
        return self.tournament.has_club_table

    @property
    def has_bracket(self) -> bool:
        return any(round.knockout for round in self.rounds.values())

    def matches_in(self, round: Round) -> list[Match]:
        """Lists the round's matches, with the byes last."""
        matches = (match for match in self.matches.values() if match.round_id == round.pk)
        return sorted(matches, key=lambda match: match.is_bye)

    def pairs_in(self, game: Any) -> tuple[list[Player], list[Player]]:
        """Names the home and the away players of a `Game`, or of a scoreboard's row with the same names."""
        return self.named((game.seat_0_id, game.seat_2_id)), self.named((game.seat_1_id, game.seat_3_id))

    def named(self, players: Iterable[int | None]) -> list[Player]:
        return [self.players[player] for player in players if player in self.players]
